/* Integer arithmetic that would otherwise need 128 bits or floating point. */
#ifndef SPEC_BASE_ARITHMETIC_H
#define SPEC_BASE_ARITHMETIC_H

#include "spec/base/basics.h"

/* The high 64 bits of a * b. */
uint64_t multiply_high(uint64_t a, uint64_t b);

/* a * b / divisor, rounded down; UINT64_MAX if that does not fit or the divisor is 0. */
uint64_t multiply_divide(uint64_t a, uint64_t b, uint64_t divisor);

enum { LOGARITHM_FRACTION_BITS = 56 };

/* -ln(fraction / 2^64), with LOGARITHM_FRACTION_BITS bits after the point. `fraction` is not 0. */
uint64_t negative_logarithm(uint64_t fraction);

/* (fraction / 2^64) to a power of at least 1, again as a fraction of 2^64. */
uint64_t fraction_power(uint64_t fraction, uint64_t exponent);

/* Rounded down. */
uint64_t square_root(uint64_t value);

#endif
