/* A hash map from 64-bit keys to indexes. A zeroed map is empty. It cannot be iterated, so that no
 * output's order comes from hash slots: keep the things themselves in an array. */
#ifndef SPEC_BASE_MAP_H
#define SPEC_BASE_MAP_H

#include "spec/base/error.h"

struct map {
    struct map_slot *slots;
    uint32_t count, capacity;
};

/* NONE if the key is absent. */
uint32_t map_get(const struct map *map, uint64_t key);

/* Adds or replaces. `value` is not NONE. */
bool map_put(struct map *map, uint64_t key, uint32_t value, struct error *error);

void map_remove(struct map *map, uint64_t key);
void map_release(struct map *map);

/* 2^64 over the golden ratio. The top bits of a product with it are a cheap hash. */
#define HASH_MULTIPLIER UINT64_C(0x9E3779B97F4A7C15)

/* Spreads every bit of a value over the result, the same way on every platform. */
static inline uint64_t mix_bits(uint64_t value) {
    value = (value ^ (value >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94D049BB133111EB);
    return value ^ (value >> 31);
}

#endif
