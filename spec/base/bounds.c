#include "spec/base/bounds.h"

const struct limit_description limit_descriptions[LIMIT_COUNT] = {
    [LIMIT_SCENARIO_BYTES] = {"scenario-bytes", "bytes in a scenario", UINT64_C(64) << 20},
    [LIMIT_SCENARIO_NODES] = {"scenario-nodes", "YAML nodes, with aliases expanded", 4000000},
    [LIMIT_STEPS] = {"steps", "steps in a run", 100000000},
    [LIMIT_SAMPLES] = {"samples", "samples in a run", 200000000},
    [LIMIT_DEPTH] = {"depth", "frames on a stack", 100000},
    [LIMIT_THREADS] = {"threads", "threads", 10000},
    [LIMIT_TASKS] = {"tasks", "unfinished async operations", 1000000},
    [LIMIT_OUTPUT_BYTES] = {"output-bytes", "bytes in a generated file", UINT64_C(4) << 30},
    [LIMIT_INFLATION] = {"inflation", "bytes inflated from each gzip byte", 200},
    [LIMIT_RECORD_BYTES] = {"record-bytes", "bytes in one block, record or line", 64 << 20},
    [LIMIT_HELD_BYTES] = {"held-bytes", "bytes held in memory", UINT64_C(1) << 30},
    [LIMIT_DEEP_FRAMES] = {"deep-frames", "frames walked past the first 256 of a stack", 50000000},
};

uint64_t bounds_limit(const struct bounds *bounds, enum limit limit) {
    return bounds && bounds->limits[limit] ? bounds->limits[limit]
                                           : limit_descriptions[limit].usual;
}

bool bounds_allow(const struct bounds *bounds, enum limit limit, uint64_t amount,
                  struct place place, struct error *error) {
    uint64_t most = bounds_limit(bounds, limit);
    return amount <= most ||
           fail_at(error, FAILURE_LIMIT, place,
                   "more than %" PRIu64 " %s; --limit %s=N raises the limit", most,
                   limit_descriptions[limit].counted, limit_descriptions[limit].name);
}

bool bounds_progress(const struct bounds *bounds, const char *activity, uint64_t done,
                     uint64_t total, struct error *error) {
    if (!bounds || !bounds->watch || bounds->watch(bounds->watcher, activity, done, total))
        return true;
    return fail(error, FAILURE_INTERRUPTED, "interrupted");
}
