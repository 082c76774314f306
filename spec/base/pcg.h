/* PCG32 (XSH RR), written from M. E. O'Neill's description. Draw one number per statement: C does
 * not fix the order in which arguments and initialisers are evaluated. */
#ifndef SPEC_BASE_PCG_H
#define SPEC_BASE_PCG_H

#include "spec/base/basics.h"

struct pcg {
    uint64_t state, increment;
};

struct pcg pcg_seed(uint64_t seed, uint64_t stream);
uint32_t pcg_next(struct pcg *pcg);
uint64_t pcg_next64(struct pcg *pcg);

/* Uniform in [0, bound), without bias. A bound of 0 stands for 2^64. */
uint64_t pcg_below(struct pcg *pcg, uint64_t bound);

/* Exponential with the given mean, rounded down. */
uint64_t pcg_exponential(struct pcg *pcg, uint64_t mean);

#endif
