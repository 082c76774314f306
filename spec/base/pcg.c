#include "spec/base/pcg.h"

#include "spec/base/arithmetic.h"

struct pcg pcg_seed(uint64_t seed, uint64_t stream) {
    struct pcg pcg = {0, stream << 1 | 1};
    pcg_next(&pcg);
    pcg.state += seed;
    pcg_next(&pcg);
    return pcg;
}

uint32_t pcg_next(struct pcg *pcg) {
    uint64_t state = pcg->state;
    pcg->state = state * UINT64_C(6364136223846793005) + pcg->increment;
    uint32_t folded = (uint32_t)((state >> 18 ^ state) >> 27);
    uint32_t rotation = (uint32_t)(state >> 59);
    return folded >> rotation | folded << ((32 - rotation) & 31);
}

uint64_t pcg_next64(struct pcg *pcg) {
    uint64_t high = pcg_next(pcg);
    return high << 32 | pcg_next(pcg);
}

uint64_t pcg_below(struct pcg *pcg, uint64_t bound) {
    uint64_t value = pcg_next64(pcg);
    if (!bound)
        return value;
    while (value < bound && value < (0 - bound) % bound) /* the first test spares a division */
        value = pcg_next64(pcg);
    return value % bound;
}

uint64_t pcg_exponential(struct pcg *pcg, uint64_t mean) {
    uint64_t logarithm = negative_logarithm(pcg_next64(pcg) | 1);
    return multiply_divide(mean, logarithm, UINT64_C(1) << LOGARITHM_FRACTION_BITS);
}
