#include "generator/machine/range_heap.h"
#include "tests/support/test.h"

TEST(freed_ranges_join_and_are_reused_lowest_first) {
    struct error error = {0};
    struct range_heap heap = {0};
    range_heap_give(&heap, 100, 100, &error);
    for (uint64_t start = 100; start < 200; start += 20)
        ck_assert_uint_eq(range_heap_take(&heap, 20), start);
    ck_assert_uint_eq(range_heap_take(&heap, 1), 0);
    range_heap_give(&heap, 160, 20, &error);
    range_heap_give(&heap, 120, 20, &error);
    ck_assert_uint_eq(range_heap_take(&heap, 21), 0);
    range_heap_give(&heap, 140, 20, &error);
    ck_assert_uint_eq(range_heap_take(&heap, 50), 120);
    ck_assert_uint_eq(range_heap_take(&heap, 10), 170);
    ARRAY_RELEASE(&heap.ranges);
}

TEST(a_reserved_range_is_never_handed_out) {
    struct error error = {0};
    struct range_heap heap = {0};
    range_heap_give(&heap, 100, 100, &error);
    range_heap_reserve(&heap, 110, 10, &error);
    range_heap_reserve(&heap, 115, 35, &error);
    range_heap_reserve(&heap, 190, UINT64_MAX, &error);
    ck_assert_uint_eq(range_heap_take(&heap, 41), 0);
    ck_assert_uint_eq(range_heap_take(&heap, 11), 150);
    ck_assert_uint_eq(range_heap_take(&heap, 10), 100);
    ARRAY_RELEASE(&heap.ranges);
}
