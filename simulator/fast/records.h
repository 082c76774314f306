/* Reads the usual records of the async profiler without listing their fields. Any other record, a
 * damaged one, and those near the end of a buffer are left to async_carrier_next. */
#ifndef SIMULATOR_FAST_RECORDS_H
#define SIMULATOR_FAST_RECORDS_H

#include "simulator/async/records.h"
#include "simulator/fast/quick_varint.h"

#define BIT(id) (UINT32_C(1) << (id))

enum {
    WITH_PARENT = BIT(RECORD_V2_CREATE) | BIT(RECORD_V1_CREATE) | BIT(RECORD_V2_CREATE_CALLSTACK),
    WITH_CALLSTACK = BIT(RECORD_V2_CREATE_CALLSTACK) | BIT(RECORD_V2_RESUME_CALLSTACK) |
                     BIT(RECORD_V2_SUSPEND_CALLSTACK) | BIT(RECORD_V1_RESUME_CALLSTACK) |
                     BIT(RECORD_V1_APPEND_CALLSTACK),
    WITH_STATES = BIT(RECORD_V1_RESUME_CALLSTACK) | BIT(RECORD_V1_APPEND_CALLSTACK),
    WITH_DISPATCHER = WITH_PARENT | WITH_CALLSTACK | BIT(RECORD_V2_RESUME) | BIT(RECORD_V1_RESUME),
    UNUSUAL = BIT(RECORD_METADATA) | BIT(RECORD_SYNC_CLOCK) | BIT(RECORD_V2_UNWIND) |
              BIT(RECORD_V1_UNWIND),
};

/* A record whose payload has not been read. Its head can be read without checks. */
struct framed {
    uint8_t id;
    uint64_t ticks;
    const uint8_t *payload, *end;
};

/* Moves past as many usual records as come next, and returns their number. Each goes into `list`
 * at its place in the buffer. */
uint32_t quick_list_records(struct async_carrier *carrier, struct framed *list);

/* As async_carrier_next, for a record that was listed. */
bool quick_next_record(struct async_carrier *carrier, const struct framed *record,
                       struct async_entry *entry);

/* Reads a record WITH_DISPATCHER into an entry. One with no callstack leaves `frame_count` as it
 * was, which must be 0. */
bool quick_read_payload(const struct framed *record, struct async_entry *entry);

/* Reads the fields before any frames, of a record WITH_DISPATCHER, and returns where they end. */
static ALWAYS_INLINE const uint8_t *read_head(const struct framed *record,
                                              struct async_values *values) {
    const uint8_t *next = record->payload;
    uint32_t bit = BIT(record->id);
    if (bit & WITH_CALLSTACK) {
        values->wrapper_base = next[1];
        values->frame_count = next[2];
        next += 3;
    }
    if (((bit & WITH_PARENT) && !take_varint(&next, true, &values->parent)) ||
        !take_varint(&next, true, &values->dispatcher))
        return NULL;
    return next <= record->end ? next : NULL;
}

/* `record` is the last of the next `count`. */
static inline void move_past(struct async_carrier *carrier, const struct framed *record,
                             uint32_t count) {
    carrier->cursor.position = (size_t)(record->end - carrier->cursor.data);
    carrier->ticks = record->ticks;
    carrier->records_read += count;
}

#endif
