#include "spec/base/pcg.h"
#include "tests/support/test.h"

TEST(pcg_gives_the_published_sequence) {
    static const uint32_t published[] = {0xa15c02b7, 0x7b47f409, 0xba1d3330,
                                         0x83d2f293, 0xbfa4784b, 0xcbed606e};
    struct pcg pcg = pcg_seed(42, 54);
    for (size_t i = 0; i < COUNT_OF(published); i++)
        ck_assert_uint_eq(pcg_next(&pcg), published[i]);
}

TEST(exponential_draws_have_their_mean_and_tail) {
    struct pcg pcg = pcg_seed(1, 1);
    uint64_t sum = 0, above_mean = 0;
    for (uint32_t i = 0; i < 10000; i++) {
        uint64_t value = pcg_exponential(&pcg, 1000000);
        sum += value;
        above_mean += value > 1000000;
    }
    /* Four standard errors: 4% of the mean, and 193 of the 10000 / e that lie above it. */
    ck_assert(sum / 10000 > 960000 && sum / 10000 < 1040000);
    ck_assert(above_mean > 3679 - 193 && above_mean < 3679 + 193);
}
