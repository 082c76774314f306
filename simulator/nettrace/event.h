/* What the reader delivers, the same for every version of the container. */
#ifndef SIMULATOR_NETTRACE_EVENT_H
#define SIMULATOR_NETTRACE_EVENT_H

#include "spec/wire/events.h"
#include "spec/wire/nettrace.h"

struct trace_header {
    uint32_t version;
    uint64_t start_ticks, ticks_per_second;
    uint32_t pointer_size;
    uint64_t process; /* 0 if not stated */
    uint64_t interval_ns;
};

/* Whether the runtime may have cut a stack of so many bytes short. */
static inline bool fills_frame_cap(const struct trace_header *header, size_t stack_size) {
    return stack_size == (size_t)RUNTIME_FRAME_CAP * header->pointer_size;
}

/* Its pointers are valid only while the event is being delivered. */
struct trace_event {
    enum event_kind kind;
    uint32_t version;
    uint64_t offset; /* of its row in the file */
    uint64_t ticks;
    uint64_t process, thread; /* operating system ids */
    uint64_t capture_thread;  /* the id of the thread that wrote it */
    const uint8_t *stack;     /* little-endian addresses, leaf first */
    uint32_t stack_size;      /* in bytes */
    uint32_t stack_index;     /* counts the stacks since the last sequence point; NONE for none */
    struct cursor payload;
};

/* Events that a thread numbered, but that are not in the trace. */
struct trace_loss {
    uint64_t offset; /* of what shows the gap */
    uint64_t process, capture_thread;
    uint64_t after_ticks; /* the thread's last event that arrived, or 0 */
    uint64_t ticks;
    uint32_t count;
};

#endif
