/* The task events of threads that run side by side take turns almost row by row. Their series are
 * merged in one go, so that a turn costs a byte and not a series of its own. */
#ifndef SIMULATOR_FAST_TURNS_H
#define SIMULATOR_FAST_TURNS_H

#include "simulator/fast/series.h"

enum { MOST_MERGED = 8 };

struct turns {
    struct event_series series[MOST_MERGED]; /* of TASK_EVENTS */
    uint32_t series_count;
    uint8_t order[MOST_MERGED * LONGEST_SERIES]; /* for each row in time order, its series */
    uint32_t count;                              /* of rows */
};

/* Fills in the order of the rows up to `ticks`, and cuts each series to those, which may be none.
 * It stops with the last row of any series, since what follows that is not known. */
void turns_merge(struct turns *turns, uint64_t ticks);

#endif
