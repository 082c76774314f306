/* What is due when. At one instant, timers come first in the order they were set, and then threads
 * in thread order. */
#include "generator/machine/engine.h"

/* About 146 years: it leaves room to add the uptime and an interval. */
#define LATEST_TIME (UINT64_C(1) << 62)
#define AFTER_TIMERS (UINT64_C(1) << 63)

static bool is_sooner(const struct alarm *a, const struct alarm *b) {
    /* Without a branch, which could not be predicted. */
    return a->time < b->time + (a->order < b->order);
}

static inline void set_alarm(struct machine *machine, struct alarm alarm) {
    struct engine *engine = machine->engine;
    if (!ARRAY_APPEND(&engine->alarms, alarm, machine->error))
        return;
    struct alarm *alarms = engine->alarms.items;
    uint32_t index = engine->alarms.count - 1;
    for (; index && is_sooner(&alarm, &alarms[(index - 1) / 2]); index = (index - 1) / 2)
        alarms[index] = alarms[(index - 1) / 2];
    alarms[index] = alarm;
}

struct alarm take_alarm(struct engine *engine) {
    struct alarm *alarms = engine->alarms.items;
    uint32_t count = --engine->alarms.count, index = 0;
    struct alarm soonest = alarms[0], moved = alarms[count];
    for (uint32_t child = 1; child < count; index = child, child = 2 * child + 1) {
        child += child + 1 < count && is_sooner(&alarms[child + 1], &alarms[child]);
        if (!is_sooner(&alarms[child], &moved))
            break;
        alarms[index] = alarms[child];
    }
    alarms[index] = moved;
    return soonest;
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

uint64_t time_after(struct machine *machine, uint64_t duration) {
    uint64_t time = add_saturating(machine->now, duration);
    if (time > LATEST_TIME)
        fail_at(machine->error, FAILURE_SCENARIO, machine->engine->place,
                "the run would last more than 146 years");
    return min_u64(time, LATEST_TIME);
}
