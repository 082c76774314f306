/* The latest owner of every address: disjoint ranges in order, in pages so that no change moves
 * more than a page of them. A zeroed map is empty. */
#ifndef SIMULATOR_CODE_ADDRESS_MAP_H
#define SIMULATOR_CODE_ADDRESS_MAP_H

#include "spec/base/array.h"

struct owned_range {
    uint64_t start, end; /* half open, and not empty */
    uint32_t owner;
};

struct range_page {
    ARRAY(struct owned_range) ranges; /* never empty */
};

struct address_map {
    ARRAY(struct range_page) pages;
};

/* The first range that ends after `address`, or NULL. It is valid until the next change. */
const struct owned_range *address_map_next(const struct address_map *map, uint64_t address);

/* NONE if the address has never had an owner. */
uint32_t address_map_owner(const struct address_map *map, uint64_t address);

/* Gives a range to a new owner. Earlier owners keep what lies outside it. */
bool address_map_assign(struct address_map *map, struct owned_range range, struct error *error);

void address_map_release(struct address_map *map);

#endif
