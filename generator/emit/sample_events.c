/* The sample profiler: one event for each thread that has a stack, written by the sampler thread.
 */
#include "generator/emit/event_sinks.h"
#include "generator/emit/recorded_stack.h"

struct sampled_thread {
    uint64_t stack_version;
    uint8_t payload[4]; /* all zero if the thread is not sampled */
};

struct sample_events {
    struct session *session;
    struct session_event event;
    struct sampled_thread threads[];
};

static void on_sample(void *context, const struct machine *machine,
                      const struct happening *happening) {
    struct sample_events *sink = context;
    const struct thread *thread = happening->thread;
    struct sampled_thread *known = &sink->threads[thread->number];
    if (known->stack_version != happening->stack_version) {
        bool managed = recorded_state(machine, thread) == STATE_MANAGED;
        known->stack_version = happening->stack_version;
        known->payload[0] = !is_sampled(machine, thread) ? 0
                            : managed                    ? SAMPLE_MANAGED
                                                         : SAMPLE_EXTERNAL;
    }
    sink->event.thread = thread;
    sink->event.writer = thread->process->sampler;
    sink->event.ticks = happening->ticks;
    if (known->payload[0])
        session_write_bytes(sink->session, &sink->event, known->payload, sizeof known->payload);
}

bool sample_events_add(struct machine *machine, struct session *session) {
    static const struct sink_type type = {.on[HAPPENED_SAMPLE] = on_sample, .destroy = free};
    struct sample_events *sink = machine_add_new_sink(
        machine, &type, sizeof *sink + machine->thread_count * sizeof *sink->threads);
    if (!sink)
        return false;
    sink->session = session;
    sink->event = (struct session_event){
        .kind = EVENT_SAMPLE, .group = GROUP_SAMPLES, .stack = STACK_OF_THREAD};
    return true;
}
