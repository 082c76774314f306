/* Invariants of a whole trace. Buffers come in no order of time and losses are told late, so what
 * looks wrong is noted as it comes and judged at the end. Nothing is blamed on the runtime that a
 * loss or damage before it could explain. */
#include "simulator/async/state.h"

enum { FEW_ORPHANS = 64 };

static bool was_created(const struct process_history *process, uint64_t dispatcher) {
    uint32_t group = map_get(&process->created_by_group, dispatcher / IDS_PER_GROUP);
    uint32_t bit = dispatcher % IDS_PER_GROUP;
    return group != NONE && process->created.items[group].bits[bit / 8] >> bit % 8 & 1;
}

bool lint_create(struct chains *chains, struct process_history *process, uint64_t dispatcher) {
    uint32_t group = map_get(&process->created_by_group, dispatcher / IDS_PER_GROUP);
    uint32_t bit = dispatcher % IDS_PER_GROUP;
    if (group == NONE) {
        group = process->created.count;
        if (!state_hold(chains, MAP_ENTRY_BYTES) ||
            !HELD_APPEND(chains, &process->created, (struct id_group){0}) ||
            !map_put(&process->created_by_group, dispatcher / IDS_PER_GROUP, group, chains->error))
            return false;
    }
    process->created.items[group].bits[bit / 8] |= (uint8_t)(1 << bit % 8);
    return true;
}

static bool reports_creates(const struct process_history *process) {
    return process->seen & (record_bit(RECORD_V2_CREATE) | record_bit(RECORD_V2_CREATE_CALLSTACK));
}

static void drop_adopted(struct process_history *process) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < process->orphans.count; i++)
        if (!was_created(process, process->orphans.items[i].dispatcher))
            process->orphans.items[kept++] = process->orphans.items[i];
    process->orphans.count = process->orphans_checked = kept;
}

/* State machines are not held to it: a busy .NET 11.0.0 was seen to give a dispatcher of theirs its
 * id only at the resume. */
bool lint_resume(struct chains *chains, struct process_history *process, struct resume resume) {
    if (resume.family == FAMILY_V1 || was_created(process, resume.dispatcher))
        return true;
    /* While creates seem to be off, a few resumes stand for all, and memory stays flat. */
    if (process->orphans.count >= FEW_ORPHANS && !reports_creates(process))
        return true;
    if (process->orphans.count / 2 > process->orphans_checked + FEW_ORPHANS)
        drop_adopted(process);
    return HELD_APPEND(chains, &process->orphans, resume);
}

static uint64_t intact_until(const struct process_history *process) {
    uint64_t ticks = process->damaged ? process->damage_ticks : UINT64_MAX;
    for (uint32_t i = 0; i < process->losses.count; i++)
        ticks = min_u64(ticks, process->losses.items[i].from);
    return ticks;
}

static bool blame(struct chains *chains, const struct sighting *sighting, uint64_t intact,
                  const char *code, const char *message) {
    struct diagnostic diagnostic = {code, .offset = sighting->offset, .count = sighting->count,
                                    .damage = true};
    return !sighting->count || sighting->ticks >= intact ||
           profile_diagnose(chains->profile, diagnostic, chains->error, "%s", message);
}

static bool lint_creates(struct chains *chains, struct process_history *process) {
    if (process->epoch == NONE || chains->epochs.items[process->epoch].previous != NONE ||
        process->damaged || process->losses.count)
        return true;
    struct sighting orphans = {0};
    drop_adopted(process);
    for (uint32_t i = 0; i < process->orphans.count; i++) {
        const struct resume *resume = &process->orphans.items[i];
        if (reports_creates(process) && resume->ticks <= process->flushed_ticks)
            state_sight(&orphans, resume->offset, resume->ticks);
    }
    return blame(chains, &orphans, UINT64_MAX, "async-resume-without-create",
                 "a dispatcher is resumed that no record created");
}

static bool warn_of_keywords(struct chains *chains, uint64_t offset, const char *message) {
    struct diagnostic diagnostic = {"async-unsafe-keywords", .offset = offset};
    return profile_diagnose(chains->profile, diagnostic, chains->error, "%s", message);
}

static bool lint_family(struct chains *chains, const struct process_history *process,
                        enum family family, uint64_t intact) {
    bool v1 = family == FAMILY_V1;
    uint32_t resumes = v1 ? record_bit(RECORD_V1_RESUME) | record_bit(RECORD_V1_RESUME_METHOD)
                          : record_bit(RECORD_V2_RESUME) | record_bit(RECORD_V2_RESUME_METHOD);
    uint32_t callstacks = record_bit(v1 ? RECORD_V1_RESUME_CALLSTACK : RECORD_V2_RESUME_CALLSTACK);
    /* The runtime leaves out a callstack that an empty buffer cannot hold. */
    if (process->small_capacity && process->stray_close[family].count)
        intact = 0;
    if (!(process->seen & resumes) || (process->seen & callstacks))
        return blame(chains, &process->stray_close[family], intact, "async-close-without-open",
                     "a suspend or complete record finds no activation open on its thread");
    return intact != UINT64_MAX ||
           warn_of_keywords(chains, UINT64_MAX,
                            "resumes have no callstacks, so no chain is known: give the async "
                            "profiler keywords 0x2F05C");
}

static bool lint_process(struct chains *chains, struct process_history *process) {
    uint64_t intact = intact_until(process);
    struct sighting no_metadata =
        process->epoch == NONE ? process->early_resume : (struct sighting){0};
    struct sighting *unarmed = no_metadata.count ? &no_metadata : &process->unarmed_resume;
    struct diagnostic ignored = {"async-thread-not-reset", .offset = unarmed->offset,
                                 .count = unarmed->count, .damage = intact == UINT64_MAX};
    if (unarmed->count)
        profile_diagnose(chains->profile, ignored, chains->error,
                         "a thread resumes with no %s record before it, so its records are ignored",
                         no_metadata.count ? "metadata" : "reset");
    if (process->reopened.count && process->reopened.ticks < intact)
        warn_of_keywords(chains, process->reopened.offset,
                         "a dispatcher is resumed while it is still open: give the async profiler "
                         "keywords 0x2F05C");
    return lint_family(chains, process, FAMILY_V2, intact) &&
           lint_family(chains, process, FAMILY_V1, intact) &&
           blame(chains, &process->stray_append, intact, "async-append-without-open",
                 "an append record does not name the innermost activation of its thread") &&
           !failed(chains->error);
}

/* A create may still lie in a buffer that was never flushed. */
static void find_flushed_times(struct chains *chains) {
    uint64_t lag = multiply_saturating(chains->header.ticks_per_second, FLUSHED_WITHIN_SECONDS);
    uint64_t by_timer = chains->now - min_u64(chains->now, lag);
    for (uint32_t i = 0; i < chains->processes.count; i++)
        chains->processes.items[i]->flushed_ticks = UINT64_MAX;
    for (uint32_t i = 0; i < chains->threads.count; i++) {
        const struct thread_history *thread = chains->threads.items[i];
        struct process_history *process = chains->processes.items[thread->process];
        process->flushed_ticks =
            min_u64(process->flushed_ticks, max_u64(thread->flush_ticks, by_timer));
    }
}

bool lint_finish(struct chains *chains, bool from_startup) {
    find_flushed_times(chains);
    for (uint32_t i = 0; i < chains->processes.count; i++)
        if (!lint_process(chains, chains->processes.items[i]) ||
            (from_startup && !lint_creates(chains, chains->processes.items[i])))
            return false;
    return true;
}
