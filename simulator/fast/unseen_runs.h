/* A run of a dispatcher is its records from a resume to the close. In a busy program it lasts a
 * microsecond, so nearly all runs fall between two samples. Those change nothing on the timeline:
 * each only ends one wait and starts the next. */
#ifndef SIMULATOR_FAST_UNSEEN_RUNS_H
#define SIMULATOR_FAST_UNSEEN_RUNS_H

#include "simulator/async/chains.h"

struct unseen_runs;

/* From now on the chains take such runs whole. Free the result after their last event. */
struct unseen_runs *unseen_runs_attach(struct chains *chains, struct error *error);

#endif
