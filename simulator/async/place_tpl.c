/* Where a TPL activation stands. Every resumed task is an activation of its own, so frame 0 of its
 * chain is the running method, unknown if the trace never showed it, and the rest wait for it. */
#include "simulator/async/splice.h"

static uint32_t past_box(const struct splice *splice, uint32_t boundary) {
    return splice_skip(splice, boundary + (boundary < splice->physical.count), ROLE_BOX);
}

static uint32_t count_boxes(const struct splice *splice) {
    uint32_t count = 0, at = splice_find(splice, splice->cursor, ROLE_TASK_BOX_ENTRY);
    for (; at < splice->physical.count; count++)
        at = splice_find(splice, past_box(splice, at), ROLE_TASK_BOX_ENTRY);
    return count;
}

/* A box is on the stack a little before its work begins and after it ends. */
static uint32_t find_box(struct splice *splice, const struct layer *layer) {
    uint32_t boundary = splice_find(splice, splice->cursor, ROLE_TASK_BOX_ENTRY);
    splice_list_resumed(splice, layer, boundary);
    if (!splice->resumed.count && layer->innermost && count_boxes(splice) > layer->depth) {
        boundary = splice_find(splice, past_box(splice, boundary), ROLE_TASK_BOX_ENTRY);
        splice_list_resumed(splice, layer, boundary);
    }
    return boundary;
}

static struct placement place_delegate(const struct splice *splice) {
    uint32_t count = splice->physical.count;
    uint32_t boundary = splice_find(splice, splice->cursor, ROLE_RUN_DELEGATE);
    if (boundary == count)
        return (struct placement){splice->cut ? SPLICED : SPLICE_NO_BOUNDARY, count, 1, count};
    uint32_t end = boundary;
    while (end > splice->cursor && !splice_is(splice, end - 1, ROLE_USER | ROLE_UNKNOWN))
        end--;
    return (struct placement){SPLICED, end > splice->cursor ? end : boundary + 1, 1, boundary + 1};
}

struct placement place_tpl(struct splice *splice, const struct layer *layer) {
    if (layer->flags & ACTIVATION_DELEGATE)
        return place_delegate(splice);
    uint32_t boundary = find_box(splice, layer), resumed = splice->resumed.count;
    bool has_boundary = boundary < splice->physical.count;
    bool finished = layer->flags & ACTIVATION_FINISHED;
    if (!has_boundary && !splice->cut)
        return (struct placement){.verdict = SPLICE_NO_BOUNDARY};
    struct placement placement = {SPLICED, boundary, 1, past_box(splice, boundary)};
    uint32_t own = resumed ? splice->resumed.items[resumed - 1] : NONE;
    if (resumed && has_boundary && !splice_matches(splice, own, layer, 0))
        return (struct placement){.verdict = SPLICE_MISMATCH};
    if (finished && !layer->innermost) {
        placement.keep_end = splice->cursor;
        placement.first_added = layer->count;
    } else if (resumed && splice_matches(splice, own, layer, 0)) {
        placement.keep_end = own + 1;
    } else if (!finished && layer->frames[0] != UNKNOWN_FRAME) {
        placement.first_added = 0;
    }
    return placement;
}
