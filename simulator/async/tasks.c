/* Follows the TPL events of .NET 10 and earlier. They come in time order with the samples, so a
 * sample's chain is read off the wait edges at once. A loss is told only before the thread's next
 * event, so its samples wait for that event before they are tallied.
 *
 * The events are those of TplEventSource.cs in dotnet/runtime. The captures async-net8 and
 * async-net10 in tests/data/captured show their order. */
#include "simulator/async/task_event.h"

static struct traced_task *task_of(const struct chains *chains,
                                   const struct process_history *process, uint32_t id) {
    uint32_t index = map_get(&process->tasks, id);
    return index == NONE ? NULL : &chains->tasks.items[index];
}

static struct traced_task *find_task(const struct telling *telling, uint32_t id) {
    return task_of(telling->chains, telling->process, id);
}

/* Earlier pointers to tasks do not survive this. */
static struct traced_task *know_task(const struct telling *telling, uint32_t id) {
    struct chains *chains = telling->chains;
    uint32_t index = map_get(&telling->process->tasks, id);
    if (index != NONE)
        return &chains->tasks.items[index];
    struct traced_task fresh = {.waiter_stack = NONE, .own_stack = NONE, .suspension.stack = NONE};
    index = chains->free_task;
    if (index != NONE)
        chains->free_task = chains->tasks.items[index].next_free;
    else if (state_hold(chains, MAP_ENTRY_BYTES) && HELD_APPEND(chains, &chains->tasks, fresh))
        index = chains->tasks.count - 1;
    if (index == NONE || !map_put(&telling->process->tasks, id, index, chains->error))
        return NULL;
    chains->tasks.items[index] = fresh;
    return &chains->tasks.items[index];
}

/* A task that has ended is kept while it is on a thread's stack, and so are its waiters. Those
 * may have run and ended by the time it returns from resuming them, and are its callers still. */
static void retire_if_done(const struct telling *telling, struct traced_task *task, uint32_t id) {
    while (task && task->ended && !task->runs && !task->callees) {
        task->next_free = telling->chains->free_task;
        telling->chains->free_task = (uint32_t)(task - telling->chains->tasks.items);
        map_remove(&telling->process->tasks, id);
        id = task->waiter;
        task = id ? find_task(telling, id) : NULL;
        if (task)
            task->callees--;
    }
}

static void end_task(const struct telling *telling, uint32_t id) {
    struct thread_history *thread = telling->thread;
    struct traced_task *task = find_task(telling, id);
    if (!task)
        return;
    task->ended = true;
    if (thread->running.count && ARRAY_LAST(&thread->running) == id) {
        ARRAY_LAST(&thread->active).activation.flags |= ACTIVATION_FINISHED;
        timeline_changed(thread, thread->active.count - 1);
    }
    retire_if_done(telling, task, id);
}

/* Of several waiters the first is followed, as the .NET 11 runtime does. */
static bool begin_wait(const struct telling *telling, uint32_t waiter, struct suspension wait) {
    struct traced_task *task = know_task(telling, wait.awaited);
    bool is_first = task && !task->has_waiter;
    if (is_first) {
        task->has_waiter = true;
        task->waiter = waiter;
        task->waiter_stack = wait.stack;
        wait.kind = task->is_method && waiter ? SUSPENSION_FOR_CALLEE : wait.kind;
    }
    if (task && waiter)
        task = know_task(telling, waiter);
    if (task && waiter) {
        task->own_stack = wait.stack;
        task->callees += is_first;
        task->is_method = true;
    }
    task_waits_began(telling->process, waiter ? task : NULL, wait);
    return task != NULL;
}

static void end_wait(const struct telling *telling, uint32_t id) {
    if (telling->thread->blocked_on == id)
        telling->thread->blocked_on = 0; /* It may have timed out. */
    else
        end_task(telling, id);
}

/* The task that the thread's innermost work runs, or NULL. It is not retired while it runs. */
static struct traced_task *running_task(const struct telling *telling) {
    const struct thread_history *thread = telling->thread;
    uint32_t index = thread->works.count ? ARRAY_LAST(&thread->works).runs : NONE;
    return index == NONE ? NULL : &telling->chains->tasks.items[index];
}

