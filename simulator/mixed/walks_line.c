#include "simulator/mixed/walks_line.h"

#include <yajl/yajl_parse.h>

#include "spec/base/bounds.h"
#include "spec/base/text.h"

enum scope { IN_NOTHING, IN_LINE, IN_NATIVE_LIST, IN_WALK, IN_FRAME_LIST, IN_FRAME, IN_UNKNOWN };
enum value_type { VALUE_NUMBER, VALUE_BOOLEAN, VALUE_TEXT, VALUE_OBJECT, VALUE_LIST };

static const struct {
    const char *name;
    enum value_type type;
    uint32_t scopes;
} keys[KEY_COUNT] = {
    [KEY_VERSION] = {"version", VALUE_NUMBER, 1 << IN_LINE},
    [KEY_CODE] = {"code", VALUE_NUMBER, 1 << IN_LINE | 1 << IN_FRAME},
    [KEY_TICKS] = {"ticks", VALUE_NUMBER, 1 << IN_LINE},
    [KEY_PROCESS] = {"process", VALUE_NUMBER, 1 << IN_LINE},
    [KEY_THREAD] = {"thread", VALUE_NUMBER, 1 << IN_LINE},
    [KEY_IP] = {"ip", VALUE_NUMBER, 1 << IN_FRAME},
    [KEY_SP] = {"sp", VALUE_NUMBER, 1 << IN_FRAME},
    [KEY_CROSSES_MANAGED] = {"crosses_managed", VALUE_BOOLEAN, 1 << IN_LINE},
    [KEY_BROKEN] = {"broken", VALUE_BOOLEAN, 1 << IN_WALK},
    [KEY_FORMAT] = {"format", VALUE_TEXT, 1 << IN_LINE},
    [KEY_KIND] = {"kind", VALUE_TEXT, 1 << IN_LINE},
    [KEY_MODULE] = {"module", VALUE_TEXT, 1 << IN_LINE},
    [KEY_TYPE] = {"type", VALUE_TEXT, 1 << IN_LINE},
    [KEY_METHOD] = {"method", VALUE_TEXT, 1 << IN_LINE},
    [KEY_PARAMETERS] = {"parameters", VALUE_TEXT, 1 << IN_LINE},
    [KEY_TIER] = {"tier", VALUE_TEXT, 1 << IN_LINE},
    [KEY_SNAPSHOT] = {"snapshot", VALUE_OBJECT, 1 << IN_LINE},
    [KEY_NATIVE] = {"native", VALUE_LIST, 1 << IN_LINE},
    [KEY_FRAMES] = {"frames", VALUE_LIST, 1 << IN_WALK},
};

struct parser {
    struct walks_line *line;
    struct error *error;
    uint8_t scopes[DEEPEST_NESTING];
    uint32_t depth;
    enum walks_key key; /* of the next value; KEY_COUNT if it is unknown */
    struct walk walk;
    struct walk_frame frame;
    uint32_t frame_keys;
    /* The frames of the snapshot lie among those of the native walks, after this many walks. */
    uint32_t walks_before_snapshot;
};

static int refuse(struct parser *parser, const char *problem) {
    parser->line->problem = problem;
    return 0;
}

static enum scope current_scope(const struct parser *parser) {
    return parser->scopes[parser->depth];
}

static bool has_keys(enum scope scope) {
    return scope == IN_LINE || scope == IN_WALK || scope == IN_FRAME;
}

static bool is_ignored(const struct parser *parser) {
    enum scope scope = current_scope(parser);
    return scope == IN_UNKNOWN || (has_keys(scope) && parser->key == KEY_COUNT);
}

static bool expects(const struct parser *parser, enum value_type type) {
    enum scope scope = current_scope(parser);
    if (scope == IN_NOTHING || scope == IN_NATIVE_LIST || scope == IN_FRAME_LIST)
        return type == VALUE_OBJECT;
    return keys[parser->key].type == type;
}

static int on_key(void *context, const unsigned char *text, size_t size) {
    struct parser *parser = context;
    for (parser->key = 0; parser->key < KEY_COUNT; parser->key++) {
        const char *name = keys[parser->key].name;
        if (keys[parser->key].scopes >> current_scope(parser) & 1 && strlen(name) == size &&
            memcmp(name, text, size) == 0)
            break;
    }
    if (parser->key == KEY_COUNT || current_scope(parser) != IN_LINE)
        return 1;
    if (walks_line_has(parser->line, parser->key))
        return refuse(parser, "a key is repeated");
    parser->line->given |= UINT32_C(1) << parser->key;
    return 1;
}

