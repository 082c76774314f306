/* The two address structures, against a plain array of owners. */
#include "simulator/code/history.h"
#include "spec/base/pcg.h"
#include "tests/support/test.h"

enum { ADDRESSES = 4000, CHANGES = 3000, KEPT_EVERY = 500 };

TEST_EACH(owners_are_found_now_and_at_past_moments, 2) {
    static uint32_t owners[ADDRESSES], past[CHANGES / KEPT_EVERY][ADDRESSES];
    uint64_t base = index ? UINT64_MAX - ADDRESSES : (UINT64_C(1) << 63) - ADDRESSES / 2;
    struct address_map map = {0};
    struct history history = {0};
    struct error error = {0};
    struct pcg pcg = pcg_seed(5, (uint64_t)index);
    memset(owners, 0xFF, sizeof owners);
    for (uint32_t moment = 0; moment < CHANGES; moment++) {
        uint64_t start = pcg_below(&pcg, ADDRESSES);
        uint64_t end = min_u64(start + 1 + pcg_below(&pcg, moment % 700 ? 6 : 3000), ADDRESSES);
        struct owned_range range = {base + start, base + end, moment};
        address_map_assign(&map, range, &error);
        history_add(&history, range, moment, &error);
        while (start < end)
            owners[start++] = moment;
        if (moment % KEPT_EVERY == 0)
            memcpy(past[moment / KEPT_EVERY], owners, sizeof owners);
    }
    assert_no_error(&error);
    history_seal(&history);
    uint32_t wrong = 0;
    for (uint32_t address = 0; address < ADDRESSES; address++) {
        wrong += address_map_owner(&map, base + address) != owners[address];
        for (uint32_t i = 0; i < COUNT_OF(past); i++) {
            /* Overlapped tenancies end whole, so only the owner of that very moment is sure. */
            uint32_t owner = past[i][address];
            wrong += history_owner(&history, base + address,
                                   owner == NONE ? i * KEPT_EVERY : owner) != owner;
        }
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_gt(map.pages.count, 1);
    address_map_release(&map);
    history_release(&history);
}
