/* Reads the buffers of the async profiler. */
#ifndef SIMULATOR_ASYNC_INDEX_H
#define SIMULATOR_ASYNC_INDEX_H

#include "simulator/async/state.h"

/* One buffer being read. */
struct indexing {
    struct chains *chains;
    struct process_history *process;
    struct thread_history *thread;
    struct async_entry *entry;
    struct async_carrier carrier;
    uint64_t sampled_until; /* every earlier sample has come */
    uint64_t shift;         /* by which its times run past its End */
    bool has_events;        /* some record of it is an event */
    uint64_t ticks;         /* of the record, corrected */
};

/* Any context may write the others. */
static inline bool is_event_record(uint8_t id) {
    return id != RECORD_METADATA && id != RECORD_SYNC_CLOCK;
}

bool index_carrier(struct chains *chains, const struct trace_event *event);

/* Takes every record that can be read, after a first pass for what holds of the whole buffer. */
bool index_records(struct indexing *reading);

/* Its parts. `surveyed` is a copy of the carrier, which the first pass has read to its end. */
bool index_begin_records(struct indexing *reading, const struct async_carrier *surveyed);
bool index_record(struct indexing *reading); /* the one in `entry` */

/* No more buffers will come. */
bool index_end(struct chains *chains, struct thread_history *thread);

#endif
