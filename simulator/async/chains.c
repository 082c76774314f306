#include "simulator/async/index.h"

struct chains *chains_create(const struct trace_header *header, struct profile *profile,
                             const struct bounds *bounds, struct error *error) {
    struct chains *chains = allocate(1, sizeof *chains, error);
    if (chains) {
        chains->header = *header;
        chains->profile = profile;
        chains->bounds = bounds;
        chains->free_task = NONE;
        chains->take_records = index_records;
    }
    return chains;
}

static void destroy_thread(struct thread_history *thread) {
    ARRAY_RELEASE(&thread->runs);
    ARRAY_RELEASE(&thread->steps);
    ARRAY_RELEASE(&thread->active);
    ARRAY_RELEASE(&thread->opened);
    ARRAY_RELEASE(&thread->works);
    ARRAY_RELEASE(&thread->running);
    free(thread);
}

static void destroy_process(struct process_history *process) {
    map_release(&process->threads);
    ARRAY_RELEASE(&process->created);
    map_release(&process->created_by_group);
    map_release(&process->tasks);
    ARRAY_RELEASE(&process->losses);
    ARRAY_RELEASE(&process->orphans);
    marks_release(&process->waits.marks);
    ARRAY_RELEASE(&process->waits.open);
    map_release(&process->waits.open_by_dispatcher);
    free(process);
}

void chains_destroy(struct chains *chains) {
    if (!chains)
        return;
    for (uint32_t i = 0; i < chains->threads.count; i++)
        destroy_thread(chains->threads.items[i]);
    for (uint32_t i = 0; i < chains->processes.count; i++)
        destroy_process(chains->processes.items[i]);
    ARRAY_RELEASE(&chains->threads);
    ARRAY_RELEASE(&chains->processes);
    map_release(&chains->process_by_id);
    intern_release(&chains->chains);
    intern_release(&chains->situations);
    intern_release(&chains->kinds);
    intern_release(&chains->tally_keys);
    ARRAY_RELEASE(&chains->situation_offsets);
    ARRAY_RELEASE(&chains->tallies);
    ARRAY_RELEASE(&chains->gaps);
    ARRAY_RELEASE(&chains->epochs);
    ARRAY_RELEASE(&chains->unloads);
    intern_release(&chains->appended);
    ARRAY_RELEASE(&chains->appended_ticks);
    intern_release(&chains->wait_kinds);
    ARRAY_RELEASE(&chains->awaits);
    ARRAY_RELEASE(&chains->tasks);
    ARRAY_RELEASE(&chains->words);
    free(chains);
}

void chains_expect_whole_run(struct chains *chains) {
    chains->is_whole_run = true;
}

static void enter(struct chains *chains, uint64_t ticks, struct error *error) {
    chains->error = error;
    chains->now = max_u64(chains->now, ticks);
}

bool chains_event(struct chains *chains, const struct trace_event *event, uint32_t stack,
                  struct error *error) {
    enter(chains, event->ticks, error);
    if (event->kind == EVENT_ASYNC_CARRIER)
        return index_carrier(chains, event);
    return event->kind == EVENT_UNKNOWN || tasks_event(chains, event, stack);
}

bool chains_loss(struct chains *chains, uint64_t process, uint64_t capture_thread,
                 uint64_t after_ticks, uint64_t ticks, struct error *error) {
    enter(chains, ticks, error);
    struct process_history *owner = state_process(chains, process);
    struct loss loss = {after_ticks, ticks};
    if (!owner || !HELD_APPEND(chains, &owner->losses, loss))
        return false;
    uint32_t index = map_get(&owner->threads, capture_thread);
    return index == NONE || !chains->threads.items[index]->writes_tasks ||
           tasks_loss(chains, chains->threads.items[index], after_ticks);
}

bool chains_code_freed(struct chains *chains, uint64_t ticks, struct error *error) {
    enter(chains, ticks, error);
    return HELD_APPEND(chains, &chains->unloads, chains->now);
}

bool chains_earlier_samples(struct chains *chains, const struct row *row, struct error *error) {
    enter(chains, 0, error);
    const struct thread_history *thread = state_thread(chains, row->process, row->thread);
    if (!thread || !row->count)
        return thread != NULL;
    struct tally_key key = {thread->index,       row->stack, NONE,          NONE, 0,
                            (uint8_t)row->state, row->cut,   COVERAGE_KNOWN};
    uint32_t index = timeline_tally(chains, key, 0);
    if (index == NONE)
        return false;
    struct tally *tally = &chains->tallies.items[index];
    tally->count = add_saturating(tally->count, row->count);
    tally->elapsed_ns = add_saturating(tally->elapsed_ns, row->elapsed_ns);
    return true;
}

bool chains_sample(struct chains *chains, uint64_t ticks, const struct row *sample,
                   struct error *error) {
    enter(chains, ticks, error);
    struct thread_history *thread = state_thread(chains, sample->process, sample->thread);
    if (!thread)
        return false;
    uint32_t situation = tasks_situation(chains, thread);
    if (failed(error) || !timeline_add_sample(chains, thread, ticks, sample, situation))
        return false;
    /* Metadata is flushed as soon as it is written, so no record is older than the first carrier.
     */
    return situation != NONE || chains->processes.items[thread->process]->has_carriers ||
           timeline_advance(chains, thread, UINT64_MAX, true);
}

bool chains_finish(struct chains *chains, const struct code_names *names, struct error *error) {
    enter(chains, 0, error);
    for (uint32_t i = 0; i < chains->threads.count; i++)
        if (!index_end(chains, chains->threads.items[i]) ||
            !timeline_advance(chains, chains->threads.items[i], UINT64_MAX, true))
            return false;
    return lint_finish(chains, names->from_startup) && view_fill(chains, names);
}
