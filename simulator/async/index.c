/* Turns the async profiler's records into steps. A buffer may come long after the samples that it
 * explains, so they wait on their thread's timeline. Frames appended to a V1 chain hold for its
 * whole activation, so the timeline also stops short of the oldest one that is open. */
#include "simulator/async/index.h"

/* The runtime fits a callstack to its buffer by the most bytes that each part can take. */
enum {
    ROOM_FOR_ANY_CALLSTACK = 4096,
    MOST_BEFORE_FRAMES = 64,
    MOST_V1_FRAME = 15,
    MOST_V2_FRAME = 10
};

static enum family family_of(uint8_t id) {
    return async_is_v1(id) ? FAMILY_V1 : FAMILY_V2;
}

static bool add_step(struct indexing *reading, enum timeline_step_kind kind, uint32_t value) {
    struct timeline_step step = {.ticks = reading->ticks,
                                 .offset = reading->entry->offset,
                                 .value = value,
                                 .epoch = reading->thread->epoch,
                                 .kind = (uint8_t)kind,
                                 .family = (uint8_t)family_of(reading->entry->id)};
    return HELD_APPEND(reading->chains, &reading->thread->steps, step);
}

static bool close_all(struct indexing *reading) {
    bool any = reading->thread->opened.count;
    reading->thread->opened.count = 0;
    return !any || add_step(reading, STEP_CLOSE_ALL, 0);
}

static bool close_innermost(struct indexing *reading) {
    if (!reading->thread->opened.count) {
        state_sight(&reading->process->stray_close[family_of(reading->entry->id)],
                    reading->entry->offset, reading->ticks);
        return true;
    }
    reading->thread->opened.count--;
    return add_step(reading, STEP_CLOSE, 0);
}

static bool may_be_cut_to_fit(const struct indexing *reading) {
    uint32_t frame_size = async_is_v1(reading->entry->id) ? MOST_V1_FRAME : MOST_V2_FRAME;
    uint32_t count = reading->entry->values.frame_count;
    return reading->process->small_capacity &&
           MOST_BEFORE_FRAMES + (count + 1) * frame_size > reading->process->small_capacity;
}

/* Adds the record's frames to the chain of an opening step. */
static bool extend_chain(struct indexing *reading, struct timeline_step *step) {
    uint32_t count = reading->entry->values.frame_count;
    if (!count)
        return true;
    uint64_t words[1 + ASYNC_FRAME_CAP];
    words[0] = step->value;
    memcpy(words + 1, reading->entry->addresses, count * sizeof *words);
    step->value =
        state_intern(reading->chains, &reading->chains->chains, words, (1 + count) * sizeof *words);
    step->flags &= (uint8_t)~ACTIVATION_CRAMPED; /* an append goes on where the walk stopped */
    step->flags |= may_be_cut_to_fit(reading) ? ACTIVATION_CRAMPED : 0;
    step->flags |= count == ASYNC_FRAME_CAP ? ACTIVATION_CAPPED : 0;
    return step->value != NONE;
}

static bool is_innermost(const struct indexing *reading) {
    const struct thread_history *thread = reading->thread;
    return thread->opened.count &&
           ARRAY_LAST(&thread->opened).family == family_of(reading->entry->id) &&
           ARRAY_LAST(&thread->opened).dispatcher == reading->entry->values.dispatcher;
}

static bool start_wait(struct indexing *reading, uint64_t dispatcher) {
    return record_waits_mark(reading->chains, reading->thread, dispatcher, reading->ticks, NONE);
}

/* What is appended to the chain later was not yet waiting. */
static bool end_wait(struct indexing *reading, const struct timeline_step *opening) {
    struct chains *chains = reading->chains;
    if (opening->flags & ACTIVATION_REPLAYED || reading->process->waits.is_unrecorded)
        return true;
    struct wait_kind key = {reading->thread->process, opening->family, opening->flags,
                            opening->value, .code_age = unloads_through(chains, reading->ticks)};
    uint32_t index = awaits_kind(chains, key, reading->ticks);
    return index != NONE &&
           record_waits_mark(chains, reading->thread, reading->entry->values.dispatcher,
                             reading->ticks, index);
}

/* With both of their keywords on, a dispatcher has two create records in a row. */
static bool create(struct indexing *reading) {
    uint64_t dispatcher = reading->entry->values.dispatcher;
    bool is_second = reading->entry->id == RECORD_V2_CREATE_CALLSTACK &&
                     (reading->process->seen & record_bit(RECORD_V2_CREATE));
    return lint_create(reading->chains, reading->process, dispatcher) &&
           (is_second || start_wait(reading, dispatcher));
}

