#include "spec/profile/profile.h"

#include "spec/base/text.h"
#include "spec/profile/row_fields.h"

const char *const frame_kind_names[FRAME_KIND_COUNT] = {"managed", "native",  "stub",
                                                        "runtime", "unknown", "foreign"};
const char *const tier_names[TIER_COUNT] = {
    "unknown", "minimal",      "optimized",          "tier0", "tier1",
    "osr",     "instrumented", "tier1-instrumented", "r2r"};
const char *const sample_state_names[STATE_COUNT] = {"unstated", "external", "managed"};
const char *const heap_names[HEAP_COUNT] = {"soh", "loh", "poh", "unstated"};
const char *const basis_names[BASIS_COUNT] = {"exact", "tick", "sampled"};

uint32_t name_index(const char *const *names, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (names[i] && text_equal_ignoring_case(names[i], name))
            return i;
    return NONE;
}

struct profile *profile_create(struct error *error) {
    struct profile *profile = allocate(1, sizeof *profile, error);
    struct frame unknown = {.name = "?!?", .kind = FRAME_UNKNOWN};
    if (profile && profile_add_frame(profile, &unknown, error) == UNKNOWN_FRAME)
        return profile;
    profile_destroy(profile);
    return NULL;
}

void profile_destroy(struct profile *profile) {
    if (!profile)
        return;
    for (uint32_t view = 0; view < VIEW_COUNT; view++) {
        ARRAY_RELEASE(&profile->views[view].rows);
        hash_index_release(&profile->views[view].by_hash);
    }
    ARRAY_RELEASE(&profile->frames);
    ARRAY_RELEASE(&profile->diagnostics);
    ARRAY_RELEASE(&profile->side_files);
    intern_release(&profile->frame_names);
    intern_release(&profile->stacks);
    intern_release(&profile->texts);
    intern_release(&profile->diagnostic_codes);
    map_release(&profile->diagnostics_by_key);
    free(profile);
}

const char *profile_text(struct profile *profile, const char *text, struct error *error) {
    return intern_text(&profile->texts, text, error);
}

