/* Decodes the payload of an async profiler carrier event: a header, then records.
 *
 * Every field is listed with its place in the file, for `dump` and for whatever changes bytes.
 * Nothing is allocated; a carrier points into its payload, which must outlive it. */
#ifndef SIMULATOR_ASYNC_RECORDS_H
#define SIMULATOR_ASYNC_RECORDS_H

#include "spec/base/buffer.h"
#include "spec/base/cursor.h"
#include "spec/wire/async_records.h"

/* What metadata records have said about framing. One for each process; it starts zeroed. */
struct async_manifest {
    bool listed[UINT8_MAX + 1];
    uint8_t length_bytes[UINT8_MAX + 1];
};

enum async_encoding { ASYNC_FIXED, ASYNC_VARINT, ASYNC_ZIGZAG };

struct async_field {
    const char *name;
    uint64_t value; /* as written: an address after the first is a difference */
    uint64_t offset;
    uint32_t size;
    enum async_encoding encoding;
};

enum async_fault_kind {
    ASYNC_SOUND,
    ASYNC_BAD_HEADER,  /* not even the buffer's thread is known */
    ASYNC_BAD_FRAMING, /* the rest of the buffer cannot be read */
    ASYNC_BAD_PAYLOAD, /* the next record can */
};

struct async_fault {
    enum async_fault_kind kind;
    uint64_t offset;
    const char *field, *problem; /* together a phrase: "version" "is not 1" */
};

enum {
    ASYNC_HEADER_FIELDS = 8,
    ASYNC_FRAMING_FIELDS = 3,
    ASYNC_MOST_FIELDS = ASYNC_FRAMING_FIELDS + 6 + 3 * UINT8_MAX, /* the longest manifest */
};

struct async_carrier {
    uint32_t context, record_count;
    uint64_t thread, start, end;
    struct async_field fields[ASYNC_HEADER_FIELDS];
    uint32_t field_count;
    struct async_fault fault;

    /* The reader's place. */
    struct cursor cursor;
    struct async_manifest *manifest;
    uint32_t records_read;
    uint64_t ticks;
};

/* What a record does not have is 0. */
struct async_values {
    uint64_t dispatcher, parent;
    uint32_t unwound;
    uint8_t wrapper_base, frame_count;
    uint64_t ticks_per_second, sync_ticks, sync_utc;
    uint32_t capacity;
    uint8_t wrapper_count;
};

struct async_entry {
    uint8_t id; /* an enum async_record, or another id that the manifest lists */
    uint64_t offset, ticks;
    uint32_t size;
    struct async_fault fault;
    struct async_values values;
    uint64_t addresses[ASYNC_FRAME_CAP]; /* leaf first */
    uint32_t states[ASYNC_FRAME_CAP];    /* V1 only; two's complement */
    struct async_field fields[ASYNC_MOST_FIELDS];
    uint32_t field_count;
};

/* Reads the header. `payload` is the event's whole payload, from its byte count on. */
void async_carrier_open(struct async_carrier *carrier, struct cursor payload,
                        struct async_manifest *manifest);

/* Reads a record, and applies it to the manifest if it is sound metadata. False at the end of the
 * buffer, or of what can be read: see `carrier->fault`. */
bool async_carrier_next(struct async_carrier *carrier, struct async_entry *entry);

/* NULL for an id that tracesmith does not know. */
const char *async_record_name(uint8_t id);

bool async_is_v1(uint8_t id);

/* Appends one line of text or one JSON object, with no line end. */
void async_describe_entry(struct buffer *out, const struct async_entry *entry, bool json);

/* Appends a whole carrier: as indented lines of text, each with its line end, or as one JSON
 * object with no line end. */
void async_describe_carrier(struct buffer *out, struct cursor payload,
                            struct async_manifest *manifest, bool json);

#endif
