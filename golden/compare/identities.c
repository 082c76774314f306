#include "golden/compare/identities.h"

#include "golden/compare/spelling.h"
#include "spec/base/text.h"

enum { AMBIGUITIES_SHOWN = 3 };

/* The module and namespace of what drives a program that `tracesmith workload` wrote. */
#define WORKLOAD_DRIVER "Tracesmith.Workload"

/* A frame in the spelling that both sides can reach. */
struct reading {
    const char *module, *method, *parameters;
};

struct identity {
    const char *name;
    const struct frame *first; /* the first of ours that has it */
};

struct reader {
    const struct profile *const *profiles;
    const struct compare_options *options;
    bool folded;
    struct identities *result;
    struct reading *readings[SIDE_COUNT];
    uint32_t shared_parts;
    struct name_parts parts;
    struct buffer text, *notes;
    struct intern_table without_module, without_parameters; /* methods, on both sides */
    struct intern_table keys;
    ARRAY(struct identity) identities; /* by key */
    uint32_t ambiguities;
    struct error *error;
};

static bool is_foreign_code(const struct frame *frame) {
    return frame->kind == FRAME_FOREIGN && frame_role(frame) == ROLE_CODE;
}

/* Leaves the frame's parts in reader->parts. */
static void split(struct reader *reader, enum side side, const struct dialect *dialect,
                  const struct frame *frame) {
    const struct profile *other = reader->profiles[!side];
    uint32_t twin = frame->kind == FRAME_FOREIGN && dialect == dialects
                        ? intern_find(&other->frame_names, frame->name, strlen(frame->name))
                        : NONE;
    if (twin != NONE)
        frame = &other->frames.items[twin];
    struct name_parts *parts = &reader->parts;
    if (frame->kind == FRAME_FOREIGN || !*frame->method) {
        dialect_split(dialect, frame, parts);
        return;
    }
    parts->module.size = parts->method.size = parts->parameters.size = 0;
    buffer_text(&parts->module, frame->module);
    buffer_format(&parts->method, "%s%s%s", frame->type, *frame->type ? "." : "", frame->method);
    buffer_text(&parts->parameters, frame->parameters);
}

static const char *loose_method(struct reader *reader) {
    reader->text.size = 0;
    spell_without_type_arguments(&reader->text, buffer_string(&reader->parts.method));
    return buffer_string(&reader->text);
}

/* The dialect that most names fit. Of two that fit as many, the one that finds more of the other
 * side's methods: only their shape decides how much of a name is compared. */
static const struct dialect *detect_dialect(struct reader *reader, enum side side) {
    const struct profile *profile = reader->profiles[side], *other = reader->profiles[!side];
    if (profile->exporter && (strstr(profile->exporter, "TraceEvent") ||
                              text_starts_with(profile->exporter, "tracesmith")))
        return dialects;
    struct intern_table known = {0};
    for (uint32_t i = UNKNOWN_FRAME + 1; i < other->frames.count; i++) {
        split(reader, !side, dialects, &other->frames.items[i]);
        intern_text(&known, loose_method(reader), reader->error);
    }
    const struct dialect *best = dialects;
    uint64_t best_score = 0;
    for (const struct dialect *dialect = dialects; dialect < dialects + DIALECT_COUNT; dialect++) {
        uint64_t score = 0;
        for (uint32_t i = 0; i < profile->frames.count; i++) {
            const struct frame *frame = &profile->frames.items[i];
            if (!is_foreign_code(frame) || !dialect_split(dialect, frame, &reader->parts))
                continue;
            const char *method = loose_method(reader);
            score += (UINT64_C(1) << 32) + (intern_find(&known, method, strlen(method)) != NONE);
        }
        best = score > best_score ? dialect : best;
        best_score = max_u64(score, best_score);
    }
    intern_release(&known);
    return best;
}

static void choose_dialect(struct reader *reader, enum side side) {
    const struct profile *profile = reader->profiles[side];
    const struct dialect *dialect = dialects;
    for (uint32_t i = 0; i < profile->frames.count; i++)
        if (is_foreign_code(&profile->frames.items[i])) {
            dialect =
                reader->options->dialect ? reader->options->dialect : detect_dialect(reader, side);
            break;
        }
    reader->result->dialects[side] = dialect;
    reader->shared_parts &= dialect->parts;
    if (dialect != dialects)
        buffer_format(reader->notes, "note: the %s names are read in the %s dialect\n",
                      side == EXPECTED ? "expected" : "actual", dialect->name);
}

