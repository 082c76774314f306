#include "simulator/fast/records.h"

/* The most that is read between two checks: an id, a delay and a length, or the start of a
 * callstack. */
enum { SLACK = 3 + 2 * VARINT_MAX_SIZE };

/* Moves `record` on to the next, which must end by `limit`. SLACK bytes lie after that. */
static ALWAYS_INLINE bool frame_next(struct framed *record, const uint8_t *limit,
                                     const struct async_manifest *manifest) {
    uint8_t id = *record->end;
    const uint8_t *next = record->end + 1;
    uint64_t delay = 0;
    if (!USUALLY(take_short_varint(&next, &delay))) {
        next = record->end + 1;
        if (!take_varint(&next, true, &delay))
            return false;
    }
    if (id >= RECORD_COUNT || (BIT(id) & UNUSUAL) || !manifest->listed[id] ||
        record->ticks + delay < delay)
        return false;
    uint32_t width = manifest->length_bytes[id];
    uint32_t length = (uint32_t)load_integer(next, 2) & (BIT(8 * width) - 1);
    if (limit - next < (int64_t)width + length)
        return false;
    *record = (struct framed){id, record->ticks + delay, next + width, next + width + length};
    return true;
}

uint32_t quick_list_records(struct async_carrier *carrier, struct framed *list) {
    const struct cursor *cursor = &carrier->cursor;
    if (carrier->fault.kind != ASYNC_SOUND || cursor_left(cursor) <= SLACK)
        return 0;
    struct framed record = {.ticks = carrier->ticks, .end = cursor->data + cursor->position};
    const uint8_t *limit = cursor->data + cursor->size - SLACK;
    uint32_t count = 0, most = carrier->record_count - carrier->records_read;
    for (list += carrier->records_read;
         count < most && frame_next(&record, limit, carrier->manifest);)
        list[count++] = record;
    move_past(carrier, &record, count);
    return count;
}

static ALWAYS_INLINE bool read_frames(const uint8_t *next, const uint8_t *end, bool has_states,
                                      struct async_entry *entry) {
    uint64_t address = 0, number = 0;
    for (uint32_t i = 0, count = entry->values.frame_count; i < count; i++) {
        if (next > end || !take_varint(&next, true, &number))
            return false;
        address += i ? (number >> 1) ^ (0 - (number & 1)) : number;
        entry->addresses[i] = address;
        if (has_states && !take_usual_varint(&next, true, 1, &number))
            return false;
    }
    return next <= end;
}

bool quick_read_payload(const struct framed *record, struct async_entry *entry) {
    const uint8_t *next = read_head(record, &entry->values);
    return next && (BIT(record->id) & WITH_STATES ? read_frames(next, record->end, true, entry)
                                                  : read_frames(next, record->end, false, entry));
}

bool quick_next_record(struct async_carrier *carrier, const struct framed *record,
                       struct async_entry *entry) {
    entry->values = (struct async_values){0};
    if ((BIT(record->id) & WITH_DISPATCHER) && !quick_read_payload(record, entry))
        return async_carrier_next(carrier, entry);
    entry->id = record->id;
    entry->offset = cursor_offset(&carrier->cursor);
    entry->ticks = record->ticks;
    entry->fault.kind = ASYNC_SOUND;
    move_past(carrier, record, 1);
    return true;
}
