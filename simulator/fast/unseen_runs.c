#include "simulator/fast/unseen_runs.h"

#include "simulator/async/index.h"
#include "simulator/fast/records.h"

enum {
    CHAIN_BITS = 10,
    LONGEST_KNOWN_CHAIN = 232,
    MOST_LISTED = ASYNC_LARGEST_BUFFER / 2,
    UNLISTED = 0, /* no record has this id */
};

/* The records of a run of each family, besides creates. */
static const struct run_records {
    enum family family;
    uint32_t method_completed, method_resumed, suspend, complete;
} v1_records = {FAMILY_V1, BIT(RECORD_V1_COMPLETE_METHOD), BIT(RECORD_V1_RESUME_METHOD),
                BIT(RECORD_V1_SUSPEND), BIT(RECORD_V1_COMPLETE)},
  v2_records = {FAMILY_V2, BIT(RECORD_V2_COMPLETE_METHOD), BIT(RECORD_V2_RESUME_METHOD),
                BIT(RECORD_V2_SUSPEND), BIT(RECORD_V2_COMPLETE)};

/* The frames of a resume as they are written, and the kind of wait that they end. */
struct known_chain {
    struct chain_setting {
        uint32_t process, code_age;
        uint32_t size; /* of `bytes` */
        uint16_t id, frame_count;
    } setting;
    uint32_t wait_kind; /* NONE where waits are unrecorded */
    uint8_t bytes[LONGEST_KNOWN_CHAIN];
};

struct unseen_runs {
    struct known_chain chains[1 << CHAIN_BITS];
    /* A buffer's records, and an UNLISTED one after them. Those that are unusual are UNLISTED too.
     */
    struct framed list[MOST_LISTED + 1];
};

struct run {
    const struct run_records *records;
    const struct framed *resume, *close;
    struct async_values values; /* of the resume */
    const uint8_t *frames;      /* likewise */
    uint32_t ids;               /* a bit for each of its records but the creates */
    uint32_t step_count, create_count;
    struct create {
        const struct framed *record;
        uint64_t dispatcher;
    } creates[4];
};

/* One buffer being read. */
struct skipping {
    struct indexing *reading;
    uint32_t stretch, sample; /* the first waiting sample that no run has passed */
    uint32_t skipped_steps;   /* that the plain replay would have queued */
    uint32_t group;           /* of `created`, for the latest dispatcher; or NONE */
    uint64_t group_key;       /* by which that was found */
};

static bool note_create(struct run *run, const struct framed *record, struct async_entry *entry) {
    if (run->create_count == COUNT_OF(run->creates) ||
        !(record->id == RECORD_V2_CREATE_CALLSTACK ? quick_read_payload(record, entry)
                                                   : read_head(record, &entry->values) != NULL))
        return false;
    run->creates[run->create_count++] = (struct create){record, entry->values.dispatcher};
    return true;
}

/* False unless `record` is a resume, with nothing unusual between it and its close. */
static bool read_run(const struct framed *record, struct async_entry *scratch, struct run *run) {
    if (record->id != RECORD_V1_RESUME_CALLSTACK && record->id != RECORD_V2_RESUME_CALLSTACK)
        return false;
    const struct run_records *records =
        record->id == RECORD_V1_RESUME_CALLSTACK ? &v1_records : &v2_records;
    run->records = records;
    run->resume = record;
    run->frames = read_head(record, &run->values);
    run->create_count = 0;
    uint32_t ids = BIT(record->id), step_count = 2, bit = 0;
    do {
        bit = BIT((++record)->id);
        ids |= bit;
        step_count += bit == records->method_completed;
        if ((bit & CREATE_RECORDS) && !note_create(run, record, scratch))
            return false;
    } while (bit & (records->method_completed | records->method_resumed | CREATE_RECORDS));
    run->close = record;
    run->ids = ids & ~(uint32_t)CREATE_RECORDS;
    run->step_count = step_count;
    return (bit & (records->suspend | records->complete)) && run->frames && run->values.dispatcher;
}

/* The time of the thread's first waiting sample from `ticks` on, which never goes back. */
static uint64_t next_sample(struct skipping *skipping, uint64_t ticks) {
    const struct thread_history *thread = skipping->reading->thread;
    for (; skipping->stretch < thread->runs.count; skipping->stretch++, skipping->sample = 0) {
        const struct sample_stretch *stretch = &thread->runs.items[skipping->stretch];
        for (; skipping->sample < stretch->count; skipping->sample++) {
            uint64_t sampled = stretch->ticks + (uint64_t)stretch->step * skipping->sample;
            if (sampled >= ticks)
                return sampled;
        }
    }
    return UINT64_MAX;
}

