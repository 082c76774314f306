/* How the runtime sorts and reports allocations. */
#ifndef SPEC_WIRE_ALLOCATION_RULES_H
#define SPEC_WIRE_ALLOCATION_RULES_H

#include "spec/base/basics.h"

enum {
    LARGE_OBJECT_SIZE = 85000, /* and above */
    ALLOCATION_INTERVAL =
        102400, /* a tick needs more; each byte is sampled one time in this many */
};

/* The bytes that one AllocationSampled event stands for, to the nearest: size / (1 - q^size),
 * where q is the chance that a byte is not sampled. */
uint64_t sampled_allocation_weight(uint64_t size);

#endif
