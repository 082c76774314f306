/* Where a runtime-async activation stands. Its dispatcher calls each continuation through a
 * numbered wrapper, so the stack itself counts the frames that have finished. */
#include "simulator/async/splice.h"

static uint32_t count_wrappers(const struct splice *splice) {
    uint32_t count = 0;
    for (uint32_t at = splice->cursor; at < splice->physical.count; at++)
        count += splice_is(splice, at, ROLE_WRAPPER);
    return count;
}

static uint32_t first_method(const struct layer *layer) {
    return layer->zero_head && layer->has_address;
}

static uint32_t current_by_records(const struct layer *layer) {
    return (uint32_t)min_u64(layer->progress.least_index - layer->progress.base, layer->count);
}

/* `running` is the frame that the wrapper called, or NONE. An unwind reports at most one of the
 * times that it ran out of slots, so after such a report the slot holds only modulo their number.
 */
static uint32_t current_by_wrapper(const struct splice *splice, const struct layer *layer,
                                   uint32_t wrapper, uint32_t running) {
    const struct progress *progress = &layer->progress;
    uint64_t round = layer->wrapper_count;
    uint64_t index = round * progress->wraps + splice->physical.items[wrapper].role.slot;
    if (index < progress->least_index)
        index += (progress->least_index - index + round - 1) / round * round;
    uint64_t current = index - progress->base;
    while (progress->wraps && running != NONE && current < layer->count &&
           !splice_matches(splice, running, layer, (uint32_t)current))
        current += round;
    bool capped = layer->flags & ACTIVATION_CAPPED;
    return (uint32_t)min_u64(current, capped ? layer->count : layer->count - 1);
}

/* The placeholder has no stub, and runs the runtime's own code. */
static bool runs_placeholder(const struct splice *splice, const struct layer *layer,
                             uint32_t wrapper) {
    if (wrapper == splice->cursor)
        return true;
    if (splice_is(splice, wrapper - 1, ROLE_UNKNOWN))
        return layer->has_address;
    return !splice_is(splice, wrapper - 1, ROLE_USER | ROLE_RESUME_STUB);
}

static uint32_t without_stub(const struct splice *splice, uint32_t end) {
    return end - (end > splice->cursor && splice_is(splice, end - 1, ROLE_RESUME_STUB));
}

static struct placement under_wrapper(const struct splice *splice, const struct layer *layer,
                                      uint32_t wrapper) {
    uint32_t end = without_stub(splice, wrapper);
    uint32_t running = end > splice->cursor ? end - 1 : NONE;
    uint32_t current = current_by_wrapper(splice, layer, wrapper, running);
    struct placement placement = {SPLICED, end, layer->count,
                                  splice_skip(splice, wrapper + 1, ROLE_V2_DISPATCH)};
    if (current == layer->count ||
        (current == 0 && layer->zero_head && runs_placeholder(splice, layer, wrapper)))
        return placement;
    if (running != NONE && splice_matches(splice, running, layer, current))
        placement.first_added = current + 1;
    else if (splice_find(splice, splice->cursor, ROLE_USER) >= end)
        placement.first_added = current; /* about to run */
    else
        placement.verdict = SPLICE_MISMATCH;
    return placement;
}

static struct placement between_methods(const struct splice *splice, const struct layer *layer,
                                        uint32_t dispatch) {
    uint32_t current = current_by_records(layer);
    bool placeholder = current == 0 && layer->zero_head;
    if (!layer->lone || !layer->completions || placeholder ||
        splice_find(splice, splice->cursor, ROLE_USER) < dispatch)
        return (struct placement){.verdict = SPLICE_BETWEEN};
    return (struct placement){SPLICED, dispatch, current,
                              splice_skip(splice, dispatch, ROLE_V2_DISPATCH)};
}

/* NONE unless just one recorded frame fits. */
static uint32_t only_match(const struct splice *splice, const struct layer *layer, uint32_t at) {
    uint32_t found = NONE;
    for (uint32_t i = first_method(layer); i < layer->count; i++) {
        if (!splice_matches(splice, at, layer, i))
            continue;
        if (found != NONE)
            return NONE;
        found = i;
    }
    return found;
}

static struct placement past_the_cut(const struct splice *splice, const struct layer *layer) {
    uint32_t count = splice->physical.count, end = without_stub(splice, count);
    bool has_frames = end > splice->cursor, has_stub = end < count;
    uint32_t current = NONE;
    if (layer->completions)
        current = (uint32_t)max_u64(current_by_records(layer), first_method(layer));
    else if (layer->count == first_method(layer) + 1)
        current = first_method(layer);
    else if (has_stub && has_frames)
        current = only_match(splice, layer, end - 1);
    if (current == NONE)
        return (struct placement){SPLICE_AMBIGUOUS, count, layer->count, count};
    if (current >= layer->count)
        return (struct placement){SPLICED, end, layer->count, count};
    if (has_stub && has_frames && !splice_matches(splice, end - 1, layer, current))
        return (struct placement){.verdict = SPLICE_MISMATCH};
    bool shown =
        has_frames && (has_stub || splice->physical.items[end - 1].frame == layer->frames[current]);
    return (struct placement){SPLICED, end, current + shown, count};
}

struct placement place_v2(const struct splice *splice, const struct layer *layer) {
    uint32_t wrapper = splice_find(splice, splice->cursor, ROLE_WRAPPER);
    uint32_t dispatch = splice_find(splice, splice->cursor, ROLE_V2_DISPATCH);
    /* With a wrapper for every activation, bare dispatch frames are a finished dispatcher's. */
    if (dispatch < wrapper && count_wrappers(splice) < layer->depth)
        return between_methods(splice, layer, dispatch);
    if (wrapper < splice->physical.count)
        return under_wrapper(splice, layer, wrapper);
    return splice->cut ? past_the_cut(splice, layer)
                       : (struct placement){.verdict = SPLICE_NO_BOUNDARY};
}