static bool suspend(struct indexing *reading) {
    const struct thread_history *thread = reading->thread;
    bool is_known =
        thread->opened.count && ARRAY_LAST(&thread->opened).family == family_of(reading->entry->id);
    return (!is_known || start_wait(reading, ARRAY_LAST(&thread->opened).dispatcher)) &&
           close_innermost(reading);
}

static bool resume(struct indexing *reading) {
    struct thread_history *thread = reading->thread;
    const struct async_entry *entry = reading->entry;
    struct opened opened = {entry->values.dispatcher, 0, family_of(entry->id), UINT64_MAX};
    if (opened.family == FAMILY_V2 && !opened.dispatcher)
        return true; /* It ran before the trace began, and no close will come. */
    if (opened.family == FAMILY_V2 && is_innermost(reading)) {
        state_sight(&reading->process->reopened, entry->offset, reading->ticks);
        if (!close_innermost(reading))
            return false;
    }
    if (thread->opened.count)
        opened.oldest_v1_ticks = ARRAY_LAST(&thread->opened).oldest_v1_ticks;
    if (opened.family == FAMILY_V1)
        opened.oldest_v1_ticks = min_u64(opened.oldest_v1_ticks, reading->ticks);
    opened.step = thread->steps_dropped + thread->steps.count;
    if (!add_step(reading, STEP_OPEN, NONE) ||
        !HELD_APPEND(reading->chains, &thread->opened, opened))
        return false;
    struct timeline_step *step = &ARRAY_LAST(&thread->steps);
    step->flags = thread->replaying ? ACTIVATION_REPLAYED : 0;
    step->base = opened.family == FAMILY_V2 ? entry->values.wrapper_base : 0;
    struct resume seen = {opened.dispatcher, reading->ticks, entry->offset, opened.family};
    return extend_chain(reading, step) && end_wait(reading, step) &&
           lint_resume(reading->chains, reading->process, seen);
}

static bool note_appended(struct indexing *reading) {
    struct chains *chains = reading->chains;
    for (uint32_t i = 0; i < reading->entry->values.frame_count; i++) {
        struct appended_key key = {reading->process->id, reading->entry->addresses[i],
                                   unloads_through(chains, reading->ticks)};
        uint32_t index = state_intern(chains, &chains->appended, &key, sizeof key);
        if (index == NONE || (index == chains->appended_ticks.count &&
                              !HELD_APPEND(chains, &chains->appended_ticks, reading->ticks)))
            return false;
    }
    return true;
}

static bool append(struct indexing *reading) {
    struct thread_history *thread = reading->thread;
    if (!is_innermost(reading)) {
        state_sight(&reading->process->stray_append, reading->entry->offset, reading->ticks);
        return true;
    }
    uint64_t step = ARRAY_LAST(&thread->opened).step - thread->steps_dropped;
    return note_appended(reading) && extend_chain(reading, &thread->steps.items[step]);
}

static bool begin_epoch(struct indexing *reading) {
    struct process_history *process = reading->process;
    const struct async_entry *entry = reading->entry;
    bool stated = entry->fault.kind == ASYNC_SOUND && entry->values.wrapper_count;
    struct epoch epoch = {reading->ticks, process->epoch,
                          stated ? entry->values.wrapper_count : ASYNC_WRAPPER_COUNT, 0};
    if (stated)
        process->capacity = entry->values.capacity;
    if (stated && entry->values.capacity < ROOM_FOR_ANY_CALLSTACK)
        process->small_capacity = (uint32_t)max_u64(entry->values.capacity, 1);
    if (process->epoch == NONE || reading->ticks < process->first_metadata_ticks)
        process->first_metadata_ticks = reading->ticks;
    if (!HELD_APPEND(reading->chains, &reading->chains->epochs, epoch))
        return false;
    process->epoch = reading->chains->epochs.count - 1;
    return true;
}

static bool is_leftover(const struct indexing *reading) {
    return reading->process->epoch == NONE ||
           reading->ticks < reading->process->first_metadata_ticks;
}

static bool reset_thread(struct indexing *reading) {
    struct thread_history *thread = reading->thread;
    if (is_leftover(reading))
        return true;
    const struct epoch *latest = &reading->chains->epochs.items[reading->process->epoch];
    bool earlier = reading->ticks < latest->ticks && latest->previous != NONE;
    thread->epoch = earlier ? latest->previous : reading->process->epoch;
    thread->replaying = thread->opened.count && thread->context == reading->carrier.context;
    thread->context = reading->carrier.context;
    thread->armed = true;
    return close_all(reading);
}

