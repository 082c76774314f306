/* Heap allocation that reports failure, and growable arrays. A zeroed ARRAY is empty; release it
 * with ARRAY_RELEASE. Growing moves the items, so hold indexes and not pointers. The macros
 * evaluate `array` more than once. */
#ifndef SPEC_BASE_ARRAY_H
#define SPEC_BASE_ARRAY_H

#include <stdlib.h>
#include <string.h>

#include "spec/base/error.h"

/* `count` zeroed items, to be released with free. */
void *allocate(size_t count, size_t item_size, struct error *error);

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        uint32_t count, capacity;                                                                  \
    }

/* Returns the items' new home. On failure that is the old one, and `capacity` is unchanged. */
void *array_grow(void *items, uint32_t *capacity, uint64_t wanted, size_t item_size,
                 struct error *error);

/* True once there is room for `wanted` items in all. */
#define ARRAY_RESERVE(array, wanted, error)                                                        \
    ((uint64_t)(wanted) <= (array)->capacity ||                                                    \
     ((array)->items = array_grow((array)->items, &(array)->capacity, (wanted),                    \
                                  sizeof *(array)->items, (error)),                                \
      (uint64_t)(wanted) <= (array)->capacity))

/* Appends a value; false on failure. */
#define ARRAY_APPEND(array, value, error)                                                          \
    (ARRAY_RESERVE(array, (uint64_t)(array)->count + 1, error)                                     \
         ? ((array)->items[(array)->count++] = (value), true)                                      \
         : false)

#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])

#define ARRAY_RELEASE(array)                                                                       \
    (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

/* Binary search. Sets `result` to the first index below `count` for which `is_before` is false, or
 * to `count`. `is_before` is an expression in `index`, true up to some index and then false. */
#define FIND_BOUNDARY(result, count, index, is_before)                                             \
    do {                                                                                           \
        (result) = 0;                                                                              \
        for (uint32_t search_end = (count); (result) < search_end;) {                              \
            uint32_t index = (result) + (search_end - (result)) / 2;                               \
            if (is_before)                                                                         \
                (result) = (index) + 1;                                                            \
            else                                                                                   \
                search_end = (index);                                                              \
        }                                                                                          \
    } while (0)

/* qsort that accepts an empty array. Comparators must never tie: qsort is not stable. */
void sort_items(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *));

#define ARRAY_SORT(array, compare)                                                                 \
    sort_items((array)->items, (array)->count, sizeof *(array)->items, (compare))

#endif
