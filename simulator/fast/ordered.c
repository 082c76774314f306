/* Held records lie end to end in one buffer. Each stretch of them that is already in order is a
 * run, and a heap merges the runs, so a thread's events are never sorted one by one. */
#include "simulator/fast/ordered.h"

#include "simulator/fast/rows.h"
#include "simulator/replay.h"
#include "spec/base/heap.h"

enum { RECORD_ALIGNMENT = 8, TOLERATED_WASTE = 256 << 10, LOSS = TASK_EVENTS + 1 };

_Static_assert(LOSS <= UINT8_MAX && LONGEST_SERIES <= UINT8_MAX, "a record has a byte for each");

/* A series, followed by its rows and its bytes. A loss has one row, and a trace_loss for bytes. */
struct record {
    uint64_t origin, process, capture_thread;
    uint32_t version;
    uint8_t kind;            /* or LOSS */
    uint8_t count, released; /* rows */
    uint8_t least_payload : 7, starts_run : 1;
};

/* What is left of a run, and the key of its first row. */
struct run {
    uint64_t ticks, offset;
    size_t position;
};

struct ordering {
    const struct event_sink *sink;
    void *taker; /* the context of `take` */
    bool (*take)(void *context, const struct event_series *series, struct error *error);
    bool (*take_turns)(void *context, const struct turns *turns, struct error *error);
    bool has_given_tasks; /* to `take` */
    const struct bounds *bounds;
    uint64_t cost, limit; /* of what is held, as the plain ordering counts it */
    const struct stack_table *stacks;
    struct buffer held;
    size_t live_bytes;      /* of the records that are not spent */
    ARRAY(struct run) runs; /* a heap, oldest first */
    bool run_is_open;       /* the last record of the buffer has not been released */
    uint64_t newest_ticks;  /* of that record's last row */
    uint64_t settled_ticks; /* no row that is still to be read is older */
    uint64_t delivered_ticks;
};

static const struct series_row *rows_of(const struct record *record) {
    return (const struct series_row *)(const void *)(record + 1);
}

/* Of a record with these rows, whose bytes start at the first payload. */
static size_t size_with(const struct series_row *rows, uint32_t count) {
    const struct series_row *last = &rows[count - 1];
    uint64_t bytes = (uint64_t)last->payload_position - rows->payload_position + last->payload_size;
    return sizeof(struct record) + count * sizeof *rows + (size_t)align_up(bytes, RECORD_ALIGNMENT);
}

/* Towards the limit. The rows of a series lie end to end in the file. */
static uint64_t cost_of(const struct series_row *rows, uint32_t count) {
    const struct series_row *last = &rows[count - 1];
    return (uint64_t)count * HELD_EVENT_OVERHEAD + rows->header_size + last->payload_position -
           rows->payload_position + last->payload_size;
}

static size_t size_of(const struct record *record) {
    return size_with(rows_of(record), record->count);
}

/* The rows that have not been released. */
static struct event_series rest_of(const struct ordering *ordering, const struct record *record) {
    return (struct event_series){.kind = (enum event_kind)record->kind,
                                 .version = record->version,
                                 .process = record->process,
                                 .capture_thread = record->capture_thread,
                                 .stacks = ordering->stacks,
                                 .bytes = (const uint8_t *)(rows_of(record) + record->count),
                                 .origin = record->origin,
                                 .rows = rows_of(record) + record->released,
                                 .count = (uint32_t)(record->count - record->released),
                                 .least_payload = record->least_payload};
}

static struct record *record_at(const struct buffer *held, size_t position) {
    return (struct record *)(void *)(held->data + position);
}

/* The buffer has room. */
static void append_record(struct buffer *held, const struct event_series *series, bool starts_run) {
    uint32_t skipped = series->rows[0].payload_position;
    struct record *record = record_at(held, held->size);
    struct series_row *rows = (struct series_row *)(void *)(record + 1);
    *record = (struct record){.origin = series->origin + skipped,
                              .process = series->process,
                              .capture_thread = series->capture_thread,
                              .version = series->version,
                              .kind = (uint8_t)series->kind,
                              .count = (uint8_t)series->count,
                              .least_payload = min_u64(series->least_payload, 0x7F) & 0x7F,
                              .starts_run = starts_run};
    memcpy(rows, series->rows, series->count * sizeof *rows);
    memcpy(rows + series->count, series->bytes + skipped, series_size(series) - skipped);
    for (uint32_t i = 0; skipped && i < series->count; i++)
        rows[i].payload_position -= skipped;
    held->size += size_with(series->rows, series->count);
}

