/* What is due when. At one instant, timers come first in the order they were set, and then threads
 * in thread order. */
#include "generator/machine/engine.h"

#define AFTER_TIMERS (UINT64_C(1) << 63)

static bool is_sooner(const struct alarm *a, const struct alarm *b) {
    /* Without a branch, which could not be predicted. */
    return a->time < b->time + (a->order < b->order);
}

/* Puts the alarm in the hole at `index`, or above it. */
static inline void sift_up(struct alarm *alarms, size_t index, struct alarm alarm) {
    for (; index && is_sooner(&alarm, &alarms[(index - 1) / 2]); index = (index - 1) / 2)
        alarms[index] = alarms[(index - 1) / 2];
    alarms[index] = alarm;
}

/* A new alarm nearly always belongs near the bottom, so the hole goes all the way down first. */
static ALWAYS_INLINE void replace_first(struct engine *engine, struct alarm alarm) {
    struct alarm *alarms = engine->alarms.items;
    size_t count = engine->alarms.count, hole = 0, child = 1;
    for (; child + 1 < count; hole = child, child = 2 * child + 1) {
        child += is_sooner(&alarms[child + 1], &alarms[child]);
        alarms[hole] = alarms[child];
    }
    if (child < count) {
        alarms[hole] = alarms[child];
        hole = child;
    }
    sift_up(alarms, hole, alarm);
    engine->first_alarm_is_spent = false;
}

static void add_alarm(struct machine *machine, const struct alarm *alarm) {
    struct engine *engine = machine->engine;
    if (ARRAY_APPEND(&engine->alarms, *alarm, machine->error))
        sift_up(engine->alarms.items, engine->alarms.count - 1, *alarm);
}

static ALWAYS_INLINE void set_alarm(struct machine *machine, struct alarm alarm) {
    if (machine->engine->first_alarm_is_spent) {
        replace_first(machine->engine, alarm);
    } else {
        struct alarm copy = alarm; /* so that the other case can keep it in registers */
        add_alarm(machine, &copy);
    }
}

void ring_alarms(struct machine *machine) {
    struct engine *engine = machine->engine;
    do {
        const struct alarm *alarm = engine->alarms.items;
        engine->first_alarm_is_spent = true;
        if (alarm->delay)
            queue_work(machine, alarm->thread->process, (struct work_item){.delay = alarm->delay});
        else
            thread_run(machine, alarm->thread);
        if (engine->first_alarm_is_spent)
            replace_first(engine, engine->alarms.items[--engine->alarms.count]);
    } while (engine->alarms.count && engine->alarms.items[0].time == machine->now &&
             !failed(machine->error));
}

void wake_at(struct machine *machine, struct thread *thread, uint64_t time) {
    set_alarm(machine, (struct alarm){time, AFTER_TIMERS + thread->number, thread, NULL});
}

void wake_last(struct machine *machine, struct thread *thread) {
    set_alarm(machine,
              (struct alarm){machine->now, AFTER_TIMERS + machine->thread_count + thread->number,
                             thread, NULL});
}

void set_timer(struct machine *machine, struct process *process, struct task *delay,
               uint64_t time) {
    set_alarm(machine, (struct alarm){time, machine->engine->timers_set++, process->timer, delay});
}