enum frame_kind managed_frame_kind(const char *module, const char *type, const char *method) {
    if (text_equal(type, DYNAMIC_TYPE))
        return text_starts_with(method, "IL_STUB_") ? FRAME_STUB : FRAME_MANAGED;
    if (text_equal(module, UNNAMED_MODULE)) /* then the namespace has to tell */
        return text_starts_with(type, "System.") ? FRAME_RUNTIME : FRAME_MANAGED;
    return text_equal_ignoring_case(module, CORE_LIBRARY) ? FRAME_RUNTIME : FRAME_MANAGED;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

void spell_frame(struct buffer *name, const struct frame *frame) {
    buffer_text(name, or_empty(frame->module));
    buffer_byte(name, '!');
    buffer_text(name, or_empty(frame->type));
    buffer_text(name, *or_empty(frame->type) ? "." : "");
    buffer_text(name, or_empty(frame->method));
    buffer_text(name, or_empty(frame->parameters));
}

/* Another profiler may give one name in two modules. The later frame's key has the module after the
 * name's terminator, so it still reads as the name. */
static uint32_t intern_foreign_name(struct profile *profile, const struct frame *frame,
                                    struct error *error) {
    size_t size = strlen(frame->name);
    uint32_t index = intern(&profile->frame_names, frame->name, size, error);
    if (index >= profile->frames.count || profile->frames.items[index].kind != FRAME_FOREIGN ||
        strcmp(profile->frames.items[index].module, or_empty(frame->module)) == 0)
        return index;
    struct buffer key = {.error = error};
    buffer_bytes(&key, frame->name, size + 1);
    buffer_text(&key, or_empty(frame->module));
    index = failed(error) ? NONE : intern(&profile->frame_names, key.data, key.size, error);
    buffer_release(&key);
    return index;
}

static uint32_t intern_frame_name(struct profile *profile, const struct frame *frame,
                                  struct error *error) {
    if (frame->name && frame->kind == FRAME_FOREIGN)
        return intern_foreign_name(profile, frame, error);
    if (frame->name)
        return intern(&profile->frame_names, frame->name, strlen(frame->name), error);
    struct buffer name = {.error = error};
    spell_frame(&name, frame);
    uint32_t index =
        failed(error) ? NONE : intern(&profile->frame_names, name.data, name.size, error);
    buffer_release(&name);
    return index;
}

uint32_t profile_add_frame(struct profile *profile, const struct frame *frame,
                           struct error *error) {
    uint32_t index = failed(error) ? NONE : intern_frame_name(profile, frame, error);
    if (index == NONE)
        return NONE;
    if (index < profile->frames.count) {
        profile->frames.items[index].tiers |= frame->tiers;
        return index;
    }
    struct frame copy = *frame;
    copy.name = profile->frame_names.keys.items[index].bytes;
    copy.module = profile_text(profile, or_empty(frame->module), error);
    copy.type = profile_text(profile, or_empty(frame->type), error);
    copy.method = profile_text(profile, or_empty(frame->method), error);
    copy.parameters = profile_text(profile, or_empty(frame->parameters), error);
    return !failed(error) && ARRAY_APPEND(&profile->frames, copy, error) ? index : NONE;
}

uint32_t profile_add_stack(struct profile *profile, const uint32_t *frames, uint32_t count,
                           struct error *error) {
    enum { BYTES_BESIDE_A_STACK = 128 }; /* its index entry, and a row with its own */
    if (failed(error))
        return NONE;
    uint32_t known = profile->stacks.keys.count;
    uint32_t index = intern(&profile->stacks, frames, count * sizeof *frames, error);
    if (!profile->is_limited)
        return index;
    profile->stack_bytes += index == known ? count * sizeof *frames + BYTES_BESIDE_A_STACK : 0;
    struct place nowhere = {0};
    bool is_allowed =
        bounds_allow_walk(&profile->limits, &profile->deep_frames, count, nowhere, error) &&
        bounds_allow(&profile->limits, LIMIT_HELD_BYTES, profile->stack_bytes, nowhere, error);
    return is_allowed ? index : NONE;
}

void profile_set_limits(struct profile *profile, const struct bounds *bounds) {
    if (!profile)
        return;
    profile->is_limited = true;
    for (uint32_t limit = 0; limit < LIMIT_COUNT; limit++)
        profile->limits.limits[limit] = bounds_limit(bounds, (enum limit)limit);
}

bool profile_allow_spelling(const struct profile *profile, const struct bounds *bounds,
                            struct error *error) {
    uint64_t *names = allocate(profile->frames.count, sizeof *names, error);
    uint64_t *stacks = allocate(profile->stacks.keys.count, sizeof *stacks, error), total = 0;
    for (uint32_t i = 0; names && i < profile->frames.count; i++)
        names[i] = strlen(profile->frames.items[i].name) + 1;
    for (uint32_t i = 0; names && stacks && i < profile->stacks.keys.count; i++) {
        struct stack stack = profile_stack(profile, i);
        for (uint32_t depth = 0; depth < stack.count; depth++)
            stacks[i] += names[stack.frames[depth]];
    }
    for (uint32_t view = 0; stacks && view < VIEW_COUNT; view++)
        for (uint32_t i = 0; i < profile->views[view].rows.count; i++)
            total = add_saturating(total, stacks[profile->views[view].rows.items[i].stack]);
    free(names);
    free(stacks);
    return !failed(error) &&
           bounds_allow(bounds, LIMIT_OUTPUT_BYTES, total, (struct place){0}, error);
}

struct stack profile_stack(const struct profile *profile, uint32_t index) {
    const struct interned *key = &profile->stacks.keys.items[index];
    return (struct stack){key->bytes, (uint32_t)(key->size / sizeof(uint32_t))};
}

/* Texts are interned, so their addresses tell them apart. */
static uint64_t hash_of_row(const struct row *row) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = row->stack;
    UNROLLED
    for (size_t i = 0; i < COUNT_OF(row_traits); i++)
        hash = (hash * golden_ratio) ^ row_value(row, row_traits[i]);
    return mix_bits(hash);
}

static bool is_same_row(const struct row *a, const struct row *b) {
    UNROLLED
    for (size_t i = 0; i < COUNT_OF(row_traits); i++)
        if (row_value(a, row_traits[i]) != row_value(b, row_traits[i]))
            return false;
    return a->stack == b->stack;
}

/* The row's texts are the profile's own. */
static uint32_t add_own_row(struct row_table *table, const struct row *row,
                            struct hash_search search, struct error *error) {
    uint32_t index = hash_index_next(&table->by_hash, &search);
    while (index != NONE && !is_same_row(&table->rows.items[index], row))
        index = hash_index_next(&table->by_hash, &search);
    table->carried = true;
    if (index == NONE) {
        index = table->rows.count;
        return ARRAY_APPEND(&table->rows, *row, error) &&
                       hash_index_add(&table->by_hash, search, index, error)
                   ? index
                   : NONE;
    }
    row_add_weights(&table->rows.items[index], row);
    return index;
}

uint32_t profile_add_row(struct profile *profile, enum view view, const struct row *row,
                         struct error *error) {
    struct row copy = *row;
    UNROLLED
    for (uint32_t field = 0; field < ROW_FIELDS; field++)
        if (row_fields[field].storage == STORED_TEXT && row_text(row, field))
            row_set_text(&copy, field, profile_text(profile, row_text(row, field), error));
    if (failed(error) || row->stack == NONE)
        return NONE;
    return add_own_row(&profile->views[view], &copy, hash_search(hash_of_row(&copy)), error);
}

