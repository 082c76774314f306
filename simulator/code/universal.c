#include "simulator/code/universal.h"

#include "simulator/code/managed.h"
#include "simulator/side/symbol_name.h"
#include "spec/base/text.h"

static char *copy_text(struct universal_code *code, const struct field_value *value,
                       struct error *error) {
    struct buffer text = {.error = error};
    buffer_from_utf8(&text, value->bytes, value->size);
    char *copy = arena_text(&code->arena, buffer_string(&text), error);
    buffer_release(&text);
    return failed(error) ? NULL : copy;
}

static bool add_mapping(struct universal_code *code, const struct field_value *values,
                        struct error *error) {
    char *path = copy_text(code, &values[MAPPING_FILE_NAME], error);
    if (path && text_ends_with(path, DELETED_MARK))
        path[strlen(path) - strlen(DELETED_MARK)] = 0;
    return path && ARRAY_APPEND(&code->files, traced_file_name(path), error) &&
           map_put(&code->mapping_ids, values[MAPPING_ID].number, code->files.count - 1, error);
}

bool universal_code_event(struct universal_code *code, const struct trace_event *event,
                          const struct field_value *values, struct profile *profile,
                          struct error *error) {
    if (event->kind == EVENT_MAPPING)
        return add_mapping(code, values, error);
    struct owned_range range = {values[SYMBOL_START].number, values[SYMBOL_END].number,
                                code->symbols.count};
    if (range.end < range.start || range.end - range.start > UINT32_MAX)
        return profile_diagnose(
            profile, (struct diagnostic){"symbol-range-absurd", .offset = event->offset}, error,
            "a symbol from 0x%" PRIx64 " to 0x%" PRIx64 " is skipped", range.start, range.end);
    if (!values[SYMBOL_NAME].size)
        return true;
    range.end =
        add_saturating(range.end, 1); /* the event gives the last byte, as TraceEvent reads it */
    struct universal_symbol symbol = {values[SYMBOL_MAPPING_ID].number, .frame = NONE};
    symbol.name = copy_text(code, &values[SYMBOL_NAME], error);
    symbol.file = map_get(&code->mapping_ids, symbol.mapping_id);
    return symbol.name && ARRAY_APPEND(&code->symbols, symbol, error) &&
           address_map_assign(&code->owners, range, error);
}

uint32_t universal_code_frame(struct universal_code *code, uint64_t address,
                              struct profile *profile, struct error *error) {
    uint32_t owner = address_map_owner(&code->owners, address);
    if (owner == NONE)
        return UNKNOWN_FRAME;
    struct universal_symbol *symbol = &code->symbols.items[owner];
    if (symbol->frame != NONE)
        return symbol->frame;
    uint32_t file =
        symbol->file != NONE ? symbol->file : map_get(&code->mapping_ids, symbol->mapping_id);
    const char *module = file != NONE && *code->files.items[file] ? code->files.items[file] : "?";
    struct frame frame = {.module = module, .method = symbol->name, .kind = FRAME_NATIVE};
    if (text_starts_with(module, JIT_MAPPING) &&
        !symbol_name_parse(symbol->name, SYNTAX_PERF_MAP, UNNAMED_MODULE, &code->arena, &frame,
                           error))
        return NONE;
    symbol->frame = profile_add_frame(profile, &frame, error);
    return symbol->frame;
}

void universal_code_release(struct universal_code *code) {
    ARRAY_RELEASE(&code->symbols);
    ARRAY_RELEASE(&code->files);
    map_release(&code->mapping_ids);
    address_map_release(&code->owners);
    arena_release(&code->arena);
}
