/* Waits by the async profiler's records. A dispatcher's wait starts when it is created or
 * suspended, and ends when it is next resumed. Those records may be in the buffers of different
 * threads, which come in no order of time. So they are kept as marks, and paired later.
 *
 * A missing buffer may hold a whole run of the dispatcher, and two waits would then pass for one.
 * So a wait is left out if such a buffer is known to be missing, whatever it held. */
#include "simulator/async/state.h"

#include "spec/base/arithmetic.h"

enum { FEW_MARKS = 1 << 15 };

bool record_waits_mark(struct chains *chains, const struct thread_history *thread,
                       uint64_t dispatcher, uint64_t ticks, uint32_t key) {
    struct process_waits *waits = &chains->processes.items[thread->process]->waits;
    struct wait_mark mark = {dispatcher, ticks, thread->epoch, key};
    if (!waits->is_unrecorded && !marks_add(&waits->marks, &mark, chains->error))
        return false;
    if (waits->marks.bytes <= waits->most_mark_bytes)
        return true;
    uint64_t more = waits->marks.bytes - waits->most_mark_bytes;
    waits->most_mark_bytes = waits->marks.bytes;
    return state_hold(chains, more);
}

/* How long a record may lie in its buffer. */
static uint64_t flush_lag(const struct chains *chains) {
    return multiply_saturating(chains->header.ticks_per_second, FLUSHED_WITHIN_SECONDS);
}

static bool is_whole(const struct chains *chains, const struct process_history *process,
                     const struct wait_mark *start, const struct wait_mark *end) {
    uint64_t flushed_by = add_saturating(end->ticks, flush_lag(chains));
    return start->epoch == end->epoch && !state_lost_between(process, start->ticks, flushed_by) &&
           !(process->damaged && end->ticks > process->damage_ticks) &&
           !(process->waits.unflushed_from && end->ticks > process->waits.unflushed_from);
}

static bool take_start(struct chains *chains, struct process_waits *waits, struct wait_mark start) {
    uint32_t index = map_get(&waits->open_by_dispatcher, start.dispatcher);
    if (index != NONE) {
        waits->unpaired++;
        waits->open.items[index] = start;
        return true;
    }
    return map_put(&waits->open_by_dispatcher, start.dispatcher, waits->open.count,
                   chains->error) &&
           HELD_APPEND(chains, &waits->open, start);
}

/* A state machine's suspend is written once it can be resumed again, so the resume may overtake it.
 * Neither then has a partner. */
static bool take_end(struct chains *chains, struct process_history *process, struct wait_mark end) {
    struct process_waits *waits = &process->waits;
    uint32_t index = map_get(&waits->open_by_dispatcher, end.dispatcher);
    if (index != NONE && is_whole(chains, process, &waits->open.items[index], &end))
        awaits_add(chains, end.key, waits->open.items[index].ticks, end.ticks);
    else
        waits->unpaired++;
    if (index == NONE)
        return true;
    map_remove(&waits->open_by_dispatcher, end.dispatcher);
    waits->open.items[index] = waits->open.items[--waits->open.count];
    return index == waits->open.count ||
           map_put(&waits->open_by_dispatcher, waits->open.items[index].dispatcher, index,
                   chains->error);
}

static bool pair_until(struct chains *chains, struct process_history *process, uint64_t horizon) {
    struct process_waits *waits = &process->waits;
    state_order_losses(process);
    if (!marks_settle(&waits->marks, chains->error))
        return false;
    for (struct wait_mark mark; marks_take(&waits->marks, horizon, &mark);)
        if (!(mark.key == NONE ? take_start(chains, waits, mark) : take_end(chains, process, mark)))
            return false;
    waits->marks_kept = waits->marks.count;
    return true;
}

/* The earliest time from which a thread is known to hold records that have not come. */
static uint64_t earliest_overflow(const struct chains *chains,
                                  const struct process_history *process) {
    uint64_t ticks = UINT64_MAX;
    for (uint32_t i = 0; i < chains->threads.count; i++) {
        const struct thread_history *thread = chains->threads.items[i];
        if (thread->overflowed && chains->processes.items[thread->process] == process)
            ticks = min_u64(ticks, thread->flush_ticks);
    }
    return ticks;
}

/* Every dispatcher of a whole run was created, so with no such record the keywords left them out.
 * The waits that are left would be no picture of the program. */
static void give_up_without_creates(struct process_history *process) {
    if (process->seen & CREATE_RECORDS)
        return;
    process->waits.is_unrecorded = true;
    marks_release(&process->waits.marks);
}

/* It waits twice the lag: for the records, and then for word of their loss. */
bool record_waits_trim(struct chains *chains, struct process_history *process) {
    uint64_t settled =
        chains->now - min_u64(chains->now, multiply_saturating(flush_lag(chains), 2));
    if (process->waits.marks.count / 2 < process->waits.marks_kept + FEW_MARKS ||
        settled < process->first_metadata_ticks)
        return true;
    if (chains->is_whole_run)
        give_up_without_creates(process);
    return pair_until(chains, process, min_u64(settled, earliest_overflow(chains, process)));
}

static void lack_records_from(struct process_waits *waits, uint64_t ticks) {
    if (!waits->unflushed_from || ticks < waits->unflushed_from)
        waits->unflushed_from = max_u64(ticks, 1);
}

void record_waits_missed(struct chains *chains, const struct thread_history *thread,
                         uint64_t ticks) {
    lack_records_from(&chains->processes.items[thread->process]->waits,
                      max_u64(thread->flush_ticks, ticks - min_u64(ticks, flush_lag(chains))));
}

bool record_waits_finish(struct chains *chains, struct process_history *process,
                         bool from_startup) {
    if (!process->has_carriers)
        return true;
    if (from_startup)
        give_up_without_creates(process);
    lack_records_from(&process->waits, earliest_overflow(chains, process));
    if (!pair_until(chains, process, UINT64_MAX))
        return false;
    struct process_waits *waits = &process->waits;
    waits->unpaired = waits->is_unrecorded ? 0 : waits->unpaired + waits->open.count;
    return true;
}
