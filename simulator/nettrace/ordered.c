/* Held records lie end to end in one buffer. Each stretch of them that is already in order is a
 * run, and a heap merges the runs, so a thread's events are never sorted one by one. */
#include "simulator/nettrace/ordered.h"

enum { RECORD_ALIGNMENT = 8, SAMPLE_PAYLOAD_SIZE = 4, TOLERATED_WASTE = 256 << 10 };

/* It is followed by the payload, or by a struct trace_loss. */
struct record {
    uint64_t ticks, offset;
    uint64_t process, thread, capture_thread;
    const uint8_t *stack;
    uint32_t stack_size, stack_index;
    uint32_t version, payload_size;
    uint16_t kind, header_size;
    bool is_loss, starts_run;
};

/* What is left of a run, and the key of its first record. */
struct run {
    uint64_t ticks, offset;
    size_t position;
};

struct ordering {
    const struct event_sink *sink;
    const struct bounds *bounds;
    struct buffer held;
    size_t live_bytes;
    ARRAY(struct run) runs; /* a heap, oldest first */
    bool run_is_open;       /* the last record of the buffer has not been released */
    uint64_t newest_ticks;  /* of that record */
    uint64_t settled_ticks; /* nothing held is this old */
    uint64_t delivered_ticks;
};

static size_t size_with(size_t payload_size) {
    return (size_t)align_up(sizeof(struct record) + payload_size, RECORD_ALIGNMENT);
}

static struct record *record_at(const struct buffer *held, size_t position) {
    return (struct record *)(void *)(held->data + position);
}

static bool continues_run(const struct buffer *held, size_t position) {
    return position < held->size && !record_at(held, position)->starts_run;
}

static bool comes_before(const struct run *a, const struct run *b) {
    return a->ticks != b->ticks ? a->ticks < b->ticks : a->offset < b->offset;
}

static bool push_run(struct ordering *ordering, struct run run, struct error *error) {
    if (!ARRAY_APPEND(&ordering->runs, run, error))
        return false;
    struct run *runs = ordering->runs.items;
    uint32_t hole = ordering->runs.count - 1;
    for (; hole && comes_before(&run, &runs[(hole - 1) / 2]); hole = (hole - 1) / 2)
        runs[hole] = runs[(hole - 1) / 2];
    runs[hole] = run;
    return true;
}

static inline void replace_oldest_run(struct ordering *ordering, struct run run) {
    struct run *runs = ordering->runs.items;
    uint64_t count = ordering->runs.count, hole = 0;
    for (uint64_t child = 1; child < count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < count && comes_before(&runs[child + 1], &runs[child]);
        if (!comes_before(&runs[child], &run))
            break;
        runs[hole] = runs[child];
    }
    runs[hole] = run;
}

/* Moves what is still held to a buffer of its own size. */
static bool compact(struct ordering *ordering, struct error *error) {
    struct buffer fresh = {.error = error};
    if (!buffer_reserve(&fresh, ordering->live_bytes))
        return false;
    for (uint32_t i = 0; i < ordering->runs.count; i++) {
        struct run *run = &ordering->runs.items[i];
        size_t end = run->position;
        record_at(&ordering->held, end)->starts_run = true;
        do
            end += size_with(record_at(&ordering->held, end)->payload_size);
        while (continues_run(&ordering->held, end));
        size_t position = fresh.size;
        buffer_bytes(&fresh, ordering->held.data + run->position, end - run->position);
        run->position = position;
    }
    buffer_release(&ordering->held);
    ordering->held = fresh;
    ordering->run_is_open = false;
    return true;
}

static bool make_room(struct ordering *ordering, size_t size, struct error *error) {
    size_t waste = ordering->held.size - ordering->live_bytes;
    if (waste > ordering->live_bytes + TOLERATED_WASTE && !compact(ordering, error))
        return false;
    return bounds_allow(ordering->bounds, LIMIT_HELD_BYTES, (uint64_t)ordering->live_bytes + size,
                        (struct place){0}, error) &&
           buffer_reserve(&ordering->held, size);
}

/* Appends a record, and leaves the caller to fill in what it does not know. */
static inline struct record *hold(struct ordering *ordering, uint64_t ticks, uint64_t offset,
                                  const void *payload, size_t payload_size, struct error *error) {
    struct buffer *held = &ordering->held;
    size_t size = size_with(payload_size);
    if (size > held->capacity - held->size && !make_room(ordering, size, error))
        return NULL;
    bool starts_run = !ordering->run_is_open || ticks < ordering->newest_ticks;
    if (starts_run && !push_run(ordering, (struct run){ticks, offset, held->size}, error))
        return NULL;
    struct record *record = record_at(held, held->size);
    record->ticks = ticks;
    record->offset = offset;
    record->payload_size = (uint32_t)payload_size;
    record->starts_run = starts_run;
    if (payload_size == SAMPLE_PAYLOAD_SIZE) /* nearly always, and a known size needs no call */
        memcpy(record + 1, payload, SAMPLE_PAYLOAD_SIZE);
    else
        memcpy(record + 1, payload, payload_size);
    held->size += size;
    ordering->live_bytes += size;
    ordering->run_is_open = true;
    ordering->newest_ticks = ticks;
    return record;
}

