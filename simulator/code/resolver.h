/* From addresses and times to frames, in two steps, because most code is named only at the end.
 *
 * While the trace streams by, a stack becomes a handle: an interned list in which each address is
 * the body that holds it now or, failing that, a site to be looked up later. An address keeps its
 * site for as long as no event touches it, so handles follow distinct stacks and not events. After
 * resolver_seal, handles become stacks of the profile. The trace's own method events win, then its
 * Universal symbols, then the side files. */
#ifndef SIMULATOR_CODE_RESOLVER_H
#define SIMULATOR_CODE_RESOLVER_H

#include "simulator/async/chains.h"
#include "simulator/nettrace/series.h"
#include "simulator/side/side_files.h"

struct resolver;

/* `side_files` may be NULL. It and the profile must outlive the resolver. */
struct resolver *resolver_create(const struct trace_header *header, struct side_files *side_files,
                                 struct profile *profile, struct error *error);
void resolver_destroy(struct resolver *resolver);

/* Events about code, and stacks, come in time order. */
bool resolver_takes(enum event_kind kind);
bool resolver_event(struct resolver *resolver, const struct trace_event *event,
                    const struct field_value *values, struct error *error);

/* The handle of an event's stack; NONE on failure. */
uint32_t resolver_handle(struct resolver *resolver, const struct trace_event *event,
                         struct error *error);

/* The same for each row of a series. */
bool resolver_handles(struct resolver *resolver, const struct event_series *series,
                      uint32_t handles[LONGEST_SERIES], struct error *error);

/* Stack indexes start again from 0. */
void resolver_forget_stacks(struct resolver *resolver);

/* Ends the first step, shows the side files what the trace names, and gives the look-ups. Naming a
 * frame adds it to the profile, with a diagnostic if its evidence may mislead. */
bool resolver_seal(struct resolver *resolver, struct code_names *names, struct error *error);

#endif
