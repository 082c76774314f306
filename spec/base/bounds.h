/* What keeps long work in hand: limits on its size, and a way to watch and stop it. */
#ifndef SPEC_BASE_BOUNDS_H
#define SPEC_BASE_BOUNDS_H

#include "spec/base/error.h"

enum limit {
    LIMIT_SCENARIO_BYTES,
    LIMIT_SCENARIO_NODES,
    LIMIT_STEPS,
    LIMIT_SAMPLES,
    LIMIT_DEPTH,
    LIMIT_THREADS,
    LIMIT_TASKS,
    LIMIT_OUTPUT_BYTES,
    LIMIT_INFLATION,
    LIMIT_RECORD_BYTES,
    LIMIT_HELD_BYTES,
    LIMIT_DEEP_FRAMES,
    LIMIT_COUNT
};

struct limit_description {
    const char *name;    /* as typed after --limit */
    const char *counted; /* a plural, to follow the number */
    uint64_t usual;
};

extern const struct limit_description limit_descriptions[LIMIT_COUNT];

/* Readers that recurse refuse deeper nesting. It cannot be raised: the C stack is finite. */
enum { DEEPEST_NESTING = 200 };

/* Work on a stack is free up to this depth, and counts as LIMIT_DEEP_FRAMES beyond it. */
enum { ORDINARY_DEPTH = 256 };

/* A zeroed value has the usual limits and no watcher. */
struct bounds {
    uint64_t limits[LIMIT_COUNT]; /* 0 for the usual one */
    /* Called now and then; `total` is 0 when unknown. Returning false stops the work. */
    bool (*watch)(void *watcher, const char *activity, uint64_t done, uint64_t total);
    void *watcher;
};

/* Each of these accepts NULL for `bounds`. */
uint64_t bounds_limit(const struct bounds *bounds, enum limit limit);

/* Fails, naming the flag that raises the limit, if `amount` is past it. */
bool bounds_allow(const struct bounds *bounds, enum limit limit, uint64_t amount,
                  struct place place, struct error *error);

/* Adds one walk over a stack of `depth` frames to `*deep_frames`, and fails past that limit. */
static inline bool bounds_allow_walk(const struct bounds *bounds, uint64_t *deep_frames,
                                     uint64_t depth, struct place place, struct error *error) {
    if (depth <= ORDINARY_DEPTH)
        return true;
    *deep_frames += depth - ORDINARY_DEPTH;
    return bounds_allow(bounds, LIMIT_DEEP_FRAMES, *deep_frames, place, error);
}

/* Reports progress, and fails with FAILURE_INTERRUPTED if the watcher says stop. */
bool bounds_progress(const struct bounds *bounds, const char *activity, uint64_t done,
                     uint64_t total, struct error *error);

#endif