static bool continues_run(const struct buffer *held, size_t position) {
    return position < held->size && !record_at(held, position)->starts_run;
}

static struct run run_at(const struct buffer *held, size_t position) {
    const struct record *record = record_at(held, position);
    const struct series_row *first = rows_of(record) + record->released;
    return (struct run){first->ticks, series_row_offset(record->origin, first), position};
}

static bool comes_before(const struct run *a, const struct run *b) {
    return a->ticks != b->ticks ? a->ticks < b->ticks : a->offset < b->offset;
}

static bool push_run(struct ordering *ordering, struct run run, struct error *error) {
    if (!ARRAY_APPEND(&ordering->runs, run, error))
        return false;
    HEAP_RAISE_LAST(&ordering->runs, run, comes_before);
    return true;
}

static inline void replace_oldest_run(struct ordering *ordering, struct run run) {
    HEAP_REPLACE_FIRST(&ordering->runs, run, comes_before);
}

/* Moves what is still held to a buffer of its own size. */
static bool compact(struct ordering *ordering, struct error *error) {
    struct buffer fresh = {.error = error};
    if (!buffer_reserve(&fresh, ordering->live_bytes + SERIES_SLACK))
        return false;
    for (uint32_t i = 0; i < ordering->runs.count; i++) {
        struct run *run = &ordering->runs.items[i];
        size_t first = run->position, next = first;
        run->position = fresh.size;
        do {
            const struct record *record = record_at(&ordering->held, next);
            struct event_series rest = rest_of(ordering, record);
            append_record(&fresh, &rest, next == first);
            next += size_of(record);
        } while (continues_run(&ordering->held, next));
    }
    buffer_release(&ordering->held);
    ordering->held = fresh;
    ordering->live_bytes = fresh.size;
    ordering->run_is_open = false;
    return true;
}

static bool make_room(struct ordering *ordering, size_t size, struct error *error) {
    size_t waste = ordering->held.size - ordering->live_bytes;
    if (waste > ordering->live_bytes + TOLERATED_WASTE && !compact(ordering, error))
        return false;
    return buffer_reserve(&ordering->held, size);
}

static bool hold(struct ordering *ordering, const struct event_series *series,
                 struct error *error) {
    struct buffer *held = &ordering->held;
    size_t size = size_with(series->rows, series->count);
    ordering->cost += cost_of(series->rows, series->count);
    if (ordering->cost > ordering->limit &&
        !may_hold_events(ordering->bounds, ordering->cost, error))
        return false;
    if (size + SERIES_SLACK > held->capacity - held->size &&
        !make_room(ordering, size + SERIES_SLACK, error))
        return false;
    size_t position = held->size;
    bool starts_run = !ordering->run_is_open || series->rows[0].ticks < ordering->newest_ticks;
    append_record(held, series, starts_run);
    ordering->live_bytes += size;
    ordering->run_is_open = true;
    ordering->newest_ticks = series->rows[series->count - 1].ticks;
    return !starts_run || push_run(ordering, run_at(held, position), error);
}

static bool deliver(struct ordering *ordering, const struct event_series *series,
                    struct error *error) {
    const struct event_sink *sink = ordering->sink;
    if (series->rows[0].ticks < ordering->delivered_ticks &&
        !report_late_event(sink, series_row_offset(series->origin, series->rows), error))
        return false;
    ordering->delivered_ticks = series->rows[series->count - 1].ticks;
    if (ordering->take) {
        ordering->has_given_tasks |= series->kind == TASK_EVENTS;
        return ordering->take(ordering->taker, series, error);
    }
    for (uint32_t i = 0; i < series->count; i++) {
        struct trace_event event = series_event(series, &series->rows[i]);
        if (!sink->event(sink->context, &event, error))
            return false;
    }
    return true;
}

