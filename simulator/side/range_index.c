/* The tree is stored bottom up: with N leaves, leaf L is node N + L and node X's parent is X / 2.
 */
#include "simulator/side/range_index.h"

enum { MOST_NODES_OF_A_RANGE = 2 * 33 };

static int compare_edges(const void *a, const void *b) {
    return compare_u64(*(const uint64_t *)a, *(const uint64_t *)b);
}

static size_t edges_up_to(const struct range_index *index, uint64_t address) {
    uint32_t low = 0;
    FIND_BOUNDARY(low, index->edges.count, i, index->edges.items[i] <= address);
    return low;
}

/* `address` is not below the first edge. */
static size_t leaf_of(const struct range_index *index, uint64_t address) {
    return index->edges.count + edges_up_to(index, address) - 1;
}

/* The nodes that together cover exactly this range. */
static size_t nodes_of(const struct range_index *index, struct address_range range,
                       size_t nodes[MOST_NODES_OF_A_RANGE]) {
    size_t count = 0;
    size_t low = leaf_of(index, range.start), high = leaf_of(index, range.end);
    for (; low < high; low /= 2, high /= 2) {
        if (low % 2)
            nodes[count++] = low++;
        if (high % 2)
            nodes[count++] = --high;
    }
    return count;
}

static bool collect_edges(struct range_index *index, const struct address_range *ranges,
                          uint32_t count, struct error *error) {
    if (!ARRAY_RESERVE(&index->edges, (uint64_t)count * 2, error))
        return false;
    uint64_t *edges = index->edges.items;
    for (size_t i = 0; i < count; i++) {
        edges[2 * i] = ranges[i].start;
        edges[2 * i + 1] = ranges[i].end;
    }
    sort_items(edges, (size_t)count * 2, sizeof *edges, compare_edges);
    for (size_t i = 0; i < (size_t)count * 2; i++)
        if (i == 0 || edges[i] != edges[index->edges.count - 1])
            edges[index->edges.count++] = edges[i];
    return true;
}

/* Counts each node's ranges, then fills the lists from their ends, newest range first. */
static bool list_ranges(struct range_index *index, const struct address_range *ranges,
                        uint32_t count, struct error *error) {
    size_t node_count = (size_t)index->edges.count * 2, nodes[MOST_NODES_OF_A_RANGE];
    index->node_starts = allocate(node_count + 1, sizeof *index->node_starts, error);
    if (!index->node_starts)
        return false;
    for (uint32_t i = 0; i < count; i++)
        for (size_t left = nodes_of(index, ranges[i], nodes); left-- > 0;)
            index->node_starts[nodes[left]]++;
    for (size_t node = 1; node <= node_count; node++)
        index->node_starts[node] += index->node_starts[node - 1];
    index->listed = allocate(index->node_starts[node_count], sizeof *index->listed, error);
    if (!index->listed)
        return false;
    for (uint32_t i = count; i-- > 0;)
        for (size_t left = nodes_of(index, ranges[i], nodes); left-- > 0;)
            index->listed[--index->node_starts[nodes[left]]] = i;
    return true;
}

/* A later range overlaps this one if it covers its start, or starts inside it. Going backwards,
 * `first_to_start` holds the earliest of the later ranges that start under each node. */
static bool find_replacements(struct range_index *index, const struct address_range *ranges,
                              uint32_t count, struct error *error) {
    size_t node_count = (size_t)index->edges.count * 2, nodes[MOST_NODES_OF_A_RANGE];
    index->replaced_by = allocate(count, sizeof *index->replaced_by, error);
    uint32_t *first_to_start = allocate(node_count, sizeof *first_to_start, error);
    if (!index->replaced_by || !first_to_start) {
        free(first_to_start);
        return false;
    }
    for (size_t node = 0; node < node_count; node++)
        first_to_start[node] = NONE;
    for (uint32_t i = count; i-- > 0;) {
        uint64_t first = range_index_find(index, ranges[i].start, i + 1).later;
        for (size_t left = nodes_of(index, ranges[i], nodes); left-- > 0;)
            first = min_u64(first, first_to_start[nodes[left]]);
        index->replaced_by[i] = (uint32_t)first;
        for (size_t node = leaf_of(index, ranges[i].start); node > 0; node /= 2)
            first_to_start[node] = i;
    }
    free(first_to_start);
    return true;
}

bool range_index_build(struct range_index *index, const struct address_range *ranges,
                       uint32_t count, struct error *error) {
    return count == 0 || (collect_edges(index, ranges, count, error) &&
                          list_ranges(index, ranges, count, error) &&
                          find_replacements(index, ranges, count, error));
}

void range_index_release(struct range_index *index) {
    ARRAY_RELEASE(&index->edges);
    free(index->node_starts);
    free(index->listed);
    free(index->replaced_by);
    *index = (struct range_index){0};
}

struct range_owners range_index_find(const struct range_index *index, uint64_t address,
                                     uint32_t bound) {
    struct range_owners owners = {NONE, NONE};
    if (index->edges.count == 0 || address < index->edges.items[0])
        return owners;
    for (size_t node = leaf_of(index, address); node > 0; node /= 2) {
        size_t first = index->node_starts[node], end = index->node_starts[node + 1];
        size_t low = first, high = end;
        while (low < high) {
            size_t middle = low + (high - low) / 2;
            if (index->listed[middle] < bound)
                low = middle + 1;
            else
                high = middle;
        }
        if (low > first && (owners.earlier == NONE || index->listed[low - 1] > owners.earlier))
            owners.earlier = index->listed[low - 1];
        if (low < end && index->listed[low] < owners.later)
            owners.later = index->listed[low];
    }
    return owners;
}
