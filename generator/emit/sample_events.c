/* The sample profiler: one event for each thread that has a stack, written by the sampler thread.
 */
#include "generator/emit/event_sinks.h"
#include "generator/emit/recorded_stack.h"

static void on_sample(void *context, const struct machine *machine,
                      const struct happening *happening) {
    const struct thread *thread = happening->thread;
    if (!is_sampled(machine, thread))
        return;
    const uint8_t payload[4] = {recorded_state(machine, thread) == STATE_MANAGED ? SAMPLE_MANAGED
                                                                                 : SAMPLE_EXTERNAL};
    struct session_event event = {.kind = EVENT_SAMPLE,
                                  .group = GROUP_SAMPLES,
                                  .thread = thread,
                                  .writer = thread->process->sampler,
                                  .ticks = happening->ticks,
                                  .stack = STACK_OF_THREAD};
    session_write_bytes(context, &event, payload, sizeof payload);
}

bool sample_events_add(struct machine *machine, struct session *session) {
    static const struct sink_type type = {.on[HAPPENED_SAMPLE] = on_sample};
    return machine_add_sink(machine, &type, session);
}
