#include "simulator/tally/allocation_payloads.h"

const struct payload_shape *learn_shape(struct allocation_reader *reader,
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
    struct payload_shape *shape =
        &reader->shapes[shape_slot(reader, (struct span){payload->data, payload->size})];
    *shape = (struct payload_shape){.kind = event->kind,
                                    .version = event->version,
                                    .size = (uint32_t)payload->size,
                                    .type_name = type_name,
                                    .name = reader->type_names.keys.items[type_name],
                                    .name_position = (uint32_t)name->position,
                                    .heap_position =
                                        (uint32_t)values[tick ? TICK_HEAP : SAMPLED_HEAP].position,
                                    .amount_position = (uint32_t)amount->position,
                                    .amount_size = (uint32_t)(amount->end - amount->position)};
    return shape;
}
