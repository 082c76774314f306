/* Who held an address at a past moment.
 *
 * A tenancy is a range of addresses from some moment on; those that share an address never overlap
 * in time. Each is filed under the smallest aligned power-of-two block that holds its range. All in
 * one block cover that block's midpoint, so they follow one another in time, and a look-up is one
 * binary search for each size of block in use, however often an address was reused. */
#ifndef SIMULATOR_CODE_HISTORY_H
#define SIMULATOR_CODE_HISTORY_H

#include "simulator/code/address_map.h"

struct tenancy {
    struct owned_range range;
    uint32_t since;
    uint32_t level; /* the block holds 2^level addresses */
};

/* A zeroed history is empty. */
struct history {
    ARRAY(struct tenancy) tenancies;
    bool uses_level[65];
};

/* An address goes to ever higher owners. */
bool history_add(struct history *history, struct owned_range range, uint32_t since,
                 struct error *error);

/* Call it after the last addition, and before history_owner. */
void history_seal(struct history *history);

/* The owner of the address's latest tenancy that may still run at `moment`, or NONE. If it had
 * ended by then, which the history does not know, the address had no owner. */
uint32_t history_owner(const struct history *history, uint64_t address, uint32_t moment);

void history_release(struct history *history);

#endif
