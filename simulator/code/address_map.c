#include "simulator/code/address_map.h"

enum { FULL_PAGE = 256 };

struct position {
    uint32_t page, index;
};

/* Of the first range that ends after `address`; if there is none, the end of the last page. */
static struct position locate(const struct address_map *map, uint64_t address) {
    struct position found = {0, 0};
    FIND_BOUNDARY(found.page, map->pages.count - 1, i,
                  ARRAY_LAST(&map->pages.items[i].ranges).end <= address);
    const struct range_page *page = &map->pages.items[found.page];
    FIND_BOUNDARY(found.index, page->ranges.count, i, page->ranges.items[i].end <= address);
    return found;
}

static struct owned_range *find(const struct address_map *map, uint64_t address,
                                struct position *at) {
    if (!map->pages.count)
        return NULL;
    *at = locate(map, address);
    const struct range_page *page = &map->pages.items[at->page];
    return at->index < page->ranges.count ? &page->ranges.items[at->index] : NULL;
}

const struct owned_range *address_map_next(const struct address_map *map, uint64_t address) {
    struct position at;
    return find(map, address, &at);
}

uint32_t address_map_owner(const struct address_map *map, uint64_t address) {
    const struct owned_range *range = address_map_next(map, address);
    return range && range->start <= address ? range->owner : NONE;
}

static bool add_page(struct address_map *map, uint32_t index, const struct owned_range *ranges,
                     uint32_t count, struct error *error) {
    struct range_page page = {0};
    if (!ARRAY_RESERVE(&map->pages, (uint64_t)map->pages.count + 1, error) ||
        !ARRAY_RESERVE(&page.ranges, count, error) || !page.ranges.items)
        return false;
    memcpy(page.ranges.items, ranges, count * sizeof *ranges);
    page.ranges.count = count;
    struct range_page *slot = &map->pages.items[index];
    memmove(slot + 1, slot, (map->pages.count++ - index) * sizeof *slot);
    *slot = page;
    return true;
}

/* The range overlaps no other. */
static bool insert(struct address_map *map, struct owned_range range, struct error *error) {
    if (!map->pages.count)
        return add_page(map, 0, &range, 1, error);
    struct position at = locate(map, range.start);
    struct range_page *page = &map->pages.items[at.page];
    if (!ARRAY_RESERVE(&page->ranges, page->ranges.count + 1, error))
        return false;
    struct owned_range *ranges = page->ranges.items, *slot = &ranges[at.index];
    memmove(slot + 1, slot, (page->ranges.count++ - at.index) * sizeof *slot);
    *slot = range;
    if (page->ranges.count < FULL_PAGE)
        return true;
    page->ranges.count = FULL_PAGE / 2;
    return add_page(map, at.page + 1, ranges + FULL_PAGE / 2, FULL_PAGE / 2, error);
}

static void remove_at(struct address_map *map, struct position at) {
    struct range_page *page = &map->pages.items[at.page];
    struct owned_range *slot = &page->ranges.items[at.index];
    memmove(slot, slot + 1, (--page->ranges.count - at.index) * sizeof *slot);
    if (page->ranges.count)
        return;
    ARRAY_RELEASE(&page->ranges);
    memmove(page, page + 1, (--map->pages.count - at.page) * sizeof *page);
}

bool address_map_assign(struct address_map *map, struct owned_range range, struct error *error) {
    struct position at;
    for (struct owned_range *old; (old = find(map, range.start, &at)) && old->start < range.end;) {
        struct owned_range tail = {range.end, old->end, old->owner};
        if (old->start == range.start && old->end == range.end) {
            old->owner = range.owner;
            return true;
        }
        if (old->start < range.start) {
            old->end = range.start;
            if (tail.start < tail.end && !insert(map, tail, error))
                return false;
        } else if (tail.start < tail.end) {
            *old = tail;
        } else {
            remove_at(map, at);
        }
    }
    return insert(map, range, error);
}

void address_map_release(struct address_map *map) {
    for (uint32_t i = 0; i < map->pages.count; i++)
        ARRAY_RELEASE(&map->pages.items[i].ranges);
    ARRAY_RELEASE(&map->pages);
}