/* `typed` is the method, perhaps without leading parts of its type, or with its module or
 * parameters. */
static bool names_root(struct reader *reader, const char *typed, const struct reading *reading) {
    const char *mark = strchr(typed, '!'), *open = strchr(typed, '(');
    struct buffer *text = &reader->text;
    if (mark && (!open || mark < open)) {
        text->size = 0;
        buffer_bytes(text, typed, (size_t)(mark - typed));
        if (*reading->module && !text_equal_ignoring_case(buffer_string(text), reading->module))
            return false;
        typed = mark + 1;
    }
    text->size = 0;
    if (open && !(reader->shared_parts & PART_EVENT_SPELLING))
        spell_parameters(text, open);
    if (open && *reading->parameters &&
        !text_equal(text->size ? buffer_string(text) : open, reading->parameters))
        return false;
    size_t size = open ? (size_t)(open - typed) : strlen(typed), whole = strlen(reading->method);
    if (size > whole || memcmp(reading->method + whole - size, typed, size) != 0)
        return false;
    return size == whole || strchr(".+", reading->method[whole - size - 1]);
}

static bool belongs_to_runtime(const struct reading *reading) {
    static const char *const namespaces[] = {"System.", "Internal.", "Interop.", "Interop+",
                                             "Microsoft.Win32."};
    if (strstr(reading->method, "IL_STUB_") || text_starts_with(reading->method, "stub<"))
        return true;
    if (text_starts_with(reading->method, WORKLOAD_DRIVER ".") ||
        text_equal_ignoring_case(reading->module, WORKLOAD_DRIVER))
        return true;
    if (*reading->module)
        return text_starts_with(reading->module, CORE_LIBRARY) ||
               text_equal_ignoring_case(reading->module, CORE_LIBRARY);
    for (size_t i = 0; i < COUNT_OF(namespaces); i++)
        if (text_starts_with(reading->method, namespaces[i]))
            return true;
    return false;
}

static const char *keep(struct reader *reader, const char *text) {
    const char *copy = arena_text(&reader->result->arena, text, reader->error);
    return copy ? copy : "";
}

static void read_frame(struct reader *reader, enum side side, uint32_t index) {
    const struct dialect *dialect = reader->result->dialects[side];
    struct reading *reading = &reader->readings[side][index];
    struct name_parts *parts = &reader->parts;
    uint32_t shared = reader->shared_parts;
    split(reader, side, dialect, &reader->profiles[side]->frames.items[index]);
    reading->module = shared & PART_MODULE ? keep(reader, buffer_string(&parts->module)) : "";
    reading->method = keep(reader, shared & PART_TYPE_ARGUMENTS ? buffer_string(&parts->method)
                                                                : loose_method(reader));
    reader->text.size = 0;
    if (shared & PART_PARAMETERS)
        (shared & PART_EVENT_SPELLING ? buffer_text : spell_parameters)(
            &reader->text, buffer_string(&parts->parameters));
    reading->parameters = keep(reader, buffer_string(&reader->text));
    /* Events give some of a dynamic method's parameter types only by their address, and leave the
     * calling convention out of a function pointer. */
    if (!(shared & PART_EVENT_SPELLING) &&
        (strstr(reading->parameters, "pMT:") || strstr(reading->parameters, "fnptr")))
        intern_text(&reader->without_parameters, reading->method, reader->error);
    if (!*reading->module && !(dialect->parts & PART_NATIVE_MODULE))
        intern_text(&reader->without_module, reading->method, reader->error);
    reader->text.size = 0;
    if (reader->folded && spell_state_machine_owner(&reader->text, reading->method)) {
        reading->method = keep(reader, buffer_string(&reader->text));
        reader->result->frames[side][index].move_next = true;
        intern_text(&reader->without_parameters, reading->method, reader->error);
    }
}

static bool lists(const struct intern_table *table, const char *method) {
    return intern_find(table, method, strlen(method)) != NONE;
}

