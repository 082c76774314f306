/* A trace spelt out in file order: a line for each block, definition, event, loss and problem. */
#ifndef SIMULATOR_DUMP_DUMP_H
#define SIMULATOR_DUMP_DUMP_H

#include "spec/base/input.h"
#include "spec/base/output.h"

/* Streams to `output`, whose error takes any failure. Damage is no failure: it gets a line, and
 * sets `*damaged`. */
bool dump_trace(struct input *trace, bool json, struct output *output, bool *damaged);

#endif
