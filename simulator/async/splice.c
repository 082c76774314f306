#include "simulator/async/splice.h"

static bool learn_roles(struct splice *splice, struct error *error) {
    const struct profile *profile = splice->profile;
    while (splice->roles.count < profile->frames.count) {
        struct role role = role_of(&profile->frames.items[splice->roles.count]);
        if (!ARRAY_APPEND(&splice->roles, role, error))
            return false;
    }
    return true;
}

bool splice_begin(struct splice *splice, uint32_t stack, bool cut, struct error *error) {
    struct stack frames = profile_stack(splice->profile, stack);
    if (!learn_roles(splice, error) || !ARRAY_RESERVE(&splice->physical, frames.count, error) ||
        !ARRAY_RESERVE(&splice->resumed, frames.count, error))
        return false;
    for (uint32_t i = 0; i < frames.count; i++) {
        uint32_t frame = frames.frames[frames.count - 1 - i];
        splice->physical.items[i] = (struct physical_frame){frame, splice->roles.items[frame]};
    }
    splice->physical.count = frames.count;
    splice->logical.count = splice->cursor = 0;
    splice->cut = cut;
    return true;
}

static bool keep_until(struct splice *splice, uint32_t end, struct error *error) {
    for (uint32_t at = splice->cursor; at < end; at++)
        if (!ARRAY_APPEND(&splice->logical, splice->physical.items[at].frame, error))
            return false;
    return true;
}

struct placement splice_layer(struct splice *splice, const struct layer *layer,
                              struct error *error) {
    struct placement placement = layer->family == FAMILY_V2   ? place_v2(splice, layer)
                                 : layer->family == FAMILY_V1 ? place_v1(splice, layer)
                                                              : place_tpl(splice, layer);
    if (placement.verdict != SPLICED && placement.verdict != SPLICE_AMBIGUOUS)
        return placement;
    bool sound = keep_until(splice, placement.keep_end, error);
    for (uint32_t i = placement.first_added; sound && i < layer->count; i++)
        sound = ARRAY_APPEND(&splice->logical, layer->frames[i], error);
    splice->cursor = placement.next;
    return placement;
}

void splice_pooled_boxes(struct splice *splice, struct error *error) {
    for (;;) {
        uint32_t entry =
            splice_find(splice, splice->cursor,
                        ROLE_POOLED_BOX_ENTRY | ROLE_TASK_BOX_ENTRY | ROLE_RUN_DELEGATE);
        if (!splice_is(splice, entry, ROLE_POOLED_BOX_ENTRY))
            return;
        splice_list_resumed(splice, &(struct layer){0}, entry);
        if (!splice->resumed.count)
            return;
        uint32_t method = ARRAY_LAST(&splice->resumed);
        if (!splice->cursor || !splice_is_finishing(splice, method))
            keep_until(splice, method + 1, error);
        splice->cursor = splice_skip(splice, entry, ROLE_BOX);
    }
}

uint32_t splice_end(struct splice *splice, struct error *error) {
    if (!keep_until(splice, splice->physical.count, error))
        return NONE;
    uint32_t *frames = splice->logical.items, count = splice->logical.count;
    for (uint32_t i = 0; i < count / 2; i++) {
        uint32_t leafward = frames[i];
        frames[i] = frames[count - 1 - i];
        frames[count - 1 - i] = leafward;
    }
    return profile_add_stack(splice->profile, frames, count, error);
}

void splice_release(struct splice *splice) {
    ARRAY_RELEASE(&splice->roles);
    ARRAY_RELEASE(&splice->physical);
    ARRAY_RELEASE(&splice->logical);
    ARRAY_RELEASE(&splice->resumed);
}

uint32_t splice_waiter(struct splice *splice, uint32_t stack, struct error *error) {
    if (!learn_roles(splice, error))
        return NONE;
    struct stack frames = profile_stack(splice->profile, stack);
    uint32_t waiter = UNKNOWN_FRAME;
    /* A custom awaiter or builder may lie leafward of the state machine. Past the frames that ran
     * the waiter lie only other methods. */
    for (uint32_t i = frames.count; i-- > 0;) {
        uint32_t flags = splice->roles.items[frames.frames[i]].flags;
        if (flags & (ROLE_START | ROLE_BOX))
            break;
        if (flags & ROLE_STATE_MACHINE)
            return frames.frames[i];
        if ((flags & ROLE_USER) && waiter == UNKNOWN_FRAME)
            waiter = frames.frames[i];
    }
    return waiter;
}

uint32_t splice_find(const struct splice *splice, uint32_t at, uint32_t roles) {
    while (at < splice->physical.count && !splice_is(splice, at, roles))
        at++;
    return at;
}

uint32_t splice_skip(const struct splice *splice, uint32_t at, uint32_t roles) {
    while (splice_is(splice, at, roles))
        at++;
    return at;
}

bool splice_matches(const struct splice *splice, uint32_t at, const struct layer *layer,
                    uint32_t index) {
    if (index >= layer->count)
        return false;
    uint32_t physical = splice->physical.items[at].frame, recorded = layer->frames[index];
    return physical == recorded || physical == UNKNOWN_FRAME || recorded == UNKNOWN_FRAME;
}

static bool is_recorded(const struct layer *layer, uint32_t frame) {
    for (uint32_t i = 0; i < layer->count; i++)
        if (layer->frames[i] == frame)
            return true;
    return false;
}

/* The nearest telling frame rootward decides: a box resumes, and a builder's Start calls. */
static bool was_resumed(const struct splice *splice, const struct layer *layer, uint32_t at) {
    if (splice_is(splice, at, ROLE_UNKNOWN))
        return splice_is(splice, at + 1, ROLE_BOX_CALLBACK);
    if (!splice_is(splice, at, ROLE_USER))
        return false;
    uint32_t calls = ROLE_USER | ROLE_START | ROLE_FINISH | ROLE_WRAPPER;
    uint32_t resumes = ROLE_BOX | ROLE_V1_BOUNDARY;
    if (splice_is(splice, at, ROLE_STATE_MACHINE))
        resumes |= ROLE_RUN_CONTINUATIONS;
    uint32_t caller = splice_find(splice, at + 1, calls | resumes);
    if (caller == splice->physical.count)
        return splice->cut && is_recorded(layer, splice->physical.items[at].frame);
    bool behind_unknown = caller > at + 1 && splice_is(splice, caller, ROLE_BOX_CALLBACK) &&
                          splice_is(splice, caller - 1, ROLE_UNKNOWN);
    return !splice_is(splice, caller, calls) && !behind_unknown;
}

void splice_list_resumed(struct splice *splice, const struct layer *layer, uint32_t end) {
    splice->resumed.count = 0;
    for (uint32_t at = splice->cursor; at < end; at++)
        if (was_resumed(splice, layer, at))
            splice->resumed.items[splice->resumed.count++] = at;
}
