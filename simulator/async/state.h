/* What the parts of the async replay share.
 *
 *   index.c     turns async profiler records into steps on their thread's timeline
 *   tasks.c     follows TPL events, which say at once what a thread is running
 *   timeline.c  holds samples until the steps that explain them have come, then tallies them
 *   view.c      splices each tally once, when code has names: see splice.h
 *   awaits.h    sums the time for which chains were suspended
 *   notes.c     says why rows are partial
 *   lint.c      checks the invariants that need the whole trace
 *
 * A situation is an interned activation, which names the situation around it. So memory follows
 * the number of different stacks, and the samples that still wait for their thread's buffer.
 *
 * When the runtime writes and flushes each record was read in its AsyncProfiler.cs and
 * AsyncProfiler.CoreCLR.cs, under System/Runtime/CompilerServices in System.Private.CoreLib. */
#ifndef SIMULATOR_ASYNC_STATE_H
#define SIMULATOR_ASYNC_STATE_H

#include "simulator/async/awaits.h"
#include "simulator/async/chains.h"
#include "simulator/async/records.h"
#include "simulator/async/splice.h"

/* The runtime's timer runs every second, for threads idle for 250 ms: AsyncProfiler.cs. */
enum { FLUSHED_WITHIN_SECONDS = 2 };

enum {
    CREATE_RECORDS = 1 << RECORD_V1_CREATE | 1 << RECORD_V2_CREATE | 1 << RECORD_V2_CREATE_CALLSTACK
};

/* A chain is interned as 64-bit words: the chain that it extends or NONE, then its own frames, leaf
 * first. They are addresses, or for TPL the handles of the stacks on which each method waited. */
struct activation {
    uint32_t outer;           /* a situation, or NONE */
    uint32_t family;          /* an enum family */
    uint32_t flags;           /* of enum activation_flag */
    uint32_t chain;           /* an index of `chains`, or NONE */
    uint32_t tag;             /* TPL: that of its task */
    uint32_t epoch;           /* in which it was opened; NONE for TPL */
    uint32_t first_gap;       /* the first that it spans, or NONE */
    struct progress progress; /* along its chain */
};

/* Samples that differ only in their times. */
struct sample_kind {
    uint64_t count;      /* that each sample stands for */
    uint32_t stack;      /* a handle */
    uint32_t situation;  /* by TPL events, or NONE */
    uint32_t state, cut; /* as in a row */
};

struct sample_stretch {
    uint64_t ticks; /* of the first of some evenly spaced samples */
    uint32_t step;  /* the ticks between them */
    uint32_t count; /* how many */
    uint32_t kind;  /* an index of `kinds` */
};

/* A thread's records are known up to its last flush, and the runtime does not flush at the end. */
enum records_coverage {
    COVERAGE_KNOWN,
    COVERAGE_ENDED,
    COVERAGE_ENDED_INSIDE, /* an activation was open then, and may have ended at any time since */
};

struct tally_key {
    uint32_t thread;    /* an index of `threads` */
    uint32_t stack;     /* the handle of the physical stack */
    uint32_t situation; /* NONE if nothing async was running */
    uint32_t gap;       /* the thread's latest, if an activation spans it */
    uint32_t code_age;  /* unloads so far, if there is a chain to resolve */
    uint8_t state, cut; /* as in a row */
    uint16_t coverage;  /* an enum records_coverage */
};

struct tally {
    uint64_t ticks, last_ticks; /* of its first and its last sample */
    uint64_t count, elapsed_ns; /* as in a row */
};

/* A V1 address in an Append. Its code may be younger than the samples that it is a caller of. */
struct appended_key {
    uint64_t process, address, code_age;
};

enum timeline_step_kind {
    STEP_OPEN,
    STEP_CLOSE,
    STEP_CLOSE_ALL,
    STEP_COMPLETED,
    STEP_UNWOUND,
    STEP_WRAPPED,
    STEP_GAP,
    STEP_END, /* of what is known */
};

struct timeline_step {
    uint64_t ticks, offset; /* of its record */
    uint32_t value;         /* a chain, a count or a gap */
    uint32_t epoch;         /* the thread's at that time */
    uint8_t kind;           /* an enum timeline_step_kind */
    uint8_t family;         /* an enum family */
    uint8_t flags;          /* of the activation that it opens */
    uint8_t base;           /* likewise: see struct progress */
};

