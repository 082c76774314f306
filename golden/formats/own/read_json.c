#include "golden/formats/own/read_json.h"

#include "golden/formats/own/writers.h"
#include "spec/base/text.h"
#include "spec/json/json_stream.h"
#include "spec/profile/phrases.h"

struct reader {
    struct json_stream *json;
    struct profile *profile;
    struct error *error;
    ARRAY(uint32_t) stack;
    struct place uncounted, untimed; /* the first sample rows to lack each weight */
};

/* The index of the next key in `names`, having passed null values and named other keys; NONE at the
 * end of the object. `seen` has a bit for each key so far. */
static uint32_t next_member(struct reader *reader, const char *const *names, uint32_t count,
                            uint32_t *seen) {
    for (const char *key; (key = json_next_key(reader->json));) {
        uint32_t index = name_index(names, count, key);
        if (index == NONE) {
            profile_not_read(reader->profile, 1, reader->error, "the key \"%s\"", key);
            json_skip(reader->json);
        } else if (*seen >> index & 1) {
            json_fail(reader->json, "the key '%s' is repeated", names[index]);
        } else if (!json_take_null(reader->json)) {
            *seen |= UINT32_C(1) << index;
            return index;
        }
    }
    return NONE;
}

#define NEXT_MEMBER(reader, names, seen) next_member(reader, names, COUNT_OF(names), seen)

/* The profile's copy; NULL on failure. */
static const char *read_string(struct reader *reader, const char *what) {
    const char *text = json_string(reader->json, what);
    return text ? profile_text(reader->profile, text, reader->error) : NULL;
}

/* 0 on failure. */
static uint32_t read_choice(struct reader *reader, const char *what, const char *const *names,
                            uint32_t count) {
    const char *text = json_string(reader->json, what);
    uint32_t index = text ? name_index(names, count, text) : 0;
    if (index != NONE)
        return index;
    struct buffer choices = {.error = reader->error};
    for (uint32_t i = 0; i < count; i++)
        buffer_format(&choices, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " or ", names[i]);
    json_fail(reader->json, "%s must be %s, not '%.60s'", what, buffer_string(&choices), text);
    buffer_release(&choices);
    return 0;
}

static uint64_t read_hex(struct reader *reader, const char *what) {
    const char *text = json_string(reader->json, what);
    if (!text)
        return 0;
    const char *digits = text + (text_starts_with(text, "0x") ? 2 : 0);
    char prefixed[19] = "0x";
    uint64_t value = 0;
    if (strlen(digits) < sizeof prefixed - 2)
        memcpy(prefixed + 2, digits, strlen(digits) + 1);
    if (!text_to_u64(prefixed, &value))
        json_fail(reader->json, "%s must be at most 16 hex digits, not '%.60s'", what, text);
    return value;
}

static void read_side_file(struct reader *reader) {
    enum { KIND, NAME, DIGEST, BASE };
    static const char *const keys[] = {"kind", "name", "xxh3", "base"};
    struct side_file file = {0};
    json_enter_object(reader->json, "a side file");
    struct place place = json_place(reader->json);
    uint32_t seen = 0;
    for (uint32_t key; (key = NEXT_MEMBER(reader, keys, &seen)) != NONE;)
        if (key == KIND)
            file.kind =
                read_choice(reader, keys[key], side_file_kind_names, REPLAYED_SIDE_FILE_KINDS);
        else if (key == NAME)
            file.name = read_string(reader, keys[key]);
        else
            *(key == DIGEST ? &file.digest : &file.base) = read_hex(reader, keys[key]);
    if (!file.name || !(seen >> KIND & 1) || !(seen >> DIGEST & 1))
        json_fail_at(reader->json, place, "a side file needs a kind, a name and an xxh3");
    else if (!*file.name || strpbrk(file.name, "/\\"))
        json_fail_at(reader->json, place, "a side file's name must have no folder");
    else
        profile_add_side_file(reader->profile, file, reader->error);
}

static void read_each(struct reader *reader, const char *what, void (*read)(struct reader *)) {
    json_enter_array(reader->json, what);
    while (json_next_item(reader->json))
        read(reader);
}

