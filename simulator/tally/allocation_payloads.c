#include "simulator/tally/allocation_payloads.h"

#include "spec/wire/allocation_rules.h"

static struct payload_shape *slot_for(struct allocation_reader *reader,
                                      const struct cursor *payload) {
    uint64_t key = payload->size;
    if (payload->size >= reader->type_id_position + sizeof(uint32_t))
        key += load_integer(payload->data + reader->type_id_position, 4) << 8;
    return &reader->shapes[key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SHAPE_BITS)];
}

static bool has_shape(const struct allocation_reader *reader, const struct trace_event *event,
                      const struct payload_shape *shape) {
    if (shape->size != event->payload.size || shape->kind != event->kind ||
        shape->version != event->version || !shape->size)
        return false;
    const struct interned *name = &reader->type_names.keys.items[shape->type_name];
    return memcmp(event->payload.data + shape->name_position, name->bytes, name->size) == 0;
}

static struct payload_shape *learn_shape(struct allocation_reader *reader,
                                         const struct trace_event *event, uint32_t pointer_size,
                                         struct cursor *payload, struct error *error) {
    struct field_value values[MOST_FIELDS];
    if (!payload_decode(payload, &event_types[event->kind].layout, event->version, pointer_size,
                        values))
        return NULL;
    bool tick = event->kind == EVENT_ALLOCATION_TICK;
    const struct field_value *name = &values[tick ? TICK_TYPE_NAME : SAMPLED_TYPE_NAME];
    const struct field_value *amount =
        tick ? &values[event->version < 2 ? TICK_AMOUNT : TICK_AMOUNT64]
             : &values[SAMPLED_OBJECT_SIZE];
    uint32_t type_name = intern(&reader->type_names, payload->data + name->position,
                                name->end - name->position, error);
    if (type_name == NONE)
        return NULL;
    reader->type_id_position = (uint32_t)values[tick ? TICK_TYPE_ID : SAMPLED_TYPE_ID].position;
    struct payload_shape *shape = slot_for(reader, payload);
    *shape = (struct payload_shape){.kind = event->kind,
                                    .version = event->version,
                                    .size = (uint32_t)payload->size,
                                    .type_name = type_name,
                                    .name_position = (uint32_t)name->position,
                                    .heap_position =
                                        (uint32_t)values[tick ? TICK_HEAP : SAMPLED_HEAP].position,
                                    .amount_position = (uint32_t)amount->position,
                                    .amount_size = (uint32_t)(amount->end - amount->position)};
    return shape;
}

bool read_allocation(struct allocation_reader *reader, const struct trace_event *event,
                     uint32_t pointer_size, struct cursor *payload, struct allocation *allocation,
                     struct error *error) {
    const struct payload_shape *shape = slot_for(reader, &event->payload);
    if (!has_shape(reader, event, shape)) {
        *payload = event->payload;
        shape = learn_shape(reader, event, pointer_size, payload, error);
        if (!shape)
            return false;
    }
    const uint8_t *bytes = event->payload.data, *amount = bytes + shape->amount_position;
    allocation->bytes = shape->amount_size == 8 ? load_integer(amount, 8) : load_integer(amount, 4);
    if (event->kind == EVENT_ALLOCATION_SAMPLED)
        allocation->bytes = sampled_allocation_weight(allocation->bytes);
    allocation->type_name = shape->type_name;
    allocation->heap =
        (enum heap)min_u64(load_integer(bytes + shape->heap_position, 4), HEAP_UNSTATED);
    return true;
}
