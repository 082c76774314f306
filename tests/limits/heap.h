/* A heap that fails on request. It takes the place of malloc for the whole process, so it also
 * serves libyaml, yajl, zlib, xxHash and the C library. It needs glibc or AddressSanitizer. */
#ifndef TESTS_LIMITS_HEAP_H
#define TESTS_LIMITS_HEAP_H

#include "spec/base/basics.h"

/* Starts counting allocations from 1, and fails the one with this number; 0 for none. */
void heap_fail_at(uint64_t number);

uint64_t heap_allocations(void);

/* Always 0 under AddressSanitizer, which looks for leaks itself when the process ends. */
int64_t heap_live_blocks(void);

#endif
