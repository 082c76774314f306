/* Joins a file of walks to the samples of a trace. Both are in time order, so only the walks of
 * one instant are held in memory, with the names of the code. docs/mixed-stacks.md gives the
 * format. */
#ifndef SIMULATOR_MIXED_WALKS_H
#define SIMULATOR_MIXED_WALKS_H

#include "simulator/nettrace/event.h"
#include "spec/base/input.h"
#include "spec/profile/profile.h"

struct walks;

/* Reads the header line, and fails if there is none. `name` is for diagnostics. */
struct walks *walks_open(struct input *input, const char *name, uint32_t pointer_size,
                         struct profile *profile, struct error *error);
void walks_close(struct walks *walks);

/* Replaces the sample's stack with the merged one, if the file has it. A gap is address 0. */
bool walks_merge_sample(struct walks *walks, struct trace_event *sample, bool *cut,
                        struct error *error);

/* The named code at an address of the sample last merged, if that was at `ticks`; or NONE. */
uint32_t walks_find(const struct walks *walks, uint64_t address, uint64_t ticks);
const struct frame *walks_frame(const struct walks *walks, uint32_t code);

/* Reads the rest, so that damage there is reported too. */
bool walks_finish(struct walks *walks, struct error *error);

#endif