/* The timeline must also pass the run as soon as this buffer has been read, which takes a later
 * record. An UNLISTED one has no time, and does not count. */
static bool is_unseen(struct skipping *skipping, const struct run *run) {
    const struct indexing *reading = skipping->reading;
    uint64_t from = run->resume->ticks - reading->shift, to = run->close->ticks - reading->shift;
    return run->resume->ticks >= reading->shift && from >= reading->thread->end_ticks &&
           run->close[1].ticks > run->close->ticks && to < reading->sampled_until &&
           next_sample(skipping, from) >= to;
}

/* False if the chain or its kind of wait is new: the plain replay adds them. */
static bool find_wait_kind(const struct indexing *reading, const struct run *run, uint32_t code_age,
                           uint32_t *wait_kind) {
    const struct chains *chains = reading->chains;
    uint32_t count = run->values.frame_count;
    if (!quick_read_payload(run->resume, reading->entry))
        return false;
    uint64_t words[1 + ASYNC_FRAME_CAP];
    words[0] = NONE;
    memcpy(words + 1, reading->entry->addresses, count * sizeof *words);
    struct wait_kind key = {reading->thread->process, run->records->family,
                            count == ASYNC_FRAME_CAP ? ACTIVATION_CAPPED : 0,
                            intern_find(&chains->chains, words, (1 + count) * sizeof *words),
                            .code_age = code_age};
    *wait_kind = intern_find(&chains->wait_kinds, &key, sizeof key);
    return key.chain != NONE && (*wait_kind != NONE || reading->process->waits.is_unrecorded);
}

static struct known_chain *slot_for(struct unseen_runs *runs, const uint8_t *bytes, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at + 8 < size; at += 8)
        hash = (hash ^ load_integer(bytes + at, 8)) * HASH_MULTIPLIER;
    hash ^= size < 8 ? load_integer(bytes, size) : load_integer(bytes + size - 8, 8);
    return &runs->chains[mix_bits(hash) >> (64 - CHAIN_BITS)];
}

static bool recall_wait_kind(const struct indexing *reading, const struct run *run,
                             uint32_t *wait_kind) {
    const struct chains *chains = reading->chains;
    uint64_t ticks = run->resume->ticks - reading->shift;
    struct chain_setting setting = {
        reading->thread->process, chains->unloads.count ? unloads_through(chains, ticks) : 0,
        (uint32_t)(run->resume->end - run->frames), run->resume->id, run->values.frame_count};
    struct known_chain *known = slot_for(chains->taker_context, run->frames, setting.size);
    if (memcmp(&known->setting, &setting, sizeof setting) == 0 &&
        memcmp(known->bytes, run->frames, setting.size) == 0) {
        *wait_kind = known->wait_kind;
        return true;
    }
    if (!find_wait_kind(reading, run, setting.code_age, wait_kind))
        return false;
    if (setting.size <= sizeof known->bytes) {
        known->setting = setting;
        known->wait_kind = *wait_kind;
        memcpy(known->bytes, run->frames, setting.size);
    }
    return true;
}

static inline void note_seen(const struct indexing *reading, uint32_t ids) {
    reading->process->seen |= ids;
    reading->chains->epochs.items[reading->thread->epoch].seen |= ids;
}

/* The byte that says whether the dispatcher was created; NULL if it has none yet. */
static inline uint8_t *created_byte(struct skipping *skipping, uint64_t dispatcher) {
    const struct process_history *process = skipping->reading->process;
    if (!USUALLY(skipping->group != NONE && skipping->group_key == dispatcher / IDS_PER_GROUP)) {
        skipping->group_key = dispatcher / IDS_PER_GROUP;
        skipping->group = map_get(&process->created_by_group, skipping->group_key);
    }
    return skipping->group == NONE
               ? NULL
               : &process->created.items[skipping->group].bits[dispatcher % IDS_PER_GROUP / 8];
}

static bool take_create(struct skipping *skipping, const struct create *create) {
    struct indexing *reading = skipping->reading;
    uint8_t *byte = created_byte(skipping, create->dispatcher);
    if (byte && create->record->id != RECORD_V2_CREATE_CALLSTACK) {
        *byte |= (uint8_t)(1 << create->dispatcher % 8);
        note_seen(reading, BIT(create->record->id));
        return record_waits_mark(reading->chains, reading->thread, create->dispatcher,
                                 create->record->ticks - reading->shift, NONE);
    }
    reading->entry->id = create->record->id;
    reading->entry->ticks = create->record->ticks;
    reading->entry->fault.kind = ASYNC_SOUND;
    reading->entry->values.dispatcher = create->dispatcher;
    return index_record(reading);
}

