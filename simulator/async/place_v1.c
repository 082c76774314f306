/* Where an activation of state machines stands. A finished method resumes its waiter inline, so
 * from the boundary to the leaf the resumed frames spell the start of the chain. */
#include "simulator/async/splice.h"

#define AMBIGUOUS (NONE - 1)

static uint32_t add_counts(uint32_t a, uint32_t b) {
    return (uint32_t)min_u64((uint64_t)a + b, AMBIGUOUS - 1);
}

static uint32_t finished_by_records(const struct layer *layer) {
    return add_counts(layer->completions ? layer->progress.completed : 0, layer->progress.unwound);
}

/* Whether the leaf-most resumed frame can be frame `index`, and up to `callees` frames under it the
 * ones before. */
static bool fits(const struct splice *splice, const struct layer *layer, uint32_t index,
                 uint32_t callees) {
    uint64_t count = min_u64(min_u64(index, callees) + 1, splice->resumed.count);
    for (uint32_t i = 0; i < count; i++)
        if (!splice_matches(splice, splice->resumed.items[i], layer, index - i))
            return false;
    return true;
}

static uint32_t only_fit(const struct splice *splice, const struct layer *layer, uint32_t least,
                         uint32_t most, uint32_t callees) {
    uint32_t found = NONE;
    for (uint32_t index = least; index <= most && index < layer->count; index++) {
        if (!fits(splice, layer, index, callees))
            continue;
        if (found != NONE)
            return AMBIGUOUS;
        found = index;
    }
    return found;
}

/* The completion is written before the waiter runs, so the count may be one ahead of the stack. */
static uint32_t index_by_completions(const struct splice *splice, const struct layer *layer,
                                     bool whole) {
    uint32_t finished = finished_by_records(layer), depth = splice->resumed.count;
    bool behind = whole ? depth == finished : splice_is_finishing(splice, splice->resumed.items[0]);
    if (behind && finished && fits(splice, layer, finished - 1, 0))
        return finished - 1;
    if (fits(splice, layer, finished, 0))
        return finished;
    if (finished >= layer->count && (layer->flags & ACTIVATION_CAPPED))
        return layer->count;
    return finished && fits(splice, layer, finished - 1, 0) ? finished - 1 : NONE;
}

/* The index in the chain of the leaf-most resumed frame: the count if it lies past a capped chain,
 * NONE if it is not there, or AMBIGUOUS. `whole` says that the stack holds the whole activation. */
static uint32_t index_of_resumed(const struct splice *splice, const struct layer *layer,
                                 bool whole) {
    uint32_t index = layer->completions ? index_by_completions(splice, layer, whole) : NONE;
    if (index != NONE)
        return index;
    uint32_t callees = splice->resumed.count - 1, unwound = layer->progress.unwound;
    bool capped = layer->flags & ACTIVATION_CAPPED, replayed = layer->flags & ACTIVATION_REPLAYED;
    if (whole && capped && callees >= layer->count)
        return layer->count;
    if (whole && callees + 1 >= unwound && fits(splice, layer, callees, callees))
        return callees;
    /* A cut hides callees and so may an unwind, while a replay leaves callees out of the chain. */
    uint32_t least = (uint32_t)max_u64(replayed ? 0 : callees, unwound ? unwound - 1 : 0);
    bool hidden = !whole && !replayed;
    uint32_t most = hidden ? NONE : add_counts(callees, unwound);
    index = only_fit(splice, layer, least, most, callees);
    if (index == NONE && unwound && !hidden)
        index = only_fit(splice, layer, least, most, 0);
    if (index == AMBIGUOUS && whole && fits(splice, layer, unwound, 0))
        return unwound;
    return index == NONE && capped && !whole ? layer->count : index;
}

/* How many resumed frames, from the boundary on, spell the start of the chain. */
static uint32_t agreeing_start(const struct splice *splice, const struct layer *layer) {
    uint32_t count = 0, last = splice->resumed.count - 1;
    while (count <= last &&
           splice_matches(splice, splice->resumed.items[last - count], layer, count))
        count++;
    return count;
}

static struct placement without_resumed_frame(const struct layer *layer, bool has_boundary,
                                              struct placement placement) {
    uint32_t finished = finished_by_records(layer);
    if (!has_boundary && !layer->completions && add_counts(finished, 1) < layer->count)
        placement.verdict = SPLICE_AMBIGUOUS;
    else
        placement.first_added = (uint32_t)min_u64(finished, layer->count);
    return placement;
}

struct placement place_v1(struct splice *splice, const struct layer *layer) {
    uint32_t boundary = splice_find(splice, splice->cursor, ROLE_V1_BOUNDARY);
    bool has_boundary = boundary < splice->physical.count;
    if (!has_boundary && !splice->cut)
        return (struct placement){.verdict = SPLICE_NO_BOUNDARY};
    struct placement placement = {SPLICED, boundary, layer->count,
                                  splice_skip(splice, boundary + has_boundary, ROLE_BOX)};
    splice_list_resumed(splice, layer, boundary);
    if (!splice->resumed.count) {
        if (!layer->innermost && finished_by_records(layer) >= layer->count)
            placement.keep_end = splice->cursor;
        return without_resumed_frame(layer, has_boundary, placement);
    }
    bool whole = has_boundary && !(layer->flags & ACTIVATION_REPLAYED);
    uint32_t at = splice->resumed.items[0], index = index_of_resumed(splice, layer, whole);
    uint32_t agreeing = index == NONE && has_boundary ? agreeing_start(splice, layer) : 0;
    if (agreeing) { /* The rest are waiters that the walk did not follow. */
        index = agreeing - 1;
        at = splice->resumed.items[splice->resumed.count - agreeing];
    }
    if (index == NONE || index == AMBIGUOUS) {
        placement.verdict = index == NONE && has_boundary ? SPLICE_MISMATCH : SPLICE_AMBIGUOUS;
        return placement;
    }
    bool finished = splice_is_finishing(splice, at) ||
                    (index < layer->count && finished_by_records(layer) > index);
    bool spent = !layer->innermost && finished && index + 1 >= layer->count;
    placement.keep_end = spent ? splice->cursor : at + 1;
    placement.first_added = (uint32_t)min_u64(index + 1, layer->count);
    return placement;
}
