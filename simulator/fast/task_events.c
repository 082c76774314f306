#include "simulator/fast/task_events.h"

#include "simulator/async/task_event.h"

enum {
    NUMBER_SIZE = 4,
    MOST_NUMBERS = 5, /* that any taker reads */
    NAME_BITS = 8,
    LONGEST_NAME = 246,
    AROUND_NAME = NUMBER_SIZE + 8, /* the task before it, and the context after it */
    THREAD_SLOTS = 64,
};

_Static_assert(MOST_NUMBERS *NUMBER_SIZE <= SERIES_SLACK, "numbers are loaded without a check");

/* What the name of an operation says. */
struct known_name {
    uint32_t tag;
    uint8_t size; /* with its terminator; 0 if the entry is empty */
    bool is_method;
    uint8_t bytes[LONGEST_NAME];
};

struct quick_tasks {
    struct replay *replay;
    /* A payload that is so long, of an event that is so new, has every field as a number in its
     * usual place. UINT32_MAX for a kind that has other fields. */
    uint32_t least_size[EVENT_KIND_COUNT];
    uint8_t least_version[EVENT_KIND_COUNT];
    struct thread_history *threads[THREAD_SLOTS]; /* by the low bits of their ids */
    struct known_name names[1 << NAME_BITS];
};

static void learn_layout(struct quick_tasks *quick, uint32_t kind) {
    const struct layout *layout = &event_types[kind].layout;
    quick->least_size[kind] = layout->count * NUMBER_SIZE;
    for (uint32_t i = 0; i < layout->count; i++) {
        quick->least_version[kind] =
            (uint8_t)max_u64(quick->least_version[kind], layout->fields[i].since);
        if (layout->fields[i].type != FIELD_U32)
            quick->least_size[kind] = UINT32_MAX;
    }
}

struct quick_tasks *quick_tasks_create(struct replay *replay, struct error *error) {
    struct quick_tasks *quick = allocate(1, sizeof *quick, error);
    if (!quick)
        return NULL;
    quick->replay = replay;
    for (uint32_t kind = 0; kind < EVENT_KIND_COUNT; kind++)
        learn_layout(quick, kind);
    return quick;
}

/* False unless the payload is exactly a task, a short name and a context. */
static bool read_name(struct quick_tasks *quick, const uint8_t *payload, uint32_t payload_size,
                      struct task_event *told) {
    uint32_t size = payload_size - AROUND_NAME;
    if (payload_size <= AROUND_NAME || size > LONGEST_NAME)
        return false;
    const uint8_t *name = payload + NUMBER_SIZE;
    uint64_t hash = load_integer(name + size / 2, 8) +
                    (load_integer(name + size - min_u64(size, 8), 8) << 7) + size;
    struct known_name *known = &quick->names[hash * HASH_MULTIPLIER >> (64 - NAME_BITS)];
    if (known->size != size || memcmp(known->bytes, name, size) != 0) {
        struct cursor text = {.data = name, .size = size};
        size_t length = 0;
        if (!cursor_utf16(&text, &length, "name") || cursor_left(&text))
            return false;
        tasks_read_name(told, name, length);
        *known = (struct known_name){told->tag, (uint8_t)size, .is_method = told->is_method};
        memcpy(known->bytes, name, size);
    }
    told->tag = known->tag;
    told->is_method = known->is_method;
    return true;
}

static inline bool is_ordinary(struct quick_tasks *quick, const struct series_row *row,
                               const uint8_t *payload, struct task_event *told) {
    if (USUALLY(row->payload_size >= quick->least_size[row->kind]))
        return row->version >= quick->least_version[row->kind];
    return row->kind == EVENT_OPERATION_BEGIN && read_name(quick, payload, row->payload_size, told);
}

static bool take_plainly(struct replay *replay, const struct event_series *series,
                         const struct series_row *row, struct error *error) {
    struct trace_event event = series_event(series, row);
    return replay->sink.event(replay, &event, error);
}

