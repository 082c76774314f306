/* A trace's events in time order; those of one instant in file order.
 *
 * The runtime writes one thread's events after another's. Events that are wanted are copied and
 * held until a sorted row or a sequence point shows that nothing older can follow, so memory
 * follows the stretch between two such marks, and not the length of the trace. */
#ifndef SIMULATOR_NETTRACE_ORDERED_H
#define SIMULATOR_NETTRACE_ORDERED_H

#include "simulator/nettrace/raw.h"

/* Each function returns false when it has recorded a failure. Only `series` may be NULL. */
struct event_sink {
    void *context;
    const bool *wanted; /* by event kind; NULL for all */
    bool (*header)(void *context, const struct trace_header *header, struct error *error);
    bool (*event)(void *context, const struct trace_event *event, struct error *error);
    bool (*loss)(void *context, const struct trace_loss *loss, struct error *error);
    void (*stacks_forgotten)(void *context); /* stack indexes start again from 0 */
    bool (*problem)(void *context, const struct diagnostic *problem, struct error *error);
    /* In place of `event`: as much of a series as no other event comes between. */
    bool (*series)(void *context, const struct event_series *series, struct error *error);
};

/* As raw_read. */
bool read_in_order(struct input *input, const struct event_sink *sink, struct trace_facts *facts,
                   struct error *error);

#endif