static void mark_notifying(struct thread_history *thread, bool notifies) {
    if (!thread->works.count || ARRAY_LAST(&thread->works).runs == NONE)
        return;
    uint32_t *flags = &ARRAY_LAST(&thread->active).activation.flags;
    if (*flags & ACTIVATION_FINISHED)
        return;
    *flags = notifies ? *flags | ACTIVATION_NOTIFYING : *flags & ~(uint32_t)ACTIVATION_NOTIFYING;
    timeline_changed(thread, thread->active.count - 1);
}

static bool begin_work(const struct telling *telling, uint32_t id, bool runs, uint64_t offset) {
    struct thread_history *thread = telling->thread;
    struct work work = {id, NONE};
    telling->process->has_work_events = true;
    if (!runs)
        mark_notifying(thread, true);
    if (!HELD_APPEND(telling->chains, &thread->works, work))
        return false;
    if (!runs) {
        end_task(telling, id);
        return true;
    }
    struct traced_task *task = know_task(telling, id);
    if (!task)
        return false;
    task->runs++;
    ARRAY_LAST(&thread->works).runs = (uint32_t)(task - telling->chains->tasks.items);
    struct activation activation = {.family = FAMILY_TPL,
                                    .flags = task->is_delegate ? ACTIVATION_DELEGATE : 0,
                                    .chain = NONE,
                                    .tag = task->tag,
                                    .epoch = NONE};
    return HELD_APPEND(telling->chains, &thread->running, id) &&
           timeline_push(telling->chains, thread, activation, offset);
}

static void end_work(const struct telling *telling) {
    struct thread_history *thread = telling->thread;
    if (!thread->works.count)
        return; /* It began before the trace did, or before a loss. */
    struct traced_task *task = running_task(telling);
    struct work work = thread->works.items[--thread->works.count];
    if (!task) {
        mark_notifying(thread, false);
        return;
    }
    task->runs--;
    thread->running.count--;
    timeline_pop(thread);
    retire_if_done(telling, task, work.task);
}

static uint32_t id_in(const struct task_event *told, uint32_t field) {
    return (uint32_t)told->values[field].number;
}

static bool on_delegate(const struct telling *telling, const struct task_event *told) {
    struct traced_task *task = know_task(telling, id_in(told, TASK_ID));
    if (task)
        task->is_delegate = true;
    return task != NULL;
}

void tasks_read_name(struct task_event *told, const uint8_t *name, size_t size) {
    static const char prefix[] = "A\0s\0y\0n\0c\0:"; /* in UTF-16 */
    told->tag = state_machine_tag(name, size, 2);
    told->is_method = size >= sizeof prefix && memcmp(name, prefix, sizeof prefix) == 0;
}

static bool on_operation_begin(const struct telling *telling, const struct task_event *told) {
    struct traced_task *task = know_task(telling, id_in(told, OPERATION_BEGIN_TASK));
    if (!task)
        return false;
    task->begun = true;
    task->tag = told->tag;
    if (told->is_method) {
        task->is_method = true;
        telling->thread->just_created = id_in(told, OPERATION_BEGIN_TASK);
        task_waits_created(telling->process, task, told->stack, told->ticks);
    }
    return true;
}

static bool on_wait_begin(const struct telling *telling, const struct task_event *told) {
    struct suspension wait = {SUSPENSION_FOR_TASK, id_in(told, WAIT_TASK), told->stack,
                              told->ticks};
    if (told->values[WAIT_BEHAVIOR].number == WAIT_AWAITS)
        return begin_wait(telling, id_in(told, WAIT_WAITER), wait);
    telling->thread->blocked_on = id_in(told, WAIT_TASK);
    return true;
}

static bool on_wait_end(const struct telling *telling, const struct task_event *told) {
    end_wait(telling, id_in(told, TASK_ID));
    telling->thread->waking = (struct waking){id_in(told, TASK_ID), told->ticks};
    return true;
}

/* NULL unless the thread's innermost work runs a state machine that has not ended. */
static struct traced_task *running_method(const struct telling *telling) {
    struct traced_task *task = running_task(telling);
    return task && !task->is_delegate && !task->ended ? task : NULL;
}

