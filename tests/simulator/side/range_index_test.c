#include "simulator/side/range_index.h"
#include "spec/base/pcg.h"
#include "tests/support/test.h"

enum { MOST_RANGES = 40, SPACE = 80 };

static struct range_owners owners_by_scanning(const struct address_range *ranges, uint32_t count,
                                              uint64_t address, uint32_t bound) {
    struct range_owners owners = {NONE, NONE};
    for (uint32_t i = 0; i < count && owners.later == NONE; i++)
        if (address >= ranges[i].start && address < ranges[i].end)
            *(i < bound ? &owners.earlier : &owners.later) = i;
    return owners;
}

static uint32_t replacement_by_scanning(const struct address_range *ranges, uint32_t count,
                                        uint32_t range) {
    for (uint32_t i = range + 1; i < count; i++)
        if (ranges[i].start < ranges[range].end && ranges[range].start < ranges[i].end)
            return i;
    return NONE;
}

TEST(the_index_agrees_with_a_scan) {
    struct pcg random = pcg_seed(1, 1);
    struct error error = {0};
    uint32_t wrong = 0;
    for (uint32_t round = 0; round < 300; round++) {
        struct address_range ranges[MOST_RANGES];
        uint32_t count = (uint32_t)pcg_below(&random, MOST_RANGES);
        for (uint32_t i = 0; i < count; i++) {
            ranges[i].start = 1 + pcg_below(&random, SPACE / 2);
            ranges[i].end = ranges[i].start + 1 + pcg_below(&random, round % 2 ? 4 : 30);
        }
        struct range_index ranges_index = {0};
        ck_assert(range_index_build(&ranges_index, ranges, count, &error));
        for (uint64_t address = 0; address < SPACE; address++) {
            uint32_t bound = (uint32_t)pcg_below(&random, count + 1);
            struct range_owners found = range_index_find(&ranges_index, address, bound);
            struct range_owners wanted = owners_by_scanning(ranges, count, address, bound);
            wrong += found.earlier != wanted.earlier || found.later != wanted.later;
        }
        for (uint32_t i = 0; i < count; i++)
            wrong += ranges_index.replaced_by[i] != replacement_by_scanning(ranges, count, i);
        range_index_release(&ranges_index);
    }
    ck_assert_uint_eq(wrong, 0);
}
