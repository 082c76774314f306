#include "simulator/code/history.h"

static uint64_t block_of(uint64_t address, uint32_t level) {
    return level < 64 ? address >> level : 0;
}

static int compare_tenancies(const void *left, const void *right) {
    const struct tenancy *a = left, *b = right;
    int order = compare_u64(a->level, b->level);
    if (!order)
        order = compare_u64(block_of(a->range.start, a->level), block_of(b->range.start, b->level));
    if (!order)
        order = compare_u64(a->since, b->since);
    return order ? order : compare_u64(a->range.owner, b->range.owner);
}

bool history_add(struct history *history, struct owned_range range, uint32_t since,
                 struct error *error) {
    struct tenancy tenancy = {range, since, 0};
    while (block_of(range.start ^ (range.end - 1), tenancy.level))
        tenancy.level++;
    history->uses_level[tenancy.level] = true;
    return ARRAY_APPEND(&history->tenancies, tenancy, error);
}

void history_seal(struct history *history) {
    ARRAY_SORT(&history->tenancies, compare_tenancies);
}

/* The last tenancy that sorts before `key`, or NULL. */
static const struct tenancy *last_before(const struct history *history, const struct tenancy *key) {
    uint32_t low = 0;
    FIND_BOUNDARY(low, history->tenancies.count, i,
                  compare_tenancies(&history->tenancies.items[i], key) < 0);
    return low ? &history->tenancies.items[low - 1] : NULL;
}

uint32_t history_owner(const struct history *history, uint64_t address, uint32_t moment) {
    const struct tenancy *latest = NULL;
    for (uint32_t level = 0; level < COUNT_OF(history->uses_level); level++) {
        struct tenancy key = {{address, address, NONE}, moment, level};
        const struct tenancy *found =
            history->uses_level[level] ? last_before(history, &key) : NULL;
        if (found && found->level == level && found->range.start <= address &&
            address < found->range.end && (!latest || found->range.owner > latest->range.owner))
            latest = found;
    }
    return latest ? latest->range.owner : NONE;
}

void history_release(struct history *history) {
    ARRAY_RELEASE(&history->tenancies);
}