/* A task that has ended writes this event too, for each waiter that it queues. */
static bool on_yield(const struct telling *telling, const struct task_event *told) {
    struct traced_task *task =
        told->just_created ? find_task(telling, told->just_created) : running_method(telling);
    struct suspension wait = {SUSPENSION_YIELD, id_in(told, TASK_ID), told->stack, told->ticks};
    if (task)
        task_waits_began(telling->process, task, wait);
    return true;
}

static bool on_yield_end(const struct telling *telling, const struct task_event *told) {
    telling->thread->waking = (struct waking){id_in(told, 0), told->ticks};
    return true;
}

static bool on_operation_end(const struct telling *telling, const struct task_event *told) {
    end_task(telling, id_in(told, OPERATION_END_TASK));
    return true;
}

static bool on_work_begin(const struct telling *telling, const struct task_event *told) {
    uint32_t id = id_in(told, WORK_BEGIN_TASK);
    if (!begin_work(telling, id, told->values[WORK_BEGIN_KIND].number == WORK_RUNNING,
                    told->offset))
        return false;
    struct traced_task *task = running_method(telling);
    if (!task)
        return true;
    struct traced_task *waiter = task->is_method ? NULL : find_task(telling, task->waiter);
    if (waiter)
        task_waits_for_callee(telling->process, waiter, id);
    task->is_method = true;
    return task_waits_resumed(telling->chains, telling->thread, task, told->waking, told->ticks);
}

static bool on_work_end(const struct telling *telling, const struct task_event *told) {
    struct traced_task *task = running_method(telling);
    if (task && task->runs == 1) /* or another thread has resumed it already */
        task_waits_left(telling->process, task, told->ticks);
    end_work(telling);
    return true;
}

typedef bool task_event_taker(const struct telling *telling, const struct task_event *told);

/* The provider's other events change no edge, no activation and no wait. */
static task_event_taker *const takers[EVENT_KIND_COUNT] = {
    [EVENT_TASK_SCHEDULED] = on_delegate,     [EVENT_TASK_STARTED] = on_delegate,
    [EVENT_WAIT_BEGIN] = on_wait_begin,       [EVENT_WAIT_END] = on_wait_end,
    [EVENT_OPERATION_END] = on_operation_end, [EVENT_WORK_BEGIN] = on_work_begin,
    [EVENT_WORK_END] = on_work_end,           [EVENT_OPERATION_BEGIN] = on_operation_begin,
    [EVENT_AWAIT_SCHEDULED] = on_yield,       [EVENT_CONTINUATION_STARTED] = on_yield_end,
};

static struct telling telling_of(struct chains *chains, struct thread_history *thread) {
    return (struct telling){chains, chains->processes.items[thread->process], thread};
}

static void forget_work(const struct telling *telling) {
    while (telling->thread->works.count)
        end_work(telling);
}

bool tasks_begin_telling(struct telling *telling, struct chains *chains,
                         struct thread_history *thread) {
    *telling = telling_of(chains, thread);
    if (telling->process->has_carriers)
        return true;
    thread->writes_tasks = telling->process->has_task_events = true;
    chains->edge_changes++;
    return !thread->runs.count || timeline_advance(chains, thread, UINT64_MAX, true);
}

bool tasks_take(const struct telling *telling, enum event_kind kind, struct task_event *told) {
    struct thread_history *thread = telling->thread;
    told->just_created = thread->just_created;
    told->waking = thread->waking;
    thread->just_created = thread->waking.awaited = 0;
    return !takers[kind] || takers[kind](telling, told);
}

static bool skip_damaged(const struct telling *telling, const struct trace_event *event,
                         const char *field) {
    struct chains *chains = telling->chains;
    telling->thread->just_created = telling->thread->waking.awaited = 0;
    forget_work(telling);
    struct loss loss = {event->ticks, event->ticks};
    if (!HELD_APPEND(chains, &telling->process->losses, loss))
        return false;
    struct diagnostic diagnostic = {"async-bad-record", .offset = event->offset, .damage = true};
    return profile_diagnose(chains->profile, diagnostic, chains->error,
                            "a %s event ends before its %s; the thread's samples get no "
                            "callers until its next resume",
                            event_types[event->kind].name, field);
}