/* The time between two buffers of a thread: a lost buffer would lie there. */
struct gap {
    uint64_t from, to;     /* in ticks */
    uint32_t thread;       /* an index of `threads` */
    uint32_t previous;     /* the gap before it on that thread, or NONE */
    uint32_t last_suspect; /* the latest up to this one that a loss may have hit; set at the end */
};

/* An activation on a thread's timeline. */
struct active {
    struct activation activation;
    uint64_t offset;                /* of the record that opened it */
    uint32_t situation;             /* interned; up to date only if it is among the settled */
    uint32_t nearest[FAMILY_COUNT]; /* the innermost of each family up to this one, or NONE */
    uint32_t index_before_wrap;     /* `least_index` before a wrap that an unwind may follow */
};

/* An activation as the index sees it, which is ahead of the timeline. */
struct opened {
    uint64_t dispatcher;      /* the runtime's id of what is running */
    uint64_t step;            /* that opened it, numbered from the thread's first */
    uint32_t family;          /* an enum family */
    uint64_t oldest_v1_ticks; /* of those up to this one; UINT64_MAX if there is none */
};

/* A TraceSynchronousWorkBegin that has not ended. */
struct work {
    uint32_t task; /* an id */
    uint32_t runs; /* its index in `tasks`; NONE if the work merely tells the task's waiters */
};

struct thread_history {
    uint32_t index;   /* in `threads` */
    uint32_t process; /* an index of `processes` */
    uint64_t id;      /* the operating system's */

    ARRAY(struct sample_stretch) runs; /* samples that wait to be tallied */
    ARRAY(struct timeline_step) steps; /* changes that wait to be applied */
    uint32_t next_run, next_step;      /* the front of each queue */
    uint64_t steps_dropped;            /* how many have been cleared from the front */
    ARRAY(struct active) active;       /* what is open where the timeline stands, outermost first */
    uint32_t settled;                  /* this many of `active` have an up-to-date situation */
    uint32_t gap;                      /* the latest that the timeline has passed */
    enum records_coverage coverage;    /* where the timeline stands */
    uint32_t last_kind;                /* of the latest sample that came, or NONE */
    uint32_t last_tally; /* of the latest that was tallied, which gets the time to the next */
    uint64_t last_ns;    /* that sample's time since the trace's start */

    ARRAY(struct opened) opened; /* what is open after the last record that was read */
    bool armed;                  /* a reset record has come, so its records count */
    bool replaying;              /* only resumes have come since a reset closed what was open */
    uint32_t context;            /* the id in the buffer of that reset */
    uint32_t epoch;              /* which that reset joined */
    uint32_t last_gap;           /* the latest that was found, or NONE */
    uint64_t end_ticks;          /* of its last record */
    uint64_t flush_ticks;        /* of the event that carried its last buffer */
    bool overflowed;             /* that buffer was full, so a record was left for the next */

    ARRAY(struct work) works; /* TPL: those that have begun, outermost first */
    ARRAY(uint32_t) running;  /* the task id of each of `active` */
    uint32_t blocked_on;      /* the id of the task that it waits for, or 0 */
    uint32_t just_created;    /* the id of the method's task that its last event began, or 0 */
    struct waking waking;     /* if that is what its last event was */
    bool writes_tasks;        /* its TPL events are being followed */
    uint64_t edges_seen;      /* `edge_changes` when its chains were last read */
};

struct traced_task {
    uint32_t waiter;       /* an id; 0 if none, or if the waiter is no task */
    uint32_t waiter_stack; /* a handle */
    uint32_t own_stack;    /* on which it last waited */
    uint32_t tag;          /* of its state machine, or 0: see roles.h */
    uint32_t callees;      /* tasks whose waiter it is */
    uint32_t runs;         /* activations that are open */
    uint32_t next_free;    /* links the entries that are not in use */
    uint64_t visit;        /* the last walk that passed it, to find cycles */
    struct suspension suspension;
    bool is_method;   /* it is known to run a state machine */
    bool has_waiter;  /* something has awaited it */
    bool is_delegate; /* it runs a delegate, not a state machine */
    bool begun;       /* an event told of its beginning, so none about it came too early */
    bool ended;       /* it goes once it is on no stack */
};

