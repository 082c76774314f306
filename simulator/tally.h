/* Samples and allocations, summed by stack handle while the trace streams by. They become rows of
 * the profile at the end, when handles can be named. */
#ifndef SIMULATOR_TALLY_H
#define SIMULATOR_TALLY_H

#include "simulator/async/chains.h"

struct sample_sum {
    uint64_t count, elapsed_ns;
    uint32_t handle, thread;
    enum sample_state state;
    bool cut;
};

struct sampled_thread {
    uint64_t process, id;
    uint64_t last_ticks, last_ns;
    struct sample_sum streak; /* its latest samples, all alike, and not yet in `sums` */
    uint32_t follower;        /* the thread that was sampled after it last time */
    uint32_t namesake;        /* a thread of another process with the same key, or NONE */
};

struct allocation_sum {
    uint64_t process, thread;
    uint32_t handle, type_name;
    uint8_t heap, basis;
    bool cut;
    uint64_t count, bytes;
};

/* Start with `{.header = header}`. */
struct tally {
    struct trace_header header;
    ARRAY(struct sample_sum) sums;
    struct map sum_keys;
    ARRAY(struct sample_sum) ended_streaks; /* summed in batches, so that cache misses overlap */
    ARRAY(struct sampled_thread) threads;
    struct map thread_keys;
    uint32_t last_thread;
    ARRAY(struct allocation_sum) allocations;
    struct hash_index allocation_keys;
    ARRAY(struct allocation_sum) waiting_allocations; /* single events, also summed in batches */
    struct intern_table type_names;                   /* in UTF-16 */
};

/* Samples come in time order. */
bool tally_sample(struct tally *tally, const struct trace_event *event, uint32_t handle,
                  enum sample_state state, bool cut, struct error *error);

/* EVENT_ALLOCATION_TICK or EVENT_ALLOCATION_SAMPLED. */
bool tally_allocation(struct tally *tally, const struct trace_event *event,
                      const struct field_value *values, uint32_t handle, bool cut,
                      struct error *error);

/* Gives newly made chains the samples that they missed. */
bool tally_catch_up(struct tally *tally, struct chains *chains, struct error *error);

/* Fills the samples and allocations views. */
bool tally_finish(struct tally *tally, const struct code_names *names, struct profile *profile,
                  struct error *error);

void tally_release(struct tally *tally);

#endif
