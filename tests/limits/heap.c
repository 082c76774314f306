#include "tests/limits/heap.h"

#include <errno.h>

#define EXPORTED __attribute__((visibility("default")))
#define IF_PRESENT __attribute__((weak))

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the real allocators */
IF_PRESENT void *__interceptor_malloc(size_t size), *__libc_malloc(size_t size);
IF_PRESENT void *__interceptor_calloc(size_t count, size_t size);
IF_PRESENT void *__libc_calloc(size_t count, size_t size);
IF_PRESENT void *__interceptor_realloc(void *block, size_t size);
IF_PRESENT void *__libc_realloc(void *block, size_t size);
IF_PRESENT void __interceptor_free(void *block), __libc_free(void *block);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#define REAL(name) (__interceptor_##name ? __interceptor_##name : __libc_##name)

static uint64_t allocations, failing;
static int64_t live_blocks;

void heap_fail_at(uint64_t number) {
    allocations = 0;
    failing = number;
}

uint64_t heap_allocations(void) {
    return allocations;
}

int64_t heap_live_blocks(void) {
    return __interceptor_malloc ? 0 : live_blocks;
}

static bool may_allocate(void) {
    if (++allocations != failing)
        return true;
    errno = ENOMEM;
    return false;
}

static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

EXPORTED void *malloc(size_t size) {
    return may_allocate() ? counted(REAL(malloc)(size)) : NULL;
}

EXPORTED void *calloc(size_t count, size_t size) {
    return may_allocate() ? counted(REAL(calloc)(count, size)) : NULL;
}

EXPORTED void *realloc(void *block, size_t size) {
    if (!block)
        return malloc(size);
    live_blocks -= size == 0;
    return !size || may_allocate() ? REAL(realloc)(block, size) : NULL;
}

EXPORTED void free(void *block) {
    live_blocks -= block != NULL;
    REAL(free)(block);
}