static inline bool deliver_event(struct ordering *ordering, const struct trace_event *event,
                                 struct error *error) {
    const struct event_sink *sink = ordering->sink;
    if (event->ticks < ordering->delivered_ticks) {
        struct diagnostic late = {"events-out-of-order",
                                  "an event is older than a sorted row or sequence point before it",
                                  .offset = event->offset, .damage = true};
        if (!sink->problem(sink->context, &late, error))
            return false;
    }
    ordering->delivered_ticks = event->ticks;
    return sink->event(sink->context, event, error);
}

static inline bool deliver_record(struct ordering *ordering, const struct record *record,
                                  struct error *error) {
    if (record->is_loss) {
        struct trace_loss loss;
        memcpy(&loss, record + 1, sizeof loss);
        return ordering->sink->loss(ordering->sink->context, &loss, error);
    }
    struct trace_event event = {.kind = (enum event_kind)record->kind,
                                .version = record->version,
                                .offset = record->offset,
                                .ticks = record->ticks,
                                .process = record->process,
                                .thread = record->thread,
                                .capture_thread = record->capture_thread,
                                .stack = record->stack,
                                .stack_size = record->stack_size,
                                .stack_index = record->stack_index,
                                .payload = {.data = (const uint8_t *)(record + 1),
                                            .size = record->payload_size,
                                            .origin = record->offset + record->header_size}};
    return deliver_event(ordering, &event, error);
}

static bool release_through(struct ordering *ordering, uint64_t ticks, struct error *error) {
    struct buffer *held = &ordering->held;
    while (ordering->runs.count && ordering->runs.items[0].ticks <= ticks) {
        size_t position = ordering->runs.items[0].position;
        const struct record *record = record_at(held, position);
        size_t size = size_with(record->payload_size);
        if (!deliver_record(ordering, record, error))
            return false;
        ordering->live_bytes -= size;
        position += size;
        if (continues_run(held, position)) {
            const struct record *next = record_at(held, position);
            replace_oldest_run(ordering, (struct run){next->ticks, next->offset, position});
        } else {
            ordering->run_is_open &= position < held->size;
            replace_oldest_run(ordering, ordering->runs.items[--ordering->runs.count]);
        }
    }
    if (!ordering->runs.count)
        held->size = 0;
    return true;
}

static bool on_sorted(void *context, uint64_t ticks, struct error *error) {
    struct ordering *ordering = context;
    ordering->settled_ticks = ticks;
    return release_through(ordering, ticks, error);
}

static bool on_row(void *context, const struct trace_event *event, const struct raw_row *row,
                   const struct event_metadata *metadata, struct error *error) {
    struct ordering *ordering = context;
    (void)row;
    (void)metadata;
    if (event->ticks <= ordering->settled_ticks)
        return deliver_event(ordering, event, error);
    struct record *record = hold(ordering, event->ticks, event->offset, event->payload.data,
                                 event->payload.size, error);
    if (!record)
        return false;
    record->process = event->process;
    record->thread = event->thread;
    record->capture_thread = event->capture_thread;
    record->stack = event->stack;
    record->stack_size = event->stack_size;
    record->stack_index = event->stack_index;
    record->version = event->version;
    record->kind = (uint16_t)event->kind;
    record->header_size = (uint16_t)(event->payload.origin - event->offset);
    record->is_loss = false;
    return true;
}

static bool on_loss(void *context, const struct trace_loss *loss, struct error *error) {
    struct ordering *ordering = context;
    if (loss->ticks <= ordering->settled_ticks)
        return ordering->sink->loss(ordering->sink->context, loss, error);
    /* It sorts just before the row that shows it. */
    struct record *record =
        hold(ordering, loss->ticks, loss->offset - 1, loss, sizeof *loss, error);
    if (record)
        record->is_loss = true;
    return record != NULL;
}

static bool on_sequence_point(void *context, struct error *error) {
    struct ordering *ordering = context;
    if (!release_through(ordering, UINT64_MAX, error))
        return false;
    ordering->sink->stacks_forgotten(ordering->sink->context);
    return true;
}

static bool on_header(void *context, const struct trace_header *header, struct error *error) {
    const struct event_sink *sink = ((struct ordering *)context)->sink;
    return sink->header(sink->context, header, error);
}

static bool on_problem(void *context, const struct diagnostic *problem, struct error *error) {
    const struct event_sink *sink = ((struct ordering *)context)->sink;
    return sink->problem(sink->context, problem, error);
}

bool read_in_order(struct input *input, const struct event_sink *sink, struct trace_facts *facts,
                   struct error *error) {
    struct ordering ordering = {.sink = sink, .bounds = input_bounds(input), .held.error = error};
    struct raw_visitor visitor = {.context = &ordering,
                                  .wanted = sink->wanted,
                                  .header = on_header,
                                  .row = on_row,
                                  .sorted = on_sorted,
                                  .loss = on_loss,
                                  .sequence_point = on_sequence_point,
                                  .problem = on_problem};
    bool done = raw_read(input, &visitor, facts, error);
    buffer_release(&ordering.held);
    ARRAY_RELEASE(&ordering.runs);
    return done;
}