/* The time from one metadata record to the next. */
struct epoch {
    uint64_t ticks;         /* of the metadata record that began it */
    uint32_t previous;      /* of its process, or NONE */
    uint32_t wrapper_count; /* how many wrapper slots V2 cycles through */
    uint32_t seen;          /* a bit for each record id */
};

struct loss {
    uint64_t from, to; /* the ticks between which events were lost */
};

/* Something that looks wrong, to be judged at the end. */
struct sighting {
    uint64_t count, offset, ticks; /* the place of the first */
};

struct resume {
    uint64_t dispatcher; /* the runtime's id */
    uint64_t ticks;      /* of the record */
    uint64_t offset;     /* likewise */
    uint32_t family;     /* an enum family */
};

enum { IDS_PER_GROUP = 512 };

/* A bit for each of some consecutive ids. */
struct id_group {
    uint8_t bits[IDS_PER_GROUP / 8];
};

struct process_history {
    uint64_t id;               /* the operating system's */
    struct map threads;        /* from ids to indexes of `threads` */
    ARRAY(struct loss) losses; /* of any of its threads but the sampler */

    bool has_carriers;              /* it has async profiler records, so TPL events are ignored */
    bool has_buffers;               /* some of them are about activations */
    uint32_t capacity;              /* of its buffers, or 0 if no record has told */
    uint32_t small_capacity;        /* of its buffers, if too small for the longest callstack */
    struct async_manifest manifest; /* how its records are framed */
    uint32_t epoch;                 /* the latest, or NONE */
    uint32_t seen;                  /* a bit for each record id, in any epoch */
    uint64_t first_metadata_ticks;  /* older records are left from an earlier session */
    ARRAY(struct id_group) created; /* dispatchers that a record created */
    struct map created_by_group;    /* to `created` */
    ARRAY(struct resume) orphans;   /* resumes whose create had not come */
    uint32_t orphans_checked;       /* how many were left when they were last sifted */
    struct sighting stray_close[FAMILY_COUNT];    /* closes with nothing open */
    struct sighting stray_append;                 /* appends to what is not innermost */
    struct sighting reopened;                     /* resumes of what is still open */
    struct sighting early_resume, unarmed_resume; /* before any metadata; before a reset */
    bool damaged;                                 /* some of its records could not be read */
    uint64_t damage_ticks;                        /* the earliest such place */
    uint64_t flushed_ticks; /* every record up to then has come; set at the end */

    struct map tasks;     /* TPL: from ids to indexes of `tasks` */
    bool has_task_events; /* of the TPL provider */
    bool has_work_events; /* any that says which task runs has come */

    struct process_waits waits;
};

struct indexing;

struct chains {
    struct trace_header header;
    struct profile *profile;     /* takes the diagnostics and the view */
    const struct bounds *bounds; /* the limits */
    struct error *error;         /* that of the call in progress */
    uint64_t held_bytes;         /* so far, towards LIMIT_HELD_BYTES */
    uint64_t now;                /* the latest time of anything that has come */
    bool is_whole_run;           /* the trace is known to have begun with the runtime */

    ARRAY(struct process_history *) processes;
    struct map process_by_id;               /* to `processes` */
    ARRAY(struct thread_history *) threads; /* of all processes */

    struct intern_table chains;        /* lists of words: see struct activation */
    struct intern_table situations;    /* of struct activation */
    struct intern_table kinds;         /* of struct sample_kind */
    struct intern_table tally_keys;    /* of struct tally_key */
    ARRAY(uint64_t) situation_offsets; /* of the record that first opened each */
    ARRAY(struct tally) tallies;       /* by tally key; they become the rows of the view */
    ARRAY(struct gap) gaps;            /* of all threads */
    ARRAY(struct epoch) epochs;        /* one for each metadata record */
    struct intern_table appended;      /* of struct appended_key */
    ARRAY(uint64_t) appended_ticks;    /* when each was first seen */
    ARRAY(uint64_t) unloads;           /* the times at which code was freed */

