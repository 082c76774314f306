#include "spec/wire/allocation_rules.h"

#include "spec/base/arithmetic.h"

uint64_t sampled_allocation_weight(uint64_t size) {
    if (!size)
        return ALLOCATION_INTERVAL; /* the limit as the size falls */
    uint64_t missed = fraction_power(UINT64_MAX - UINT64_MAX / ALLOCATION_INTERVAL, size);
    if (!missed)
        return size;
    uint64_t doubled = multiply_divide(size * 2, UINT64_MAX, UINT64_MAX - missed);
    return (doubled + 1) / 2;
}