static void read_trace(struct reader *reader) {
    enum { INTERVAL, EVENTS, LOST, DIGEST, TRUNCATED, SIDE_FILES };
    static const char *const keys[] = {"interval_ns", "events",    "lost",
                                       "xxh3",        "truncated", "side_files"};
    struct trace_facts *trace = &reader->profile->trace;
    uint64_t *const numbers[] = {&trace->interval_ns, &trace->events, &trace->lost};
    json_enter_object(reader->json, "trace");
    uint32_t seen = 0;
    for (uint32_t key; (key = NEXT_MEMBER(reader, keys, &seen)) != NONE;)
        if (key <= LOST)
            json_u64(reader->json, keys[key], numbers[key]);
        else if (key == DIGEST)
            trace->digest = read_hex(reader, keys[key]);
        else if (key == TRUNCATED)
            json_bool(reader->json, keys[key], &trace->truncated);
        else
            read_each(reader, keys[key], read_side_file);
    trace->has_digest = seen >> DIGEST & 1;
}

/* Here a name is one frame, whatever module `frames` has given it. */
static uint32_t frame_named(struct reader *reader, const char *name) {
    if (!name || failed(reader->error))
        return NONE;
    struct frame frame = {.name = name, .kind = FRAME_FOREIGN};
    uint32_t known = intern_find(&reader->profile->frame_names, name, strlen(name));
    return known != NONE ? known : profile_add_frame(reader->profile, &frame, reader->error);
}

static uint32_t read_stack(struct reader *reader) {
    reader->stack.count = 0;
    json_enter_array(reader->json, "stack");
    while (json_next_item(reader->json)) {
        uint32_t frame = frame_named(reader, json_string(reader->json, "a frame"));
        if (frame != NONE)
            (void)ARRAY_APPEND(&reader->stack, frame, reader->error);
    }
    return profile_add_stack(reader->profile, reader->stack.items, reader->stack.count,
                             reader->error);
}

static void read_field(struct reader *reader, struct row *row, enum row_field field) {
    const struct row_field_descriptor *descriptor = &row_fields[field];
    uint64_t number = 0;
    bool flag = false;
    switch (descriptor->storage) {
    case STORED_NUMBER:
        json_u64(reader->json, descriptor->key, &number);
        row_set(row, field, number);
        break;
    case STORED_FLAG:
        json_bool(reader->json, descriptor->key, &flag);
        row_set(row, field, flag);
        break;
    case STORED_WORD:
        row_set(row, field,
                read_choice(reader, descriptor->key, descriptor->words, descriptor->word_count));
        break;
    case STORED_TEXT:
        row_set_text(row, field, read_string(reader, descriptor->key));
        break;
    }
}

enum { STACK_KEY = ROW_FIELDS };

/* Returns a bit for each key that it met. The fields of every view are checked. */
static uint32_t read_row_members(struct reader *reader, struct row *row) {
    const char *keys[STACK_KEY + 1] = {[STACK_KEY] = "stack"};
    for (uint32_t field = 0; field < ROW_FIELDS; field++)
        keys[field] = row_fields[field].key;
    uint32_t seen = 0;
    for (uint32_t key; (key = NEXT_MEMBER(reader, keys, &seen)) != NONE;)
        if (key == STACK_KEY)
            row->stack = read_stack(reader);
        else
            read_field(reader, row, key);
    return seen;
}

/* The keys for a count stand for each other in every view. */
static void name_unused_fields(struct reader *reader, enum view view, uint32_t seen) {
    for (uint32_t field = 0; field < ROW_FIELDS; field++)
        if (seen & ROW_BIT(field) && !view_has(view, field) &&
            row_fields[field].offset != row_fields[ROW_FIELD_COUNT].offset)
            profile_not_read(reader->profile, 1, reader->error, "the key \"%s\" in %s",
                             row_fields[field].key, view_names[view]);
}