/* How many of the rows are no newer than `ticks`. The first always counts. */
static uint32_t rows_through(const struct series_row *rows, uint32_t count, uint64_t ticks) {
    uint32_t end = rows[count - 1].ticks <= ticks ? count : 1;
    while (end < count && rows[end].ticks <= ticks)
        end++;
    return end;
}

static inline void count_released(struct ordering *ordering, struct record *record,
                                  const struct event_series *part) {
    record->released = (uint8_t)(record->released + part->count);
    ordering->cost -= cost_of(part->rows, part->count);
}

static bool release_rows(struct ordering *ordering, struct record *record, uint64_t ticks,
                         struct error *error) {
    struct event_series series = rest_of(ordering, record);
    series.count = rows_through(series.rows, series.count, ticks);
    count_released(ordering, record, &series);
    if (record->kind != LOSS)
        return deliver(ordering, &series, error);
    struct trace_loss loss;
    memcpy(&loss, series.bytes, sizeof loss);
    return ordering->sink->loss(ordering->sink->context, &loss, error);
}

/* The second oldest of at least two runs. */
static const struct run *rival_run(const struct ordering *ordering) {
    const struct run *runs = ordering->runs.items;
    return &runs[1 + (ordering->runs.count > 2 && comes_before(&runs[2], &runs[1]))];
}

/* The latest time at which a row of the oldest record still comes before every other run. */
static uint64_t end_of_turn(const struct ordering *ordering) {
    if (ordering->runs.count == 1)
        return UINT64_MAX;
    const struct run *rival = rival_run(ordering);
    return rival->ticks - (rival->offset < ordering->runs.items[0].offset);
}

/* Moves `position` past a record that is spent. False if its run ends there. */
static inline bool run_goes_on(struct ordering *ordering, size_t *position) {
    const struct record *record = record_at(&ordering->held, *position);
    if (record->released < record->count)
        return true;
    *position += size_of(record);
    ordering->live_bytes -= size_of(record);
    ordering->run_is_open &= *position < ordering->held.size;
    return continues_run(&ordering->held, *position);
}

static void drop_oldest_run(struct ordering *ordering) {
    replace_oldest_run(ordering, ordering->runs.items[--ordering->runs.count]);
}

static bool release_oldest(struct ordering *ordering, uint64_t ticks, struct error *error) {
    size_t position = ordering->runs.items[0].position;
    if (!release_rows(ordering, record_at(&ordering->held, position),
                      min_u64(ticks, end_of_turn(ordering)), error))
        return false;
    if (run_goes_on(ordering, &position))
        replace_oldest_run(ordering, run_at(&ordering->held, position));
    else
        drop_oldest_run(ordering);
    return true;
}

static bool has_tasks(const struct ordering *ordering, const struct run *run) {
    return record_at(&ordering->held, run->position)->kind == TASK_EVENTS;
}

/* The two oldest records have task events that overlap. The very first is not late, and is older
 * than any of another run, so there is at least one turn. */
static bool tasks_take_turns(const struct ordering *ordering) {
    const struct run *oldest = ordering->runs.items;
    if (!ordering->has_given_tasks || ordering->runs.count == 1 || !has_tasks(ordering, oldest))
        return false;
    const struct record *record = record_at(&ordering->held, oldest->position);
    const struct run *rival = rival_run(ordering);
    return has_tasks(ordering, rival) && rival->ticks < rows_of(record)[record->count - 1].ticks &&
           oldest->ticks < rival->ticks && oldest->ticks >= ordering->delivered_ticks;
}

/* Takes the oldest runs off the heap, and puts back what is left of them. */
static bool release_turns(struct ordering *ordering, uint64_t ticks, struct error *error) {
    struct turns turns;
    size_t positions[MOST_MERGED] = {0};
    const struct run *oldest = ordering->runs.items;
    for (turns.series_count = 0; ordering->runs.count && oldest->ticks <= ticks;
         turns.series_count++) {
        if (turns.series_count == MOST_MERGED || !has_tasks(ordering, oldest)) {
            ticks = oldest->ticks - 1;
            break;
        }
        const struct record *record = record_at(&ordering->held, oldest->position);
        positions[turns.series_count] = oldest->position;
        turns.series[turns.series_count] = rest_of(ordering, record);
        ticks = min_u64(ticks, rows_of(record)[record->count - 1].ticks);
        drop_oldest_run(ordering);
    }
    turns_merge(&turns, ticks);
    for (uint32_t i = 0; i < turns.series_count; i++) {
        const struct event_series *series = &turns.series[i];
        if (series->count) {
            count_released(ordering, record_at(&ordering->held, positions[i]), series);
            ordering->delivered_ticks =
                max_u64(ordering->delivered_ticks, series->rows[series->count - 1].ticks);
        }
        if (run_goes_on(ordering, &positions[i]) &&
            !push_run(ordering, run_at(&ordering->held, positions[i]), error))
            return false;
    }
    return ordering->take_turns(ordering->taker, &turns, error);
}

