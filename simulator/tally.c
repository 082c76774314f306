#include "simulator/tally.h"

#include "spec/base/arithmetic.h"
#include "spec/base/text.h"
#include "spec/wire/allocation_rules.h"

#define NANOSECONDS_A_SECOND UINT64_C(1000000000)

/* A sum's key has this many bits for its thread. */
enum { THREAD_BITS = 29 };

enum { STREAK_BATCH = 256, ALLOCATION_BATCH = 64 };

static uint64_t nanoseconds_at(const struct trace_header *header, uint64_t ticks) {
    uint64_t since_start = ticks > header->start_ticks ? ticks - header->start_ticks : 0;
    if (header->ticks_per_second == NANOSECONDS_A_SECOND)
        return since_start;
    return multiply_divide(since_start, NANOSECONDS_A_SECOND, header->ticks_per_second);
}

static uint32_t find_thread(struct tally *tally, const struct trace_event *event,
                            struct error *error) {
    uint64_t key = event->thread + event->process * UINT64_C(0x9E3779B97F4A7C15);
    uint32_t first = map_get(&tally->thread_keys, key), index = tally->threads.count;
    for (uint32_t i = first; i != NONE; i = tally->threads.items[i].namesake)
        if (tally->threads.items[i].process == event->process)
            return i;
    struct sampled_thread thread = {event->process, event->thread, .streak.thread = index,
                                    .namesake = first};
    if (index >> THREAD_BITS)
        fail_memory(error);
    return !failed(error) && ARRAY_APPEND(&tally->threads, thread, error) &&
                   map_put(&tally->thread_keys, key, index, error)
               ? index
               : NONE;
}

/* The sampler visits threads in the same order each round, so the next one is usually known. */
static struct sampled_thread *thread_for(struct tally *tally, const struct trace_event *event,
                                         struct error *error) {
    uint32_t index =
        tally->threads.count ? tally->threads.items[tally->last_thread].follower : NONE;
    if (index == NONE || tally->threads.items[index].id != event->thread ||
        tally->threads.items[index].process != event->process) {
        index = find_thread(tally, event, error);
        if (index == NONE)
            return NULL;
        tally->threads.items[tally->last_thread].follower = index;
    }
    tally->last_thread = index;
    return &tally->threads.items[index];
}

static uint64_t key_of(const struct sample_sum *sum) {
    return (uint64_t)sum->handle << 32 | sum->thread << (32 - THREAD_BITS) |
           (uint32_t)sum->state << 1 | sum->cut;
}

static bool add_ended_streaks(struct tally *tally, struct error *error) {
    const struct sample_sum *streaks = tally->ended_streaks.items;
    uint32_t count = tally->ended_streaks.count, found[STREAK_BATCH];
    tally->ended_streaks.count = 0;
    for (uint32_t i = 0; i < count; i++)
        found[i] = map_get(&tally->sum_keys, key_of(&streaks[i]));
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = key_of(&streaks[i]);
        uint32_t index = found[i] == NONE ? map_get(&tally->sum_keys, key) : found[i];
        if (index != NONE) {
            tally->sums.items[index].count += streaks[i].count;
            tally->sums.items[index].elapsed_ns += streaks[i].elapsed_ns;
        } else if (!ARRAY_APPEND(&tally->sums, streaks[i], error) ||
                   !map_put(&tally->sum_keys, key, tally->sums.count - 1, error)) {
            return false;
        }
    }
    return true;
}

static bool end_streak(struct tally *tally, struct sample_sum *streak, struct error *error) {
    if (streak->count && !ARRAY_APPEND(&tally->ended_streaks, *streak, error))
        return false;
    streak->count = streak->elapsed_ns = 0;
    return tally->ended_streaks.count < STREAK_BATCH || add_ended_streaks(tally, error);
}