static void read_row(struct reader *reader, enum view view) {
    const struct view_descriptor *descriptor = &view_table[view];
    struct row row = {0};
    row_forget_traits(&row, 0);
    json_enter_object(reader->json, "a row");
    struct place place = json_place(reader->json);
    uint32_t seen = read_row_members(reader, &row);
    enum row_field amount = field_of_unit(descriptor->unit);
    bool counted =
        seen & (ROW_BIT(ROW_FIELD_COUNT) | ROW_BIT(ROW_FIELD_EVENTS) | ROW_BIT(ROW_FIELD_OBJECTS));
    bool has_amount = seen & ROW_BIT(amount);
    if (!(seen & ROW_BIT(STACK_KEY)))
        json_fail_at(reader->json, place, "this row of %s has no stack", view_names[view]);
    else if (!counted && !has_amount && (descriptor->is_sampled || amount == ROW_FIELD_COUNT))
        json_fail_at(reader->json, place, "this row of %s has no count", view_names[view]);
    else if (!counted && !has_amount)
        json_fail_at(reader->json, place, "this row of %s has no %s and no count", view_names[view],
                     row_fields[amount].key);
    if (!(seen & ROW_BIT(ROW_FIELD_BASIS)))
        row.basis = seen & ROW_BIT(ROW_FIELD_OBJECTS) ? BASIS_EXACT : BASIS_SAMPLED;
    if (descriptor->is_sampled && !counted && !reader->uncounted.line)
        reader->uncounted = place;
    if (descriptor->is_sampled && !has_amount && !reader->untimed.line)
        reader->untimed = place;
    reader->profile->views[view].states_amounts |= has_amount;
    name_unused_fields(reader, view, seen);
    row = row_with_only(&row, descriptor->fields);
    profile_add_row(reader->profile, view, &row, reader->error);
}

/* A later release may know more tiers, and they decide no comparison. */
static uint32_t read_tiers(struct reader *reader) {
    uint32_t tiers = 0;
    json_enter_array(reader->json, "tiers");
    while (json_next_item(reader->json)) {
        const char *name = json_string(reader->json, "a tier");
        uint32_t tier = name ? name_index(tier_names, TIER_COUNT, name) : NONE;
        tiers |= tier == NONE ? 0 : tier_bit(tier);
    }
    return tiers;
}

static void read_frame(struct reader *reader, const char *name) {
    enum { MODULE, TYPE, METHOD, PARAMETERS, KIND, TIERS };
    static const char *const keys[] = {"module", "type", "method", "parameters", "kind", "tiers"};
    uint32_t index = frame_named(reader, name), seen = 0;
    if (index == NONE)
        return;
    struct frame frame = reader->profile->frames.items[index];
    const char **const parts[] = {&frame.module, &frame.type, &frame.method, &frame.parameters};
    json_enter_object(reader->json, "an entry of frames");
    for (uint32_t key; (key = NEXT_MEMBER(reader, keys, &seen)) != NONE;)
        if (key <= PARAMETERS)
            *parts[key] = read_string(reader, keys[key]);
        else if (key == KIND)
            frame.kind = read_choice(reader, keys[key], frame_kind_names, FRAME_KIND_COUNT);
        else
            frame.tiers = read_tiers(reader);
    if (failed(reader->error) || index == UNKNOWN_FRAME)
        return;
    if (!(seen >> KIND & 1) && seen >> METHOD & 1)
        frame.kind = managed_frame_kind(frame.module, frame.type, frame.method);
    reader->profile->frames.items[index] = frame;
}

/* An adapter may call a frame what it likes. In a golden the name is spelt from the parts, so one
 * of the two was edited if they disagree, and the frame is then equal to no other. */
static void set_edited_frames_apart(struct reader *reader) {
    struct profile *profile = reader->profile;
    struct buffer text = {.error = reader->error};
    for (uint32_t i = 0;
         i < profile->frames.count && (profile->trace.has_digest || profile->trace.interval_ns);
         i++) {
        struct frame *frame = &profile->frames.items[i];
        text.size = 0;
        spell_frame(&text, frame);
        if (!*frame->method || text_equal(buffer_string(&text), frame->name))
            continue;
        text.size = 0;
        buffer_format(&text, "%s [but named %s]", frame->parameters, frame->name);
        const char *parameters = profile_text(profile, buffer_string(&text), reader->error);
        frame->parameters = parameters ? parameters : "";
    }
    buffer_release(&text);
}

static void read_diagnostic(struct reader *reader) {
    enum { CODE, MESSAGE, FILE_NAME, COUNT, OFFSET, DAMAGE };
    static const char *const keys[] = {"code", "message", "file", "count", "offset", "damage"};
    struct diagnostic found = {.message = "", .offset = UINT64_MAX};
    const char **const texts[] = {&found.code, &found.message, &found.file};
    json_enter_object(reader->json, "a diagnostic");
    struct place place = json_place(reader->json);
    uint32_t seen = 0;
    for (uint32_t key; (key = NEXT_MEMBER(reader, keys, &seen)) != NONE;)
        if (key <= FILE_NAME)
            *texts[key] = read_string(reader, keys[key]);
        else if (key == DAMAGE)
            json_bool(reader->json, keys[key], &found.damage);
        else
            json_u64(reader->json, keys[key], key == COUNT ? &found.count : &found.offset);
    if (!found.code)
        json_fail_at(reader->json, place, "a diagnostic needs a code");
    else if (!failed(reader->error))
        profile_diagnose(reader->profile, found, reader->error, "%s", found.message);
}

