/* A binary heap in an ARRAY, whose first item is the least. `is_before` takes pointers to two
 * items. `item` is a variable outside the array. These are macros so that comparing needs no call.
 */
#ifndef SPEC_BASE_HEAP_H
#define SPEC_BASE_HEAP_H

#include "spec/base/array.h"

/* Moves `item`, a copy of which has just been appended, up to its place. */
#define HEAP_RAISE_LAST(array, item, is_before)                                                    \
    do {                                                                                           \
        uint32_t hole = (array)->count - 1;                                                        \
        for (; hole && is_before(&(item), &(array)->items[(hole - 1) / 2]); hole = (hole - 1) / 2) \
            (array)->items[hole] = (array)->items[(hole - 1) / 2];                                 \
        (array)->items[hole] = (item);                                                             \
    } while (0)

/* Drops the first item and adds `item`. To drop only, take the last item off and give that. */
#define HEAP_REPLACE_FIRST(array, item, is_before)                                                 \
    do {                                                                                           \
        uint64_t size = (array)->count, hole = 0;                                                  \
        for (uint64_t child = 1; child < size; hole = child, child = 2 * hole + 1) {               \
            child +=                                                                               \
                child + 1 < size && is_before(&(array)->items[child + 1], &(array)->items[child]); \
            if (!is_before(&(array)->items[child], &(item)))                                       \
                break;                                                                             \
            (array)->items[hole] = (array)->items[child];                                          \
        }                                                                                          \
        (array)->items[hole] = (item);                                                             \
    } while (0)

#endif
