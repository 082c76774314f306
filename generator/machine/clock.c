#include "generator/machine/clock.h"

/* A monotonic clock is never at zero: here the computer has been up for 1000 seconds. */
#define UPTIME UINT64_C(1000000000000)

enum { MOST_ROOM = 10000 };

struct clock clock_start(uint64_t ticks_per_second, uint64_t interval) {
    struct clock clock = {.nanoseconds_per_tick = 1000000000 / ticks_per_second};
    clock.room = min_u64(interval / clock.nanoseconds_per_tick / 4, MOST_ROOM);
    return clock;
}

uint64_t clock_ticks(const struct clock *clock, uint64_t time) {
    uint64_t ticks = add_saturating(UPTIME, time);
    return clock->nanoseconds_per_tick == 1 ? ticks : ticks / clock->nanoseconds_per_tick;
}

void clock_move(struct clock *clock, uint64_t now, uint64_t next_sample) {
    uint64_t due = clock_ticks(clock, next_sample);
    clock->earliest = min_u64(clock_ticks(clock, now), due - clock->room);
    clock->latest = due - 1;
}

uint64_t clock_stamp(struct clock *clock) {
    clock->last = min_u64(max_u64(clock->last + 1, clock->earliest), clock->latest);
    return clock->last;
}

uint64_t clock_stamp_sample(struct clock *clock, uint64_t time) {
    clock->last = clock_ticks(clock, time);
    return clock->last;
}
