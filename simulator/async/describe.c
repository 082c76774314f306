/* Async records for people and for scripts. Both forms come from a record's list of fields, and
 * every word in them is ours, so nothing needs escaping. */
#include "simulator/async/records.h"

#include "spec/base/text.h"

static void put_key(struct buffer *out, const char *name, bool json) {
    buffer_text(out, json ? ", \"" : " ");
    for (; *name; name++)
        buffer_byte(out, (uint8_t)(*name == ' ' ? '_' : *name));
    buffer_text(out, json ? "\": " : "=");
}

static void put_number(struct buffer *out, const char *name, uint64_t value, bool json) {
    put_key(out, name, json);
    buffer_format(out, "%" PRIu64, value);
}

static void put_fault(struct buffer *out, const struct async_fault *fault, bool json) {
    if (fault->kind == ASYNC_SOUND)
        return;
    put_key(out, "fault", json);
    buffer_format(out, "\"byte %" PRIu64 ": the %s %s\"", fault->offset, fault->field,
                  fault->problem);
}

static void put_frames(struct buffer *out, const struct async_entry *entry, bool json) {
    put_key(out, "frames", json);
    buffer_byte(out, '[');
    for (uint32_t i = 0; i < entry->values.frame_count; i++) {
        buffer_text(out, i ? ", " : "");
        buffer_format(out, json ? "{\"address\": \"0x%" PRIx64 "\"" : "0x%" PRIx64,
                      entry->addresses[i]);
        if (async_is_v1(entry->id)) {
            int64_t state = (int64_t)(entry->states[i] ^ 0x80000000) - INT64_C(0x80000000);
            buffer_format(out, json ? ", \"state\": %" PRId64 : " state %" PRId64, state);
        }
        buffer_text(out, json ? "}" : "");
    }
    buffer_byte(out, ']');
}

/* Each entry is three fields: id, schema version and length bytes. */
static void put_manifest(struct buffer *out, const struct async_field *fields, uint32_t count,
                         bool json) {
    put_key(out, "manifest", json);
    buffer_byte(out, '[');
    for (uint32_t i = 0; i + 3 <= count; i += 3) {
        buffer_text(out, i ? ", " : "");
        buffer_format(out,
                      json ? "{\"id\": %" PRIu64 ", \"schema\": %" PRIu64
                             ", \"length_bytes\": %" PRIu64 "}"
                           : "%" PRIu64 ":%" PRIu64 ":%" PRIu64,
                      fields[i].value, fields[i + 1].value, fields[i + 2].value);
    }
    buffer_byte(out, ']');
}

void async_describe_entry(struct buffer *out, const struct async_entry *entry, bool json) {
    const char *name = async_record_name(entry->id);
    buffer_format(out, json ? "{\"offset\": %" PRIu64 ", \"record\": \"%s\"" : "%" PRIu64 " %s",
                  entry->offset, name ? name : "unknown");
    put_number(out, "id", entry->id, json);
    put_number(out, "ticks", entry->ticks, json);
    for (uint32_t i = ASYNC_FRAMING_FIELDS; i < entry->field_count; i++) {
        const struct async_field *field = &entry->fields[i];
        if (text_equal(field->name, "address")) {
            if (entry->fault.kind == ASYNC_SOUND)
                put_frames(out, entry, json);
            break;
        }
        if (text_equal(field->name, "manifest id")) {
            put_manifest(out, field, entry->field_count - i, json);
            break;
        }
        put_number(out, field->name, field->value, json);
    }
    put_fault(out, &entry->fault, json);
    buffer_text(out, json ? "}" : "");
}

void async_describe_carrier(struct buffer *out, struct cursor payload,
                            struct async_manifest *manifest, bool json) {
    struct async_carrier carrier;
    struct async_entry entry;
    async_carrier_open(&carrier, payload, manifest);
    buffer_format(out, json ? "{\"offset\": %" PRIu64 : "    %" PRIu64 " buffer",
                  cursor_offset(&payload));
    for (uint32_t i = 0; i < carrier.field_count; i++)
        put_number(out, carrier.fields[i].name, carrier.fields[i].value, json);
    buffer_text(out, json ? ", \"records\": [" : "");
    for (const char *comma = ""; async_carrier_next(&carrier, &entry); comma = ", ") {
        buffer_text(out, json ? comma : "\n    ");
        async_describe_entry(out, &entry, json);
    }
    buffer_text(out, json ? "]" : carrier.fault.kind == ASYNC_SOUND ? "" : "\n   ");
    put_fault(out, &carrier.fault, json);
    buffer_text(out, json ? "}" : "\n");
}