/* Brings `sums` up to date, but for each thread's latest `kept` samples: 0 or 1. */
static bool settle(struct tally *tally, uint64_t kept, struct error *error) {
    for (uint32_t i = 0; i < tally->threads.count; i++) {
        struct sample_sum *streak = &tally->threads.items[i].streak;
        streak->count -= kept;
        if (!end_streak(tally, streak, error))
            return false;
        streak->count = kept;
    }
    return add_ended_streaks(tally, error);
}

bool tally_sample(struct tally *tally, const struct trace_event *event, uint32_t handle,
                  enum sample_state state, bool cut, struct error *error) {
    struct sampled_thread *thread = thread_for(tally, event, error);
    if (!thread)
        return false;
    uint64_t now = max_u64(nanoseconds_at(&tally->header, event->ticks), thread->last_ns);
    struct sample_sum *streak = &thread->streak;
    if (streak->count)
        streak->elapsed_ns += now - thread->last_ns;
    if (streak->handle != handle || streak->state != state || streak->cut != cut) {
        if (!end_streak(tally, streak, error))
            return false;
        streak->handle = handle;
        streak->state = state;
        streak->cut = cut;
    }
    streak->count++;
    thread->last_ticks = event->ticks;
    thread->last_ns = now;
    return true;
}

static struct hash_search search_for(const struct allocation_sum *key) {
    uint64_t kind = (uint64_t)key->handle << 32 | key->type_name;
    return hash_search(mix_bits(mix_bits(kind + key->process) + key->thread));
}

static bool add_allocation(struct tally *tally, const struct allocation_sum *event,
                           struct hash_search search, struct error *error) {
    for (uint32_t index = 0; (index = hash_index_next(&tally->allocation_keys, &search)) != NONE;) {
        struct allocation_sum *sum = &tally->allocations.items[index];
        if (sum->handle == event->handle && sum->type_name == event->type_name &&
            sum->thread == event->thread && sum->process == event->process &&
            sum->heap == event->heap && sum->basis == event->basis) {
            sum->count++;
            sum->bytes = add_saturating(sum->bytes, event->bytes);
            return true;
        }
    }
    return ARRAY_APPEND(&tally->allocations, *event, error) &&
           hash_index_add(&tally->allocation_keys, search, tally->allocations.count - 1, error);
}

