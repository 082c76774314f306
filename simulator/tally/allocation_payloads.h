/* What an EVENT_ALLOCATION_TICK or EVENT_ALLOCATION_SAMPLED says.
 *
 * The type's name is the only field without a fixed size, so payloads with the same name have their
 * fields in the same places. Those places are remembered, and most payloads need no decoding. */
#ifndef SIMULATOR_TALLY_ALLOCATION_PAYLOADS_H
#define SIMULATOR_TALLY_ALLOCATION_PAYLOADS_H

#include "simulator/nettrace/series.h"
#include "spec/profile/profile.h"
#include "spec/wire/allocation_rules.h"

enum { SHAPE_BITS = 8 };

struct payload_shape {
    enum event_kind kind; /* another, in an empty slot */
    uint32_t version, size;
    uint32_t type_name;
    struct interned name; /* its bytes */
    uint32_t name_position, heap_position, amount_position, amount_size;
};

/* Start zeroed, and release `type_names`. */
struct allocation_reader {
    struct intern_table type_names; /* in UTF-16 with the terminator; empty if the event has none */
    uint32_t type_id_position;      /* in the last payload that was decoded; only for hashing */
    struct payload_shape shapes[1 << SHAPE_BITS];
};

struct allocation {
    uint64_t bytes;
    uint32_t type_name;
    enum heap heap;
    enum basis basis;
};

/* Decodes `payload`, a copy of the event's. NULL on failure, and also if the payload is too short:
 * then it has a `bad_field`. */
const struct payload_shape *learn_shape(struct allocation_reader *reader,
                                        const struct trace_event *event, uint32_t pointer_size,
                                        struct cursor *payload, struct error *error);

static inline size_t shape_slot(const struct allocation_reader *reader, struct span payload) {
    uint64_t key = payload.size;
    if (payload.size >= reader->type_id_position + sizeof(uint32_t))
        key += load_integer(payload.bytes + reader->type_id_position, 4) << 8;
    return (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SHAPE_BITS));
}

/* NULL if it has to be learnt. */
static inline const struct payload_shape *recall_shape(const struct allocation_reader *reader,
                                                       enum event_kind kind, uint32_t version,
                                                       struct span payload) {
    const struct payload_shape *shape = &reader->shapes[shape_slot(reader, payload)];
    bool fits =
        shape->size == payload.size && shape->kind == kind && shape->version == version &&
        memcmp(payload.bytes + shape->name_position, shape->name.bytes, shape->name.size) == 0;
    return fits ? shape : NULL;
}

static inline struct allocation read_allocation(const struct payload_shape *shape,
                                                const uint8_t *payload) {
    const uint8_t *field = payload + shape->amount_position;
    uint64_t amount = shape->amount_size == 8 ? load_integer(field, 8) : load_integer(field, 4);
    bool tick = shape->kind == EVENT_ALLOCATION_TICK;
    return (struct allocation){
        .bytes = tick ? amount : sampled_allocation_weight(amount),
        .type_name = shape->type_name,
        .heap = (enum heap)min_u64(load_integer(payload + shape->heap_position, 4), HEAP_UNSTATED),
        .basis = tick ? BASIS_TICK : BASIS_SAMPLED};
}

#endif