static void read_format(struct reader *reader) {
    const char *format = json_string(reader->json, "format");
    if (format && !text_equal(format, PROFILE_FORMAT_NAME))
        json_fail(reader->json, "the format is '%.60s', not '%s'", format, PROFILE_FORMAT_NAME);
}

static void read_version(struct reader *reader) {
    uint64_t version = 0;
    if (!json_u64(reader->json, "version", &version))
        return;
    if (version > PROFILE_FORMAT_VERSION)
        json_fail(reader->json,
                  "this profile has version %" PRIu64 ", and tracesmith %s reads up to version %d: "
                  "use a newer tracesmith",
                  version, TRACESMITH_VERSION, PROFILE_FORMAT_VERSION);
    else if (!version)
        json_fail(reader->json, "version must be at least 1");
}

/* An adapter that is older than a view may use its key for something else, such as a list of
 * messages. False if the value is of that sort. */
static bool read_view(struct reader *reader, enum view view) {
    struct json_stream *json = reader->json;
    bool is_later = !view_table[view].is_in_every_golden;
    if (is_later && json_peek(json).kind != JSON_ARRAY) {
        json_skip(json);
        return false;
    }
    json_enter_array(json, view_names[view]);
    bool has_rows = true;
    for (bool is_first = true; json_next_item(json); is_first = false) {
        has_rows &= !is_later || !is_first || json_peek(json).kind == JSON_OBJECT;
        if (has_rows)
            read_row(reader, view);
        else
            json_skip(json);
    }
    return has_rows;
}

static void read_document(struct reader *reader) {
    enum { FORMAT = VIEW_COUNT, VERSION, TRACE, FRAMES, DIAGNOSTICS };
    const char *keys[] = {[FORMAT] = "format", "version", "trace", "frames", "diagnostics"};
    memcpy(keys, view_names, sizeof view_names);
    uint32_t seen = 0;
    bool has_view = false;
    json_enter_object(reader->json, "a profile");
    for (uint32_t key; (key = NEXT_MEMBER(reader, keys, &seen)) != NONE;)
        if (key < VIEW_COUNT) {
            reader->profile->views[key].carried = read_view(reader, key);
            has_view |= reader->profile->views[key].carried;
            if (!reader->profile->views[key].carried)
                profile_not_read(reader->profile, 1, reader->error,
                                 "the key \"%s\", which is no array of rows", keys[key]);
        } else if (key == FRAMES) {
            json_enter_object(reader->json, keys[key]);
            for (const char *name; (name = json_next_key(reader->json));)
                read_frame(reader, name);
        } else if (key == DIAGNOSTICS) {
            read_each(reader, keys[key], read_diagnostic);
        } else {
            (key == FORMAT ? read_format : key == VERSION ? read_version : read_trace)(reader);
        }
    if (!has_view)
        json_fail_at(reader->json, (struct place){0}, "this JSON is no profile: it has no %s",
                     phrase_views(NULL).text);
    if (reader->uncounted.line && reader->untimed.line)
        json_fail_at(reader->json, reader->uncounted,
                     "this row has no count, and not every row has elapsed_ns");
    reader->profile->weights = reader->uncounted.line ? WEIGHTS_ELAPSED : WEIGHTS_COUNT;
    json_finish(reader->json);
    if (!failed(reader->error))
        set_edited_frames_apart(reader);
}

struct profile *profile_read_json(struct input *input, struct error *error) {
    struct reader reader = {.error = error};
    reader.json = json_open(input, error);
    reader.profile = reader.json ? profile_create(error) : NULL;
    if (reader.profile)
        read_document(&reader);
    json_close(reader.json);
    ARRAY_RELEASE(&reader.stack);
    if (!failed(error))
        return reader.profile;
    profile_destroy(reader.profile);
    error_in_file(error, input_name(input));
    return NULL;
}