static bool is_resume(uint8_t id) {
    return id == RECORD_V2_RESUME || id == RECORD_V2_RESUME_CALLSTACK || id == RECORD_V1_RESUME ||
           id == RECORD_V1_RESUME_CALLSTACK;
}

static bool take_event(struct indexing *reading) {
    const struct async_entry *entry = reading->entry;
    bool open = reading->thread->opened.count;
    /* After a reset, the runtime first repeats the resumes of what is open. */
    reading->thread->replaying &= is_resume(entry->id);
    switch ((enum async_record)entry->id) {
    case RECORD_V2_RESUME_CALLSTACK:
    case RECORD_V1_RESUME_CALLSTACK:
        return resume(reading);
    case RECORD_V2_CREATE:
    case RECORD_V2_CREATE_CALLSTACK:
    case RECORD_V1_CREATE:
        return create(reading);
    case RECORD_V1_APPEND_CALLSTACK:
        return append(reading);
    case RECORD_V2_SUSPEND:
    case RECORD_V1_SUSPEND:
        return suspend(reading);
    case RECORD_V2_COMPLETE:
    case RECORD_V1_COMPLETE:
        return close_innermost(reading);
    case RECORD_V2_COMPLETE_METHOD:
    case RECORD_V1_COMPLETE_METHOD:
        return !open || add_step(reading, STEP_COMPLETED, 0);
    case RECORD_V2_UNWIND:
    case RECORD_V1_UNWIND:
        return !open || add_step(reading, STEP_UNWOUND, entry->values.unwound);
    case RECORD_RESET_WRAPPER:
        return !open || add_step(reading, STEP_WRAPPED, 0);
    case RECORD_V2_RESUME:
    case RECORD_V1_RESUME:
    case RECORD_V2_RESUME_METHOD:
    case RECORD_V1_RESUME_METHOD:
    case RECORD_V2_SUSPEND_CALLSTACK:
        /* These say nothing that the others do not. */
    case RECORD_RESET_THREAD:
    case RECORD_METADATA:
    case RECORD_SYNC_CLOCK:
        /* These were taken by take_record. */
    case RECORD_COUNT:
        break;
    }
    return true;
}

static bool report(struct chains *chains, const char *code, const struct async_fault *fault,
                   const char *cost) {
    struct diagnostic diagnostic = {.code = code, .offset = fault->offset, .damage = true};
    return profile_diagnose(chains->profile, diagnostic, chains->error,
                            "in the async profiler's stream, the %s %s; %s", fault->field,
                            fault->problem, cost);
}

/* What was open may have been closed by the records that cannot be read. */
static bool give_up(struct indexing *reading, const char *code, const struct async_fault *fault) {
    struct process_history *process = reading->process;
    if (!process->damaged || reading->ticks < process->damage_ticks)
        process->damage_ticks = reading->ticks;
    process->damaged = true;
    return close_all(reading) &&
           report(reading->chains, code, fault,
                  "the thread's samples get no callers until its next resume");
}

static bool take_record(struct indexing *reading) {
    const struct async_entry *entry = reading->entry;
    struct process_history *process = reading->process;
    bool sound = entry->fault.kind == ASYNC_SOUND;
    if (entry->id == RECORD_METADATA)
        return begin_epoch(reading) && (sound || report(reading->chains, "async-bad-manifest",
                                                        &entry->fault, "the manifest is ignored"));
    if (entry->id == RECORD_SYNC_CLOCK)
        return sound ||
               report(reading->chains, "async-bad-record", &entry->fault, "the record is ignored");
    if (!sound)
        return give_up(reading, "async-bad-record", &entry->fault);
    if (entry->id == RECORD_RESET_THREAD)
        return reset_thread(reading);
    if (!reading->thread->armed) {
        bool resumes =
            entry->id == RECORD_V2_RESUME_CALLSTACK || entry->id == RECORD_V1_RESUME_CALLSTACK;
        if (resumes && (process->epoch == NONE || !is_leftover(reading)))
            state_sight(process->epoch == NONE ? &process->early_resume : &process->unarmed_resume,
                        entry->offset, reading->ticks);
        return true;
    }
    process->seen |= record_bit(entry->id);
    reading->chains->epochs.items[reading->thread->epoch].seen |= record_bit(entry->id);
    return take_event(reading);
}

