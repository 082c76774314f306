/* Timestamps for what takes no time.
 *
 * Samples bear exactly the time they were due. Whatever else happens at an instant gets increasing
 * timestamps that stay between the samples on either side: just before a sample, they start a
 * little early to leave room. They tie only if that room runs out. */
#ifndef GENERATOR_MACHINE_CLOCK_H
#define GENERATOR_MACHINE_CLOCK_H

#include "spec/base/basics.h"

struct clock {
    uint64_t nanoseconds_per_tick;
    uint64_t room;             /* in ticks */
    uint64_t earliest, latest; /* the stamps that this instant may take */
    uint64_t last;
};

struct clock clock_start(uint64_t ticks_per_second, uint64_t interval);

/* Moves to an instant. The next sample is due then or later. */
void clock_move(struct clock *clock, uint64_t now, uint64_t next_sample);

uint64_t clock_stamp(struct clock *clock);
uint64_t clock_stamp_sample(struct clock *clock, uint64_t time);

/* The tick count at a time of the scenario. */
uint64_t clock_ticks(const struct clock *clock, uint64_t time);

#endif
