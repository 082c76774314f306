/* The replay with every shortcut. It works on the state of a plain replay, and hands that whatever
 * it has no quicker way for, so the two give the same profile, diagnostics and failures.
 *
 *   series.h        events of one kind that lie together, taken as one
 *   rows.c          reads them from a block; the only file here that knows how rows are encoded
 *   ordered.c       puts them in time order by merging runs
 *   turns.c         merges the task events of threads that run side by side
 *   handles.c       remembers the places of addresses
 *   samples.c       sums a round of samples
 *   allocations.c   sums allocations without decoding each
 *   task_events.c   feeds the chains a thread's task events without decoding each
 *   records.c       reads the async profiler's records without listing their fields
 *   unseen_runs.c   takes whole runs of a dispatcher that no sample saw
 *   batch.c         overlaps the cache misses of a large table of sums */
#include "simulator/fast/allocations.h"
#include "simulator/fast/ordered.h"
#include "simulator/fast/samples.h"
#include "simulator/fast/task_events.h"
#include "simulator/fast/unseen_runs.h"
#include "simulator/replay_state.h"
#include "simulator/views/allocations.h"

struct quick_replay {
    struct replay plain;
    struct address_cache *addresses; /* NULL until the first event */
    struct quick_tasks *tasks;       /* NULL until there are chains */
    struct unseen_runs *runs;        /* likewise */
    struct quick_samples samples;
    struct quick_allocations allocations;
    uint64_t last_sampler; /* the capture thread that `plain.samplers` was given last */
};

static bool take_plainly(struct quick_replay *quick, const struct event_series *series,
                         const struct series_row *row, struct error *error) {
    struct trace_event event = series_event(series, row);
    return quick->plain.sink.event(&quick->plain, &event, error);
}

static bool take_allocations(struct quick_replay *quick, const struct event_series *series,
                             struct error *error) {
    for (struct event_series rest = *series; rest.count;) {
        uint32_t added =
            quick_allocations_add(&quick->allocations, &rest, quick->plain.resolver, error);
        if (added == rest.count)
            return true;
        if (failed(error) || !sum_batch_flush(&quick->allocations.batch, error) ||
            !take_plainly(quick, &rest, &rest.rows[added], error))
            return false;
        rest.rows += added + 1;
        rest.count -= added + 1;
    }
    return true;
}

static bool take_sound_samples(struct quick_replay *quick, const struct event_series *series,
                               struct error *error) {
    struct map *samplers = &quick->plain.samplers;
    if ((!samplers->count || quick->last_sampler != series->capture_thread) &&
        !map_put(samplers, series->capture_thread, 0, error))
        return false;
    quick->last_sampler = series->capture_thread;
    for (uint32_t i = 0; series->kind == EVENT_CPU && i < series->count; i++)
        sample_weights_add(&quick->plain.weights, series_event(series, &series->rows[i]).payload);
    return quick_samples_add(&quick->samples, series, quick->plain.resolver, error);
}

static bool take_samples(struct quick_replay *quick, const struct event_series *series,
                         struct error *error) {
    if (is_sound_sample(series->kind, series->least_payload))
        return take_sound_samples(quick, series, error);
    struct event_series one = *series;
    for (one.count = 1; one.rows < &series->rows[series->count]; one.rows++)
        if (!(is_sound_sample(one.kind, one.rows->payload_size)
                  ? take_sound_samples(quick, &one, error)
                  : take_plainly(quick, &one, one.rows, error)))
            return false;
    return true;
}

static bool take_each_plainly(struct quick_replay *quick, const struct event_series *series,
                              struct error *error) {
    for (uint32_t i = 0; i < series->count; i++)
        if (!take_plainly(quick, series, &series->rows[i], error))
            return false;
    return true;
}

/* The first async event makes the chains, which catch up on the samples so far. */
static bool begin_chains(struct quick_replay *quick, const struct event_series *series,
                         struct error *error) {
    if (!sum_batch_flush(&quick->samples.ended, error) || !take_each_plainly(quick, series, error))
        return false;
    quick->tasks = quick_tasks_create(&quick->plain, error);
    quick->runs = unseen_runs_attach(quick->plain.chains, error);
    return quick->tasks && quick->runs;
}

/* Samples are taken in bulk unless side files or chains have to see each. */
static bool on_series(void *context, const struct event_series *series, struct error *error) {
    struct quick_replay *quick = context;
    struct replay *plain = &quick->plain;
    if (!quick->addresses)
        quick->addresses = address_cache_attach(plain->resolver, error);
    if (!quick->addresses)
        return false;
    if (series->kind == TASK_EVENTS)
        return plain->chains ? quick_tasks_add(quick->tasks, series, error)
                             : begin_chains(quick, series, error);
    plain->seen[series->kind] = true;
    if (is_allocation(series->kind))
        return take_allocations(quick, series, error);
    if (!plain->chains && !plain->side_files && is_sample(series->kind))
        return take_samples(quick, series, error);
    if (!plain->chains && is_async_event(series->kind))
        return begin_chains(quick, series, error);
    return take_each_plainly(quick, series, error);
}

static bool on_turns(void *context, const struct turns *turns, struct error *error) {
    return quick_tasks_add_turns(((struct quick_replay *)context)->tasks, turns, error);
}

struct profile *replay_trace(struct input *trace, const struct side_input *side_inputs,
                             uint32_t side_input_count, struct error *error) {
    struct quick_replay quick = {.allocations.thread = NONE};
    struct replay *plain = &quick.plain;
    quick.samples.sums = &plain->samples;
    quick.samples.ended.table = &plain->samples.table;
    quick.allocations.batch.table = &plain->sums[VIEW_ALLOCATIONS];
    struct series_sink sink = {&plain->sink, &quick, on_series, on_turns};
    bool read = replay_begin(plain, trace, side_inputs, side_input_count, error) &&
                read_series_in_order(trace, sink, &plain->profile->trace, error) &&
                sum_batch_flush(&quick.samples.ended, error) &&
                sum_batch_flush(&quick.allocations.batch, error);
    free(quick.addresses);
    free(quick.tasks);
    free(quick.runs);
    ARRAY_RELEASE(&quick.samples.followers);
    return replay_end(plain, read, error);
}