bool tasks_event(struct chains *chains, const struct trace_event *event, uint32_t stack) {
    struct thread_history *thread = state_thread(chains, event->process, event->thread);
    struct telling telling;
    if (!thread || !tasks_begin_telling(&telling, chains, thread))
        return false;
    if (telling.process->has_carriers)
        return true;
    struct cursor payload = event->payload;
    struct field_value values[MOST_FIELDS];
    if (!payload_decode(&payload, &event_types[event->kind].layout, event->version,
                        chains->header.pointer_size, values))
        return skip_damaged(&telling, event, payload.bad_field);
    struct task_event told = {event->ticks, event->offset, values, .stack = stack};
    if (event->kind == EVENT_OPERATION_BEGIN)
        tasks_read_name(&told, values[OPERATION_BEGIN_NAME].bytes,
                        values[OPERATION_BEGIN_NAME].size);
    return tasks_take(&telling, event->kind, &told);
}

bool tasks_loss(struct chains *chains, struct thread_history *thread, uint64_t after_ticks) {
    struct telling telling = telling_of(chains, thread);
    if (!timeline_advance(chains, thread, add_saturating(after_ticks, 1), true) ||
        !timeline_advance(chains, thread, UINT64_MAX, false))
        return false;
    forget_work(&telling);
    thread->just_created = thread->waking.awaited = 0;
    struct diagnostic diagnostic = {"async-events-lost", .offset = UINT64_MAX};
    return profile_diagnose(
        chains->profile, diagnostic, chains->error,
        "thread %" PRIu64 " lost events: its samples get no callers until its "
        "next resume, and chains may lack their outer callers; give the session a larger buffer",
        thread->id);
}

bool tasks_abandon(struct chains *chains, uint64_t process) {
    for (uint32_t i = 0; i < chains->threads.count; i++) {
        struct telling telling = telling_of(chains, chains->threads.items[i]);
        if (telling.process->id != process || !telling.thread->writes_tasks)
            continue;
        if (!timeline_advance(chains, telling.thread, UINT64_MAX, true))
            return false;
        forget_work(&telling);
        telling.thread->writes_tasks = false;
        telling.process->waits.unpaired = 0; /* the records tell of those that are open */
    }
    return true;
}

uint32_t tasks_chain(struct chains *chains, const struct process_history *process,
                     struct traced_task *task, uint32_t stack, uint64_t most, uint32_t *flags) {
    chains->words.count = 0;
    chains->visits++;
    if (!HELD_APPEND(chains, &chains->words, NONE) || !HELD_APPEND(chains, &chains->words, stack))
        return NONE;
    /* Tasks that wait for each other make a cycle. */
    while (task && task->has_waiter && task->visit != chains->visits) {
        if (chains->words.count > most) {
            *flags |= ACTIVATION_CAPPED;
            break;
        }
        task->visit = chains->visits;
        if (!HELD_APPEND(chains, &chains->words, task->waiter_stack))
            return NONE;
        task = task->waiter ? task_of(chains, process, task->waiter) : NULL;
    }
    if (!task)
        *flags |= ACTIVATION_POOLED_END;
    else if (!task->begun)
        *flags |= ACTIVATION_OLD_END;
    return state_intern(chains, &chains->chains, chains->words.items,
                        chains->words.count * sizeof(uint64_t));
}

static bool read_chain(const struct telling *telling, uint32_t index) {
    struct chains *chains = telling->chains;
    struct activation *activation = &telling->thread->active.items[index].activation;
    struct traced_task *task = find_task(telling, telling->thread->running.items[index]);
    if (!task)
        return false;
    activation->flags &= ~(uint32_t)(ACTIVATION_POOLED_END | ACTIVATION_OLD_END);
    activation->chain = tasks_chain(chains, telling->process, task, task->own_stack,
                                    bounds_limit(chains->bounds, LIMIT_DEPTH), &activation->flags);
    return activation->chain != NONE;
}

uint32_t tasks_situation(struct chains *chains, struct thread_history *thread) {
    struct telling telling = telling_of(chains, thread);
    if (!thread->running.count)
        return NONE;
    if (thread->edges_seen != chains->edge_changes)
        timeline_changed(thread, thread->running.count - 1);
    thread->edges_seen = chains->edge_changes;
    for (uint32_t i = thread->settled; i < thread->running.count; i++)
        if (!read_chain(&telling, i))
            return NONE;
    return timeline_situation(chains, thread);
}