/* The thread, if it is known and its next event needs nothing done first. Its samples wait in its
 * timeline, and none comes within a series or its turns. */
static struct thread_history *ready_thread(struct quick_tasks *quick,
                                           const struct event_series *series) {
    const struct chains *chains = quick->replay->chains;
    uint64_t id = series->rows->thread;
    struct thread_history **slot = &quick->threads[id % THREAD_SLOTS];
    if (!*slot || (*slot)->id != id ||
        chains->processes.items[(*slot)->process]->id != series->process) {
        uint32_t process = map_get(&chains->process_by_id, series->process);
        uint32_t index =
            process == NONE ? NONE : map_get(&chains->processes.items[process]->threads, id);
        *slot = index == NONE ? NULL : chains->threads.items[index];
    }
    return *slot && !(*slot)->runs.count ? *slot : NULL;
}

/* A series being taken. */
struct speaker {
    const struct event_series *series;
    const struct series_row *next;
    struct telling telling; /* its thread is NULL until that is ready */
};

static bool make_ready(struct quick_tasks *quick, struct speaker *speaker) {
    struct thread_history *thread = ready_thread(quick, speaker->series);
    return thread && tasks_begin_telling(&speaker->telling, quick->replay->chains, thread);
}

/* Takes the speaker's next row. `told` is scratch, whose values are `values`. */
static ALWAYS_INLINE bool take_row(struct quick_tasks *quick, struct speaker *speaker,
                                   struct task_event *told, struct field_value *values,
                                   struct error *error) {
    struct replay *replay = quick->replay;
    const struct event_series *series = speaker->series;
    const struct series_row *row = speaker->next++;
    const uint8_t *payload = series->bytes + row->payload_position;
    enum event_kind kind = (enum event_kind)row->kind;
    if (!USUALLY(speaker->telling.thread != NULL) && !make_ready(quick, speaker))
        return !failed(error) && take_plainly(replay, series, row, error);
    if (!is_ordinary(quick, row, payload, told))
        return take_plainly(replay, series, row, error);
    replay->seen[kind] = true;
    told->stack = NONE;
    if (chains_read_stack_of(kind)) {
        struct handle_view handles = known_handles(replay->resolver);
        told->stack = handle_of_row(replay->resolver, &handles, series, row, error);
        if (told->stack == NONE)
            return false;
    }
    told->ticks = row->ticks;
    told->offset = series_row_offset(series->origin, row);
#pragma GCC unroll 5
    for (size_t i = 0; i < MOST_NUMBERS; i++)
        values[i].number = load_integer(payload + i * NUMBER_SIZE, NUMBER_SIZE);
    return speaker->telling.process->has_carriers || tasks_take(&speaker->telling, kind, told);
}

/* `order` gives the speaker of each row. */
static bool take_rows(struct quick_tasks *quick, struct speaker *speakers, const uint8_t *order,
                      uint32_t count, struct error *error) {
    struct chains *chains = quick->replay->chains;
    struct field_value values[MOST_NUMBERS];
    struct task_event told = {.values = values};
    chains->error = error;
    for (uint32_t i = 0; i < count; i++)
        if (!take_row(quick, &speakers[order[i]], &told, values, error))
            return false;
    chains->now = max_u64(chains->now, speakers[order[count - 1]].next[-1].ticks);
    return true;
}

bool quick_tasks_add(struct quick_tasks *quick, const struct event_series *series,
                     struct error *error) {
    static const uint8_t no_turns[LONGEST_SERIES] = {0};
    struct speaker speaker = {series, .next = series->rows};
    return take_rows(quick, &speaker, no_turns, series->count, error);
}

bool quick_tasks_add_turns(struct quick_tasks *quick, const struct turns *turns,
                           struct error *error) {
    struct speaker speakers[MOST_MERGED];
    for (uint32_t i = 0; i < turns->series_count; i++)
        speakers[i] = (struct speaker){&turns->series[i], .next = turns->series[i].rows};
    return take_rows(quick, speakers, turns->order, turns->count, error);
}