    struct intern_table wait_kinds; /* of struct wait_kind */
    ARRAY(struct tally) awaits;     /* by kind of wait; their times are of the waits' ends */

    ARRAY(struct traced_task) tasks; /* of all processes */
    uint32_t free_task;              /* the first entry that is not in use, or NONE */
    uint64_t edge_changes;           /* counts TPL events, any of which may change a chain */
    uint64_t visits;                 /* counts walks along wait edges */

    ARRAY(uint64_t) words;    /* scratch for a chain */
    struct async_entry entry; /* scratch for a record */

    bool (*take_records)(struct indexing *reading); /* index_records, unless it is replaced */
    void *taker_context;
};

/* What a map spends on an entry, with its slack. */
enum { MAP_ENTRY_BYTES = 64 };

/* state.c. Each fails past LIMIT_HELD_BYTES. */
bool state_hold(struct chains *chains, uint64_t bytes);
uint32_t state_intern(struct chains *chains, struct intern_table *table, const void *key,
                      size_t size);
struct process_history *state_process(struct chains *chains, uint64_t id);
struct thread_history *state_thread(struct chains *chains, uint64_t process, uint64_t id);
void state_sight(struct sighting *sighting, uint64_t offset, uint64_t ticks);
/* Afterwards each loss ends no earlier than those that begin before it. */
void state_order_losses(struct process_history *process);
/* Whether events may have been lost in that time. The losses must be in order. */
bool state_lost_between(const struct process_history *process, uint64_t from, uint64_t to);

/* ARRAY_APPEND that counts what the array grows by. */
#define HELD_APPEND(chains, array, value)                                                          \
    (((array)->count < (array)->capacity ||                                                        \
      state_hold(chains, max_u64((array)->capacity, 8) * sizeof *(array)->items)) &&               \
     ARRAY_APPEND(array, value, (chains)->error))

static inline const struct activation *state_situation(const struct chains *chains,
                                                       uint32_t situation) {
    return chains->situations.keys.items[situation].bytes;
}

static inline uint32_t record_bit(uint32_t id) {
    return id < RECORD_COUNT ? UINT32_C(1) << id : 0;
}

/* timeline.c */
bool timeline_push(struct chains *chains, struct thread_history *thread,
                   struct activation activation, uint64_t offset);
void timeline_pop(struct thread_history *thread);
void timeline_changed(struct thread_history *thread, uint32_t index);
uint32_t timeline_situation(struct chains *chains, struct thread_history *thread);
bool timeline_add_sample(struct chains *chains, struct thread_history *thread, uint64_t ticks,
                         const struct row *sample, uint32_t situation);
uint32_t unloads_through(const struct chains *chains, uint64_t ticks);
uint32_t timeline_tally(struct chains *chains, struct tally_key key, uint64_t ticks);
/* Tallies the samples from before `horizon`; UINT64_MAX takes all. With `trust_tasks` false they
 * lose what TPL events said. */
bool timeline_advance(struct chains *chains, struct thread_history *thread, uint64_t horizon,
                      bool trust_tasks);

/* tasks.c */
bool tasks_event(struct chains *chains, const struct trace_event *event, uint32_t stack);
bool tasks_loss(struct chains *chains, struct thread_history *thread, uint64_t after_ticks);
/* The async profiler has taken over in this process. */
bool tasks_abandon(struct chains *chains, uint64_t process);
uint32_t tasks_situation(struct chains *chains, struct thread_history *thread);
/* Interns the chain of a task as it stands, of at most `most` members, and adds to `flags` how it
 * ends. `stack` is a handle that has the task's own method. */
uint32_t tasks_chain(struct chains *chains, const struct process_history *process,
                     struct traced_task *task, uint32_t stack, uint64_t most, uint32_t *flags);

/* lint.c */
bool lint_create(struct chains *chains, struct process_history *process, uint64_t dispatcher);
bool lint_resume(struct chains *chains, struct process_history *process, struct resume resume);
bool lint_finish(struct chains *chains, bool from_startup);

/* view.c */
bool view_fill(struct chains *chains, const struct code_names *names);

#endif