static bool take_run(struct skipping *skipping, const struct run *run, uint32_t wait_kind) {
    struct indexing *reading = skipping->reading;
    struct chains *chains = reading->chains;
    struct resume resume = {run->values.dispatcher, run->resume->ticks - reading->shift,
                            cursor_offset(&reading->carrier.cursor), run->records->family};
    const uint8_t *byte = created_byte(skipping, resume.dispatcher);
    bool was_created = byte && *byte >> resume.dispatcher % 8 & 1;
    note_seen(reading, run->ids);
    if (!record_waits_mark(chains, reading->thread, resume.dispatcher, resume.ticks, wait_kind) ||
        (!was_created && !lint_resume(chains, reading->process, resume)))
        return false;
    for (uint32_t i = 0; i < run->create_count; i++)
        if (!take_create(skipping, &run->creates[i]))
            return false;
    reading->thread->end_ticks = reading->ticks = run->close->ticks - reading->shift;
    move_past(&reading->carrier, run->close, (uint32_t)(run->close - run->resume) + 1);
    skipping->skipped_steps += run->step_count;
    return BIT(run->close->id) != run->records->suspend ||
           record_waits_mark(chains, reading->thread, resume.dispatcher, reading->ticks, NONE);
}

/* Nothing is open, and a run would make no table of the thread's grow but its steps. */
static bool may_skip(const struct indexing *reading) {
    const struct thread_history *thread = reading->thread;
    return !thread->opened.count && thread->armed && !thread->replaying &&
           thread->active.capacity && thread->opened.capacity && !reading->process->small_capacity;
}

static bool take_unseen_runs(struct skipping *skipping, const struct framed *list) {
    struct indexing *reading = skipping->reading;
    struct run run = {0};
    uint32_t wait_kind = NONE;
    while (read_run(&list[reading->carrier.records_read], reading->entry, &run) &&
           is_unseen(skipping, &run) && recall_wait_kind(reading, &run, &wait_kind))
        if (!take_run(skipping, &run, wait_kind))
            return false;
    return true;
}

/* The queue gets the size of the plain one, so that both meet LIMIT_HELD_BYTES alike. The plain
 * timeline is about to take the skipped steps, so here they go among those already taken. Waiting
 * steps keep their numbers, for which `steps_dropped` may wrap around. */
static bool make_up_steps(struct chains *chains, struct thread_history *thread, uint32_t skipped) {
    uint64_t wanted = (uint64_t)thread->steps.count + skipped;
    for (uint64_t room = thread->steps.capacity; room < wanted; room = thread->steps.capacity)
        if (!state_hold(chains, room * sizeof *thread->steps.items) ||
            !ARRAY_RESERVE(&thread->steps, room + 1, chains->error))
            return false;
    struct timeline_step *waiting = thread->steps.items + thread->next_step;
    memmove(waiting + skipped, waiting,
            (thread->steps.count - thread->next_step) * sizeof *waiting);
    thread->steps.count += skipped;
    thread->next_step += skipped;
    thread->steps_dropped -= skipped;
    return true;
}

/* The first pass of index_records. */
static bool list_records(struct indexing *reading, struct framed *list) {
    struct async_manifest manifest = reading->process->manifest;
    struct async_carrier surveyed = reading->carrier;
    surveyed.manifest = &manifest;
    for (;;) {
        reading->has_events |= quick_list_records(&surveyed, list) > 0;
        list[surveyed.records_read] = (struct framed){.id = UNLISTED};
        if (!async_carrier_next(&surveyed, reading->entry))
            return index_begin_records(reading, &surveyed);
        reading->has_events |= is_event_record(reading->entry->id);
    }
}

static bool next_record(struct indexing *reading, const struct framed *list) {
    const struct framed *record = &list[reading->carrier.records_read];
    return record->id == UNLISTED ? async_carrier_next(&reading->carrier, reading->entry)
                                  : quick_next_record(&reading->carrier, record, reading->entry);
}

static bool take_records(struct indexing *reading) {
    struct chains *chains = reading->chains;
    struct framed *list = ((struct unseen_runs *)chains->taker_context)->list;
    if (reading->carrier.record_count > MOST_LISTED)
        return index_records(reading);
    if (!list_records(reading, list))
        return false;
    struct skipping skipping = {reading, .stretch = reading->thread->next_run, .group = NONE};
    while ((!may_skip(reading) || take_unseen_runs(&skipping, list)) &&
           next_record(reading, list) && index_record(reading))
        continue;
    return !failed(chains->error) &&
           (!skipping.skipped_steps ||
            make_up_steps(chains, reading->thread, skipping.skipped_steps));
}

struct unseen_runs *unseen_runs_attach(struct chains *chains, struct error *error) {
    chains->taker_context = allocate(1, sizeof(struct unseen_runs), error);
    chains->take_records = take_records;
    return chains->taker_context;
}
