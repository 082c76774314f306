/* What nettrace/ordered.h does, for series. */
#ifndef SIMULATOR_FAST_ORDERED_H
#define SIMULATOR_FAST_ORDERED_H

#include "simulator/fast/turns.h"
#include "simulator/nettrace/ordered.h"

struct series_sink {
    const struct event_sink *rest; /* for all but events; for those too if `series` is NULL */
    void *context;
    /* As much of a series as no other event comes between. */
    bool (*series)(void *context, const struct event_series *series, struct error *error);
    /* Comes only after some series of TASK_EVENTS has. */
    bool (*turns)(void *context, const struct turns *turns, struct error *error);
};

bool read_series_in_order(struct input *input, struct series_sink sink, struct trace_facts *facts,
                          struct error *error);

#endif