static int store(struct parser *parser, enum value_type type, uint64_t value) {
    if (is_ignored(parser))
        return 1;
    if (!expects(parser, type))
        return refuse(parser, "a value has the wrong type");
    if (parser->key == KEY_CODE && value >= INT32_MAX)
        return refuse(parser, "a code is too large");
    if (current_scope(parser) == IN_LINE)
        parser->line->values[parser->key] = value;
    else if (parser->key == KEY_BROKEN)
        parser->walk.broken = value;
    else if (parser->key == KEY_CODE)
        parser->frame.tag = (uint32_t)value + 1;
    else
        *(parser->key == KEY_IP ? &parser->frame.ip : &parser->frame.sp) = value;
    parser->frame_keys |= UINT32_C(1) << parser->key;
    return 1;
}

/* A key whose value is null is absent. */
static int on_null(void *context) {
    struct parser *parser = context;
    enum scope scope = current_scope(parser);
    if (scope == IN_LINE && !is_ignored(parser))
        parser->line->given &= ~(UINT32_C(1) << parser->key);
    return scope == IN_UNKNOWN || has_keys(scope) || refuse(parser, "a value has the wrong type");
}

static int on_boolean(void *context, int value) {
    return store(context, VALUE_BOOLEAN, value != 0);
}

static int on_number(void *context, const char *text, size_t size) {
    char digits[24] = {0};
    uint64_t value = 0;
    if (is_ignored(context))
        return 1;
    if (size > 2 && memcmp(text + size - 2, ".0", 2) == 0)
        size -= 2;
    memcpy(digits, text, size < sizeof digits ? size : 0);
    if (!text_to_u64(digits, &value))
        return refuse(context, "a number is not a whole one of 64 bits");
    return store(context, VALUE_NUMBER, value);
}

/* A number may be a string, since JSON has no hex and many readers keep only 53 bits. */
static int on_string(void *context, const unsigned char *text, size_t size) {
    struct parser *parser = context;
    if (is_ignored(parser) || expects(parser, VALUE_NUMBER))
        return on_number(parser, (const char *)text, size);
    struct buffer *texts = &parser->line->texts;
    size_t position = texts->size;
    buffer_from_utf8(texts, text, size);
    buffer_byte(texts, 0);
    return !failed(parser->error) && store(parser, VALUE_TEXT, position);
}

static enum scope inner_scope(const struct parser *parser) {
    switch (current_scope(parser)) {
    case IN_NOTHING:
        return IN_LINE;
    case IN_LINE:
        return parser->key == KEY_NATIVE ? IN_NATIVE_LIST : IN_WALK;
    case IN_NATIVE_LIST:
        return IN_WALK;
    case IN_WALK:
        return IN_FRAME_LIST;
    default:
        return IN_FRAME;
    }
}

static int enter(struct parser *parser, enum value_type type) {
    if (parser->depth + 1 == DEEPEST_NESTING)
        return refuse(parser, "it is nested too deeply");
    if (!is_ignored(parser) && !expects(parser, type))
        return refuse(parser, "a value has the wrong type");
    enum scope scope = is_ignored(parser) ? IN_UNKNOWN : inner_scope(parser);
    parser->scopes[++parser->depth] = (uint8_t)scope;
    if (scope == IN_WALK)
        parser->walk = (struct walk){0};
    if (scope == IN_FRAME) {
        parser->frame = (struct walk_frame){0};
        parser->frame_keys = 0;
    }
    return 1;
}

static int on_object(void *context) {
    return enter(context, VALUE_OBJECT);
}

static int on_list(void *context) {
    return enter(context, VALUE_LIST);
}

static int on_end(void *context) {
    struct parser *parser = context;
    struct walks_line *line = parser->line;
    enum scope ended = parser->scopes[parser->depth--];
    if (ended == IN_FRAME) {
        if (!(parser->frame_keys >> KEY_IP & 1) || !(parser->frame_keys >> KEY_SP & 1))
            return refuse(parser, "a frame lacks its ip or its sp");
        parser->walk.count++;
        return ARRAY_APPEND(&line->frames, parser->frame, parser->error);
    }
    if (ended != IN_WALK)
        return 1;
    if (current_scope(parser) == IN_NATIVE_LIST)
        return ARRAY_APPEND(&line->native, parser->walk, parser->error);
    line->snapshot = parser->walk;
    parser->walks_before_snapshot = line->native.count;
    return 1;
}

