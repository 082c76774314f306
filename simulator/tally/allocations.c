#include "simulator/tally/allocations.h"

#include "spec/base/text.h"

static struct hash_search search_for(const struct allocation_sum *key) {
    uint64_t kind = (uint64_t)key->handle << 32 | key->type_name;
    return hash_search(mix_bits(kind + key->thread * UINT64_C(0x9E3779B97F4A7C15)));
}

/* A handle belongs to one process. */
static bool is_alike(const struct allocation_sum *a, const struct allocation_sum *b) {
    return a->handle == b->handle && a->type_name == b->type_name && a->thread == b->thread &&
           a->heap == b->heap && a->basis == b->basis;
}

static void add_weights(struct allocation_sum *sum, const struct allocation_sum *more) {
    sum->count += more->count;
    sum->bytes = add_saturating(sum->bytes, more->bytes);
}

static bool add_to_sums(struct allocation_sums *tally, const struct allocation_sum *more,
                        struct hash_search search, struct error *error) {
    for (uint32_t index = 0; (index = hash_index_next(&tally->by_hash, &search)) != NONE;) {
        if (is_alike(&tally->sums.items[index], more)) {
            add_weights(&tally->sums.items[index], more);
            return true;
        }
    }
    return ARRAY_APPEND(&tally->sums, *more, error) &&
           hash_index_add(&tally->by_hash, search, tally->sums.count - 1, error);
}

static bool add_waiting(struct allocation_sums *tally, struct error *error) {
    uint32_t count = tally->waiting_count;
    struct hash_search searches[ALLOCATION_BATCH] = {{0}};
    tally->waiting_count = 0;
    for (uint32_t i = 0; i < count; i++)
        searches[i] = search_for(&tally->waiting[i]);
    hash_index_prefetch(&tally->by_hash, searches, count, tally->sums.items,
                        sizeof(struct allocation_sum));
    for (uint32_t i = 0; i < count; i++)
        if (!add_to_sums(tally, &tally->waiting[i], searches[i], error))
            return false;
    return true;
}

bool allocation_sums_add(struct allocation_sums *tally, const struct trace_event *event,
                         const struct allocation *allocation, uint32_t handle, bool cut,
                         struct error *error) {
    struct allocation_sum *next = &tally->waiting[tally->waiting_count];
    *next = (struct allocation_sum){.process = event->process,
                                    .thread = event->thread,
                                    .handle = handle,
                                    .type_name = allocation->type_name,
                                    .heap = (uint8_t)allocation->heap,
                                    .basis = event->kind == EVENT_ALLOCATION_TICK ? BASIS_TICK
                                                                                  : BASIS_SAMPLED,
                                    .cut = cut,
                                    .count = 1,
                                    .bytes = allocation->bytes};
    if (tally->waiting_count && is_alike(next - 1, next)) {
        add_weights(next - 1, next);
        return true;
    }
    return ++tally->waiting_count < ALLOCATION_BATCH || add_waiting(tally, error);
}

static const char *type_text(const struct interned *units, struct profile *profile,
                             struct error *error) {
    struct buffer text = {.error = error};
    buffer_from_utf16(&text, units->bytes, units->size ? units->size - 2 : 0);
    const char *type = profile_text(profile, buffer_string(&text), error);
    buffer_release(&text);
    return type;
}

bool allocation_sums_finish(struct allocation_sums *tally, const struct intern_table *type_names,
                            const struct code_names *names, struct profile *profile,
                            struct error *error) {
    profile->views[VIEW_ALLOCATIONS].carried = true;
    add_waiting(tally, error);
    hash_index_release(&tally->by_hash);
    profile_reserve_rows(profile, VIEW_ALLOCATIONS, tally->sums.count, error);
    const char **types = allocate(type_names->keys.count, sizeof *types, error);
    for (uint32_t i = 0; types && i < tally->sums.count && !failed(error); i++) {
        const struct allocation_sum *sum = &tally->sums.items[i];
        if (!types[sum->type_name])
            types[sum->type_name] =
                type_text(&type_names->keys.items[sum->type_name], profile, error);
        struct row row = {.stack = names->stack_of(names->context, sum->handle, error),
                          .process = sum->process,
                          .thread = sum->thread,
                          .cut = sum->cut,
                          .count = sum->count,
                          .heap = (enum heap)sum->heap,
                          .basis = (enum basis)sum->basis,
                          .type = types[sum->type_name],
                          .bytes = sum->bytes};
        profile_add_row(profile, VIEW_ALLOCATIONS, &row, error);
    }
    free(types);
    return !failed(error);
}

void allocation_sums_release(struct allocation_sums *tally) {
    ARRAY_RELEASE(&tally->sums);
    hash_index_release(&tally->by_hash);
}