static bool add_gap(struct chains *chains, struct thread_history *thread, uint64_t to) {
    if (!thread->opened.count)
        return true;
    struct gap gap = {thread->end_ticks, to, thread->index, thread->last_gap, NONE};
    struct timeline_step step = {
        .ticks = thread->end_ticks, .value = chains->gaps.count, .kind = STEP_GAP};
    thread->last_gap = chains->gaps.count;
    return HELD_APPEND(chains, &chains->gaps, gap) && HELD_APPEND(chains, &thread->steps, step);
}

bool index_record(struct indexing *reading) {
    struct thread_history *thread = reading->thread;
    const struct async_entry *entry = reading->entry;
    reading->ticks = entry->ticks - min_u64(entry->ticks, reading->shift);
    if (reading->has_events && reading->ticks < thread->end_ticks) {
        struct async_fault fault = {ASYNC_BAD_PAYLOAD, entry->offset, "time of a record",
                                    "is before that of the thread's previous one"};
        reading->ticks = thread->end_ticks;
        if (!report(reading->chains, "async-time-order", &fault, "the later time is used"))
            return false;
    }
    if (reading->has_events)
        thread->end_ticks = reading->ticks;
    return take_record(reading);
}

bool index_begin_records(struct indexing *reading, const struct async_carrier *surveyed) {
    struct thread_history *thread = reading->thread;
    if (surveyed->fault.kind != ASYNC_SOUND)
        reading->has_events = true;
    else if (surveyed->ticks > surveyed->end)
        reading->shift = surveyed->ticks - surveyed->end;
    reading->ticks = thread->end_ticks;
    /* A buffer that was begun by the last one's flush leaves no room for another. */
    bool follows = surveyed->start <= thread->flush_ticks;
    return !reading->has_events || follows || add_gap(reading->chains, thread, surveyed->start);
}

bool index_records(struct indexing *reading) {
    struct async_manifest manifest = reading->process->manifest;
    struct async_carrier surveyed = reading->carrier;
    surveyed.manifest = &manifest;
    while (async_carrier_next(&surveyed, reading->entry))
        reading->has_events |= is_event_record(reading->entry->id);
    if (!index_begin_records(reading, &surveyed))
        return false;
    while (async_carrier_next(&reading->carrier, reading->entry))
        if (!index_record(reading))
            return false;
    return true;
}

bool index_carrier(struct chains *chains, const struct trace_event *event) {
    struct indexing reading = {chains, state_process(chains, event->process),
                               .entry = &chains->entry,
                               .sampled_until = min_u64(event->ticks, UINT64_MAX - 1)};
    if (!reading.process ||
        (!reading.process->has_carriers && !tasks_abandon(chains, event->process)))
        return false;
    reading.process->has_carriers = true;
    async_carrier_open(&reading.carrier, event->payload, &reading.process->manifest);
    if (reading.carrier.fault.kind == ASYNC_BAD_HEADER) {
        struct loss loss = {event->ticks, event->ticks};
        return HELD_APPEND(chains, &reading.process->losses, loss) &&
               report(chains, "async-bad-buffer", &reading.carrier.fault,
                      "the buffer counts as lost");
    }
    struct thread_history *thread = state_thread(chains, event->process, reading.carrier.thread);
    if (!thread)
        return false;
    reading.thread = thread;
    if (!chains->take_records(&reading) ||
        (reading.carrier.fault.kind != ASYNC_SOUND &&
         !give_up(&reading, "async-bad-buffer", &reading.carrier.fault)))
        return false;
    if (!reading.has_events)
        return true;
    reading.process->has_buffers = true;
    thread->flush_ticks = event->ticks;
    thread->overflowed =
        event->thread == thread->id && event->payload.size > reading.process->capacity / 2;
    if (!record_waits_trim(chains, reading.process))
        return false;
    uint64_t horizon = min_u64(thread->end_ticks, reading.sampled_until);
    if (thread->opened.count)
        horizon = min_u64(horizon, ARRAY_LAST(&thread->opened).oldest_v1_ticks);
    return timeline_advance(chains, thread, horizon, true);
}

/* A flush shows that its thread wrote nothing between its last record and then. */
bool index_end(struct chains *chains, struct thread_history *thread) {
    struct timeline_step step = {
        .ticks = add_saturating(max_u64(thread->end_ticks, thread->flush_ticks), 1),
        .kind = STEP_END};
    return !chains->processes.items[thread->process]->has_carriers ||
           HELD_APPEND(chains, &thread->steps, step);
}
