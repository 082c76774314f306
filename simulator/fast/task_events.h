/* Hands a thread's task events to the chains, without decoding each by its table. */
#ifndef SIMULATOR_FAST_TASK_EVENTS_H
#define SIMULATOR_FAST_TASK_EVENTS_H

#include "simulator/fast/handles.h"
#include "simulator/fast/turns.h"
#include "simulator/replay_state.h"

struct quick_tasks;

/* The replay has its chains. Free the result after its last use. */
struct quick_tasks *quick_tasks_create(struct replay *replay, struct error *error);

/* Takes a series of TASK_EVENTS. */
bool quick_tasks_add(struct quick_tasks *quick, const struct event_series *series,
                     struct error *error);

/* Takes several, in their turns. */
bool quick_tasks_add_turns(struct quick_tasks *quick, const struct turns *turns,
                           struct error *error);

#endif