bool profile_add_rows(struct profile *profile, enum view view, uint32_t count, row_source *source,
                      void *context, struct error *error) {
    enum { BATCH = 32 };
    struct row_table *table = &profile->views[view];
    struct row rows[BATCH];
    struct hash_search searches[BATCH] = {{0}};
    uint64_t most = (uint64_t)table->rows.count + count;
    table->carried = true;
    if (!ARRAY_RESERVE(&table->rows, most, error) ||
        !hash_index_reserve(&table->by_hash, most, error))
        return false;
    for (uint32_t done = 0, size = 0; done < count && !failed(error); done += size) {
        size = (uint32_t)min_u64(count - done, BATCH);
        for (uint32_t i = 0; i < size && !failed(error); i++) {
            rows[i] = source(context, done + i, error);
            searches[i] = hash_index_prefetch_slot(&table->by_hash, hash_of_row(&rows[i]));
        }
        hash_index_prefetch_items(&table->by_hash, searches, size, table->rows.items, sizeof *rows);
        for (uint32_t i = 0; i < size && !failed(error); i++)
            add_own_row(table, &rows[i], searches[i], error);
    }
    return !failed(error);
}

uint64_t profile_total(const struct profile *profile, enum view view) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < profile->views[view].rows.count; i++)
        total = add_saturating(total, profile->views[view].rows.items[i].count);
    return total;
}

/* The subject tells apart the diagnostics of one code: it is the file, or what was not read. */
static uint64_t key_of_diagnostic(const struct profile *profile, const char *code,
                                  const char *subject) {
    return (uint64_t)intern_find(&profile->diagnostic_codes, code, strlen(code)) << 32 |
           intern_find(&profile->texts, subject, strlen(subject));
}

/* NULL if there is none. */
static struct diagnostic *find_diagnostic(const struct profile *profile, const char *code,
                                          const char *subject) {
    uint32_t index =
        map_get(&profile->diagnostics_by_key, key_of_diagnostic(profile, code, subject));
    return index == NONE ? NULL : &profile->diagnostics.items[index];
}

static bool add_diagnostic(struct profile *profile, struct diagnostic diagnostic,
                           const char *subject, struct error *error) {
    diagnostic.code = intern_text(&profile->diagnostic_codes, diagnostic.code, error);
    diagnostic.message = profile_text(profile, diagnostic.message, error);
    diagnostic.file = diagnostic.file ? profile_text(profile, diagnostic.file, error) : NULL;
    subject = profile_text(profile, subject, error);
    return !failed(error) && ARRAY_APPEND(&profile->diagnostics, diagnostic, error) &&
           map_put(&profile->diagnostics_by_key,
                   key_of_diagnostic(profile, diagnostic.code, subject),
                   profile->diagnostics.count - 1, error);
}

bool profile_diagnose(struct profile *profile, struct diagnostic diagnostic, struct error *error,
                      const char *format, ...) {
    diagnostic.count = max_u64(diagnostic.count, 1);
    const char *file = or_empty(diagnostic.file);
    struct diagnostic *earlier = find_diagnostic(profile, diagnostic.code, file);
    if (earlier) {
        earlier->count = add_saturating(earlier->count, diagnostic.count);
        earlier->damage |= diagnostic.damage;
        return true;
    }
    struct buffer message = {.error = error};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&message, format, arguments);
    va_end(arguments);
    diagnostic.message = buffer_string(&message);
    bool added = add_diagnostic(profile, diagnostic, file, error);
    buffer_release(&message);
    return added;
}

bool profile_has_diagnostic(const struct profile *profile, const char *code) {
    return intern_find(&profile->diagnostic_codes, code, strlen(code)) != NONE;
}

bool profile_not_read(struct profile *profile, uint64_t count, struct error *error,
                      const char *format, ...) {
    enum { MOST_NAMED = 100 };
    struct buffer text = {.error = error};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    const char *thing = buffer_string(&text);
    if (profile->diagnostics.count >= MOST_NAMED && !find_diagnostic(profile, NOT_READ, thing))
        thing = "other things";
    struct diagnostic *earlier = find_diagnostic(profile, NOT_READ, thing);
    struct diagnostic first = {
        .code = NOT_READ, .message = thing, .offset = UINT64_MAX, .count = count};
    if (earlier)
        earlier->count = add_saturating(earlier->count, count);
    else
        add_diagnostic(profile, first, thing, error);
    buffer_release(&text);
    return !failed(error);
}

bool profile_add_side_file(struct profile *profile, struct side_file file, struct error *error) {
    file.name = profile_text(profile, file.name, error);
    return file.name && ARRAY_APPEND(&profile->side_files, file, error);
}
