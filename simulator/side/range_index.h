/* Finds which of many address ranges, added in order, owns an address. They may overlap in any way.
 *
 * It is a segment tree over the ranges' ends. Each range is listed in O(log n) nodes, and each
 * node lists its ranges in the order given, so a query is O(log^2 n) however often an address was
 * reused. A zeroed index is empty. */
#ifndef SIMULATOR_SIDE_RANGE_INDEX_H
#define SIMULATOR_SIDE_RANGE_INDEX_H

#include "spec/base/array.h"

struct address_range {
    uint64_t start, end; /* half open, never empty */
};

struct range_index {
    ARRAY(uint64_t) edges; /* sorted; leaf N is from edge N to the next */
    size_t *node_starts;   /* in `listed` */
    uint32_t *listed;
    /* For each range, the first later one that overlaps it, or NONE. */
    uint32_t *replaced_by;
};

bool range_index_build(struct range_index *index, const struct address_range *ranges,
                       uint32_t count, struct error *error);
void range_index_release(struct range_index *index);

/* Of the ranges that cover an address: the last below `bound` and the first from it on. */
struct range_owners {
    uint32_t earlier, later; /* NONE if there is none */
};

struct range_owners range_index_find(const struct range_index *index, uint64_t address,
                                     uint32_t bound);

#endif
