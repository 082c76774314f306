/* Profilers that are wrong on purpose, to show that the catalogue catches them.
 *
 *     tracesmith test --with 'FLAW=ignores-unloads build/wrong-consumer replay {trace} --format
 * json'
 *
 * Each is the real replay with one flaw: in how it reads events, or in how it sums up what it read.
 * A flaw sees only the trace, and never a scenario or a golden. With no FLAW there is none. */
#ifndef TESTS_TOOLS_WRONG_CONSUMERS_FLAWS_H
#define TESTS_TOOLS_WRONG_CONSUMERS_FLAWS_H

#include "simulator/nettrace/ordered.h"
#include "simulator/replay.h"

/* The replay calls this in place of read_in_order. */
bool misread_in_order(struct input *input, const struct event_sink *sink, struct trace_facts *facts,
                      struct error *error);

/* The replay's own replay_trace, renamed so that a flawed one can take its place. */
struct profile *replay_misread_trace(struct input *trace, const struct side_input *side_inputs,
                                     uint32_t side_input_count, struct error *error);

const char *chosen_flaw(void);
bool is_flaw_of_reading(const char *name);

#endif
