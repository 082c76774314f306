/* The sample profiler: one event for each thread that has a stack, written by the sampler thread.
 */
#include "generator/emit/event_sinks.h"

static void on_samples(void *context, const struct machine *machine,
                       const struct happening *round) {
    (void)machine;
    session_write_samples(context, round->sampled, (uint32_t)round->count, round->ticks);
}

bool sample_events_add(struct machine *machine, struct session *session) {
    static const struct sink_type type = {.on[HAPPENED_SAMPLES] = on_samples};
    return machine_add_sink(machine, &type, session);
}