static bool add_waiting_allocations(struct tally *tally, struct error *error) {
    const struct allocation_sum *events = tally->waiting_allocations.items;
    uint32_t count = tally->waiting_allocations.count;
    struct hash_search searches[ALLOCATION_BATCH];
    tally->waiting_allocations.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        searches[i] = search_for(&events[i]);
        hash_index_prefetch(&tally->allocation_keys, searches[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        struct hash_search search = searches[i];
        uint32_t likely = hash_index_next(&tally->allocation_keys, &search);
        if (likely != NONE)
            __builtin_prefetch(&tally->allocations.items[likely].handle);
    }
    for (uint32_t i = 0; i < count; i++)
        if (!add_allocation(tally, &events[i], searches[i], error))
            return false;
    return true;
}

bool tally_allocation(struct tally *tally, const struct trace_event *event,
                      const struct field_value *values, uint32_t handle, bool cut,
                      struct error *error) {
    bool tick = event->kind == EVENT_ALLOCATION_TICK;
    const struct field_value *type = &values[tick ? TICK_TYPE_NAME : SAMPLED_TYPE_NAME];
    uint64_t heap = min_u64(values[tick ? TICK_HEAP : SAMPLED_HEAP].number, HEAP_UNSTATED);
    uint64_t bytes = tick ? values[event->version < 2 ? TICK_AMOUNT : TICK_AMOUNT64].number
                          : sampled_allocation_weight(values[SAMPLED_OBJECT_SIZE].number);
    uint32_t type_name = intern(&tally->type_names, type->bytes, type->size, error);
    struct allocation_sum key = {event->process,
                                 event->thread,
                                 handle,
                                 type_name,
                                 (uint8_t)heap,
                                 tick ? BASIS_TICK : BASIS_SAMPLED,
                                 cut,
                                 1,
                                 bytes};
    return type_name != NONE && ARRAY_APPEND(&tally->waiting_allocations, key, error) &&
           (tally->waiting_allocations.count < ALLOCATION_BATCH ||
            add_waiting_allocations(tally, error));
}

static struct row row_of(const struct tally *tally, const struct sample_sum *sum) {
    const struct sampled_thread *thread = &tally->threads.items[sum->thread];
    return (struct row){.stack = sum->handle,
                        .process = thread->process,
                        .thread = thread->id,
                        .cut = sum->cut,
                        .count = sum->count,
                        .state = sum->state,
                        .elapsed_ns = sum->elapsed_ns};
}

static int compare_last_samples(const void *left, const void *right) {
    const struct sampled_thread *a = left, *b = right;
    int order = compare_u64(a->last_ticks, b->last_ticks);
    return order ? order : compare_u64(a->streak.thread, b->streak.thread);
}

bool tally_catch_up(struct tally *tally, struct chains *chains, struct error *error) {
    if (!settle(tally, 1, error))
        return false;
    for (uint32_t i = 0; i < tally->sums.count; i++) {
        struct row row = row_of(tally, &tally->sums.items[i]);
        if (!chains_earlier_samples(chains, &row, error))
            return false;
    }
    uint32_t count = tally->threads.count;
    struct sampled_thread *threads = allocate(count, sizeof *threads, error);
    if (!threads)
        return false;
    for (uint32_t i = 0; i < count; i++)
        threads[i] = tally->threads.items[i];
    sort_items(threads, count, sizeof *threads, compare_last_samples);
    for (uint32_t i = 0; i < count && !failed(error); i++) {
        struct row row = row_of(tally, &threads[i].streak);
        chains_sample(chains, threads[i].last_ticks, &row, error);
    }
    free(threads);
    return !failed(error);
}

bool tally_finish(struct tally *tally, const struct code_names *names, struct profile *profile,
                  struct error *error) {
    profile->views[VIEW_SAMPLES].carried = profile->views[VIEW_ALLOCATIONS].carried = true;
    settle(tally, 0, error);
    add_waiting_allocations(tally, error);
    map_release(&tally->sum_keys); /* before the profile grows by as much */
    for (uint32_t i = 0; i < tally->sums.count && !failed(error); i++) {
        struct row row = row_of(tally, &tally->sums.items[i]);
        row.stack = names->stack_of(names->context, row.stack, error);
        profile_add_row(profile, VIEW_SAMPLES, &row, error);
    }
    ARRAY_RELEASE(&tally->sums);
    hash_index_release(&tally->allocation_keys);
    struct buffer type = {.error = error};
    const char **types = allocate(tally->type_names.keys.count, sizeof *types, error);
    for (uint32_t i = 0; types && i < tally->allocations.count && !failed(error); i++) {
        const struct allocation_sum *sum = &tally->allocations.items[i];
        const struct interned *units = &tally->type_names.keys.items[sum->type_name];
        if (!types[sum->type_name]) {
            type.size = 0;
            buffer_from_utf16(&type, units->bytes, units->size);
            types[sum->type_name] = profile_text(profile, buffer_string(&type), error);
        }
        struct row row = {names->stack_of(names->context, sum->handle, error),
                          sum->process,
                          sum->thread,
                          sum->cut,
                          sum->count,
                          .heap = (enum heap)sum->heap,
                          .basis = (enum basis)sum->basis,
                          .type = types[sum->type_name],
                          .bytes = sum->bytes};
        profile_add_row(profile, VIEW_ALLOCATIONS, &row, error);
    }
    buffer_release(&type);
    free(types);
    return !failed(error);
}

void tally_release(struct tally *tally) {
    ARRAY_RELEASE(&tally->sums);
    map_release(&tally->sum_keys);
    ARRAY_RELEASE(&tally->ended_streaks);
    ARRAY_RELEASE(&tally->threads);
    map_release(&tally->thread_keys);
    ARRAY_RELEASE(&tally->allocations);
    ARRAY_RELEASE(&tally->waiting_allocations);
    hash_index_release(&tally->allocation_keys);
    intern_release(&tally->type_names);
}
