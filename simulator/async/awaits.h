/* The awaits view: how long chains were suspended. docs/waits.md says what counts as a wait.
 *
 *   task_waits.c     pairs the TPL events of a task, as they come
 *   record_waits.c   pairs the async profiler's records of a dispatcher, which come in no order
 *   marks.c          holds those records until they can be paired
 *   awaits.c         sums the waits by chain; view.c names the chains at the end
 *
 * A wait is put under the chain that is resumed, as only then are all its waiters known. */
#ifndef SIMULATOR_ASYNC_AWAITS_H
#define SIMULATOR_ASYNC_AWAITS_H

#include "simulator/async/chains.h"
#include "simulator/async/marks.h"

struct process_history;
struct thread_history;
struct traced_task;

/* Waits that differ only in their times. */
struct wait_kind {
    uint32_t process;                   /* an index of `processes` */
    uint32_t family, flags, chain, tag; /* as in an activation */
    uint32_t code_age;                  /* unloads so far, if the chain is of addresses */
    uint32_t is_unproven; /* no id ties its end to its start, so it holds only with no loss */
};

enum suspension_kind {
    SUSPENSION_NONE,       /* the task runs, or no event told that it stopped */
    SUSPENSION_UNSTATED,   /* it awaits what has no event, such as a socket's value task */
    SUSPENSION_FOR_TASK,   /* TaskWaitBegin */
    SUSPENSION_YIELD,      /* AwaitTaskContinuationScheduled */
    SUSPENSION_FOR_CALLEE, /* it is in the chain of the method that it awaits, and has no wait */
};

/* TPL: the latest wait of a task. */
struct suspension {
    enum suspension_kind kind;
    uint32_t awaited; /* the id that the event before its resume will have */
    uint32_t stack;   /* a handle that has its method, or NONE */
    uint64_t ticks;   /* of its start */
};

/* TPL: the event by which a wait ends, just before its task runs. */
struct waking {
    uint32_t awaited; /* an id; 0 if there is no such event */
    uint64_t ticks;
};

/* What a process has of waits. */
struct process_waits {
    uint64_t unpaired; /* left out; by TPL events, also those that are still open */

    struct mark_queue marks;       /* that are not yet paired */
    uint64_t marks_kept;           /* by the last pairing */
    uint64_t most_mark_bytes;      /* that they have taken at one time */
    ARRAY(struct wait_mark) open;  /* starts that it took, and whose ends it did not */
    struct map open_by_dispatcher; /* to `open` */
    uint64_t unflushed_from;       /* records from then on may never have come; or 0 */
    bool is_unrecorded;            /* the keywords left out the starts, so it has no waits */
};

/* awaits.c */
uint32_t awaits_kind(struct chains *chains, struct wait_kind key, uint64_t ticks);
void awaits_add(struct chains *chains, uint32_t key, uint64_t from_ticks, uint64_t to_ticks);
/* Notes the waits that are left out, and the `partial` ones that may lack callers. */
bool awaits_note(struct chains *chains, uint64_t partial);

/* task_waits.c. Each is told of an event at `ticks`, once the task is known. */
void task_waits_created(struct process_history *process, struct traced_task *task, uint32_t stack,
                        uint64_t ticks);
/* `task` is NULL if the waiter is no task. */
void task_waits_began(struct process_history *process, struct traced_task *task,
                      struct suspension suspension);
void task_waits_left(struct process_history *process, struct traced_task *task, uint64_t ticks);
/* The task that `task` awaits turns out to be a method. */
void task_waits_for_callee(struct process_history *process, struct traced_task *task,
                           uint32_t callee);
bool task_waits_resumed(struct chains *chains, const struct thread_history *thread,
                        struct traced_task *task, struct waking waking, uint64_t ticks);

/* record_waits.c. `key` is NONE where a wait starts. */
bool record_waits_mark(struct chains *chains, const struct thread_history *thread,
                       uint64_t dispatcher, uint64_t ticks, uint32_t key);
/* Pairs old marks if there are many, so that memory stays flat. */
bool record_waits_trim(struct chains *chains, struct process_history *process);
/* A sample at `ticks` shows async code for which its thread has no record. */
void record_waits_missed(struct chains *chains, const struct thread_history *thread,
                         uint64_t ticks);
bool record_waits_finish(struct chains *chains, struct process_history *process, bool from_startup);

#endif