static bool release_through(struct ordering *ordering, uint64_t ticks, struct error *error) {
    while (ordering->runs.count && ordering->runs.items[0].ticks <= ticks)
        if (!(tasks_take_turns(ordering) ? release_turns(ordering, ticks, error)
                                         : release_oldest(ordering, ticks, error)))
            return false;
    if (!ordering->runs.count)
        ordering->held.size = 0;
    return true;
}

static bool on_sorted(void *context, uint64_t ticks, struct error *error) {
    struct ordering *ordering = context;
    ordering->settled_ticks = ticks;
    return release_through(ordering, ticks, error);
}

/* Rows that are settled pass straight on, each after the held ones that are no newer. */
static bool on_series(void *context, const struct event_series *series, bool sorted,
                      struct error *error) {
    struct ordering *ordering = context;
    ordering->stacks = series->stacks;
    if (sorted)
        ordering->settled_ticks = series->rows[series->count - 1].ticks;
    if (series->rows[0].ticks > ordering->settled_ticks)
        return hold(ordering, series, error);
    struct event_series part = *series;
    for (uint32_t left = series->count; left; left -= part.count, part.rows += part.count) {
        uint64_t end = ordering->settled_ticks;
        part.count = left;
        if (part.rows[0].ticks > end)
            return hold(ordering, &part, error);
        if (!release_through(ordering, part.rows[0].ticks, error))
            return false;
        if (ordering->runs.count)
            end = min_u64(end, ordering->runs.items[0].ticks - 1);
        part.count = rows_through(part.rows, left, end);
        if (!deliver(ordering, &part, error))
            return false;
    }
    return true;
}

static bool on_loss(void *context, const struct trace_loss *loss, struct error *error) {
    struct ordering *ordering = context;
    if (loss->ticks <= ordering->settled_ticks)
        return ordering->sink->loss(ordering->sink->context, loss, error);
    /* It sorts just before the row that shows it. */
    struct series_row row = {.ticks = loss->ticks, .payload_size = sizeof *loss};
    struct event_series series = {.kind = (enum event_kind)LOSS,
                                  .bytes = (const uint8_t *)loss,
                                  .origin = loss->offset - 1,
                                  .rows = &row,
                                  .count = 1};
    return hold(ordering, &series, error);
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

static bool on_event_block(struct trace_reader *reader, struct scanner *content, bool compressed) {
    return read_series(reader, content, compressed, on_series);
}

bool read_series_in_order(struct input *input, struct series_sink sink, struct trace_facts *facts,
                          struct error *error) {
    struct ordering ordering = {
        sink.rest,          sink.context, sink.series, sink.turns, .bounds = input_bounds(input),
        .held.error = error};
    ordering.limit = bounds_limit(ordering.bounds, LIMIT_HELD_BYTES);
    struct raw_visitor visitor = {.context = &ordering,
                                  .wanted = sink.rest->wanted,
                                  .header = on_header,
                                  .read_events = on_event_block,
                                  .sorted = on_sorted,
                                  .loss = on_loss,
                                  .sequence_point = on_sequence_point,
                                  .problem = on_problem};
    bool done = raw_read(input, &visitor, facts, error);
    buffer_release(&ordering.held);
    ARRAY_RELEASE(&ordering.runs);
    return done;
}

bool read_trace_events(struct input *input, const struct event_sink *sink,
                       struct trace_facts *facts, struct error *error) {
    return read_series_in_order(input, (struct series_sink){.rest = sink}, facts, error);
}