static void note_ambiguity(struct reader *reader, const struct frame *first,
                           const struct frame *second) {
    if (reader->shared_parts == EVERY_PART || reader->ambiguities++ >= AMBIGUITIES_SHOWN)
        return;
    const struct dialect *const *both = reader->result->dialects;
    buffer_format(reader->notes, "note: the %s dialect cannot tell ",
                  both[both[ACTUAL] != dialects]->name);
    buffer_printable(reader->notes, first->name);
    buffer_text(reader->notes, " from ");
    buffer_printable(reader->notes, second->name);
    buffer_text(reader->notes, ", so they count as one\n");
}

static void identify(struct reader *reader, enum side side, uint32_t index) {
    const struct frame *frame = &reader->profiles[side]->frames.items[index];
    struct frame_identity *result = &reader->result->frames[side][index];
    struct reading reading = reader->readings[side][index];
    result->of_runtime = frame->kind == FRAME_STUB || belongs_to_runtime(&reading);
    if (lists(&reader->without_module, reading.method))
        reading.module = "";
    if (lists(&reader->without_parameters, reading.method))
        reading.parameters = "";
    /* A workload's driver has a Main too. */
    result->is_root = reader->options->root &&
                      !text_starts_with(reading.method, WORKLOAD_DRIVER ".") &&
                      names_root(reader, reader->options->root, &reading);
    struct buffer *key = &reader->text;
    key->size = 0;
    spell_module(key, reading.module);
    buffer_format(key, "!%s%s", reading.method, reading.parameters);
    uint32_t found =
        failed(reader->error) ? NONE : intern(&reader->keys, key->data, key->size, reader->error);
    if (found == reader->identities.count) {
        struct identity identity = {arena_format(&reader->result->arena, reader->error, "%s%s%s%s",
                                                 reading.module, *reading.module ? "!" : "",
                                                 reading.method, reading.parameters),
                                    NULL};
        (void)ARRAY_APPEND(&reader->identities, identity, reader->error);
    }
    if (found >= reader->identities.count)
        return;
    struct identity *identity = &reader->identities.items[found];
    result->name = identity->name;
    if (frame->kind == FRAME_FOREIGN || result->move_next)
        return;
    if (identity->first)
        note_ambiguity(reader, identity->first, frame);
    else
        identity->first = frame;
}

static void for_each_method(struct reader *reader,
                            void (*visit)(struct reader *, enum side, uint32_t)) {
    for (uint32_t side = 0; side < SIDE_COUNT; side++)
        for (uint32_t i = 0; i < reader->profiles[side]->frames.count && !failed(reader->error);
             i++)
            if (reader->result->frames[side][i].role == ROLE_CODE)
                visit(reader, side, i);
}

static void start_side(struct reader *reader, enum side side) {
    const struct profile *profile = reader->profiles[side];
    struct arena *arena = &reader->result->arena;
    uint32_t count = profile->frames.count;
    struct frame_identity *frames = arena_array(arena, count, sizeof *frames, reader->error);
    reader->result->frames[side] = frames;
    reader->readings[side] = arena_array(arena, count, sizeof(struct reading), reader->error);
    for (uint32_t i = 0; frames && i < count; i++) {
        frames[i].role = frame_role(&profile->frames.items[i]);
        frames[i].name = frames[i].role == ROLE_UNKNOWN ? "?!?" : NULL;
    }
    choose_dialect(reader, side);
}

bool identify_frames(const struct profile *const profiles[SIDE_COUNT],
                     const struct compare_options *options, bool folded,
                     struct identities *identities, struct buffer *notes) {
    struct error *error = notes->error;
    struct reader reader = {.profiles = profiles,
                            .options = options,
                            .folded = folded,
                            .result = identities,
                            .shared_parts = EVERY_PART,
                            .parts = {{.error = error}, {.error = error}, {.error = error}},
                            .text.error = error,
                            .notes = notes,
                            .error = error};
    start_side(&reader, EXPECTED);
    start_side(&reader, ACTUAL);
    for_each_method(&reader, read_frame);
    for_each_method(&reader, identify);
    if (reader.ambiguities > AMBIGUITIES_SHOWN)
        buffer_format(notes, "note: the same goes for %" PRIu32 " more\n",
                      reader.ambiguities - AMBIGUITIES_SHOWN);
    name_parts_release(&reader.parts);
    buffer_release(&reader.text);
    intern_release(&reader.without_module);
    intern_release(&reader.without_parameters);
    intern_release(&reader.keys);
    ARRAY_RELEASE(&reader.identities);
    return !failed(error);
}

void identities_release(struct identities *identities) {
    arena_release(&identities->arena);
}