/* The frames have stopped moving, so each walk can point at its own. */
static void place_walks(struct walks_line *line, uint32_t walks_before_snapshot) {
    const struct walk_frame *next = line->frames.items;
    for (uint32_t i = 0; next && i <= line->native.count; i++) {
        struct walk *walk = i == walks_before_snapshot
                                ? &line->snapshot
                                : &line->native.items[i - (i > walks_before_snapshot)];
        walk->frames = next;
        next += walk->count;
    }
}

/* yajl does not survive a failed allocation, so it draws on memory reserved beforehand. It needs
 * two buffers that double until they hold the longest token, and a few small blocks. */
enum { PARSER_FIXED_BYTES = 16384, PARSER_BYTES_PER_BYTE = 8, PARSER_ALIGNMENT = 16 };

static void *take_memory(void *context, size_t size) {
    struct buffer *memory = context;
    uint8_t *block = memory->data + memory->size;
    memory->size += (size_t)align_up(size, PARSER_ALIGNMENT);
    return block;
}

static void *retake_memory(void *context, void *old, size_t size) {
    uint8_t *block = take_memory(context, size);
    if (old)
        memcpy(block, old, (size_t)min_u64(size, (size_t)(block - (uint8_t *)old)));
    return block;
}

static void keep_memory(void *context, void *block) {
    (void)context;
    (void)block;
}

/* The surrogate that an escape such as \ud800 stands for, or 0. */
static uint32_t escaped_surrogate(const uint8_t *text, size_t size) {
    char hex[7] = "0x";
    uint64_t unit = 0;
    if (size < 6 || text[0] != '\\' || text[1] != 'u')
        return 0;
    memcpy(hex + 2, text + 2, 4);
    return text_to_u64(hex, &unit) && is_surrogate((uint32_t)unit) ? (uint32_t)unit : 0;
}

/* A .NET name may hold half a surrogate pair, whose escape yajl would mangle. As raw WTF-8 it
 * passes through. */
static void unescape_surrogates(const uint8_t *text, size_t size, struct buffer *plain) {
    for (size_t at = 0; at < size;) {
        uint32_t unit = escaped_surrogate(text + at, size - at);
        bool paired =
            unit && unit < 0xDC00 && escaped_surrogate(text + at + 6, size - at - 6) >= 0xDC00;
        size_t taken = paired ? 12 : unit ? 6 : (size_t)min_u64(1 + (text[at] == '\\'), size - at);
        if (unit && !paired)
            buffer_code_point(plain, unit);
        else
            buffer_bytes(plain, text + at, taken);
        at += taken;
    }
}

bool walks_line_parse(struct walks_line *line, const uint8_t *text, size_t size,
                      struct error *error) {
    static const yajl_callbacks callbacks = {.yajl_null = on_null,
                                             .yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_start_map = on_object,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = on_end,
                                             .yajl_start_array = on_list,
                                             .yajl_end_array = on_end};
    line->given = line->frames.count = line->native.count = 0;
    line->texts.size = line->plain.size = line->parser_memory.size = 0;
    line->texts.error = line->plain.error = line->parser_memory.error = error;
    if (memchr(text, '\\', size)) {
        unescape_surrogates(text, size, &line->plain);
        text = line->plain.data;
        size = line->plain.size;
    }
    line->snapshot = (struct walk){0};
    line->problem = "it is not one whole JSON object";
    uint64_t needed = PARSER_FIXED_BYTES + (uint64_t)size * PARSER_BYTES_PER_BYTE;
    if (failed(error) || needed > SIZE_MAX / 2 ||
        !buffer_reserve(&line->parser_memory, (size_t)needed))
        return fail_memory(error);
    struct parser parser = {.line = line, .error = error};
    yajl_alloc_funcs memory = {take_memory, retake_memory, keep_memory, &line->parser_memory};
    yajl_handle handle = yajl_alloc(&callbacks, &memory, &parser);
    yajl_config(handle, yajl_dont_validate_strings, 1);
    if (yajl_parse(handle, text, size) != yajl_status_ok ||
        yajl_complete_parse(handle) != yajl_status_ok)
        return false;
    place_walks(line, parser.walks_before_snapshot);
    return true;
}

uint64_t walks_line_number(const struct walks_line *line, enum walks_key key) {
    return walks_line_has(line, key) ? line->values[key] : 0;
}

const char *walks_line_text(const struct walks_line *line, enum walks_key key) {
    return walks_line_has(line, key) ? (const char *)line->texts.data + line->values[key] : "";
}

void walks_line_release(struct walks_line *line) {
    buffer_release(&line->texts);
    buffer_release(&line->plain);
    buffer_release(&line->parser_memory);
    ARRAY_RELEASE(&line->frames);
    ARRAY_RELEASE(&line->native);
}
