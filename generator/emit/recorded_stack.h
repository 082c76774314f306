/* EventPipe's view of a thread's true stack.
 *
 * Version 6 holds every frame. Version 4 holds the managed ones without the interop stubs, and of
 * each run of native frames between two managed ones, only the leaf-most. */
#ifndef GENERATOR_EMIT_RECORDED_STACK_H
#define GENERATOR_EMIT_RECORDED_STACK_H

#include "generator/machine/state.h"

struct recorded_stack {
    ARRAY(uint32_t) frames; /* indexes into the true stack, leaf first */
    bool capped;            /* frames are missing at the root */
};

bool record_stack(const struct machine *machine, const struct thread *thread,
                  struct recorded_stack *stack);

/* Whether the sampler writes an event for a thread that has a stack. */
bool is_sampled(const struct machine *machine, const struct thread *thread);

enum sample_state true_state(const struct thread *thread);
enum sample_state recorded_state(const struct machine *machine, const struct thread *thread);

#endif
