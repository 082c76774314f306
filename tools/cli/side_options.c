#include "tools/cli/side_options.h"

#include "spec/base/files.h"
#include "spec/base/text.h"

bool side_inputs_add(struct side_input_list *list, enum side_file_kind kind, const char *path,
                     uint64_t base, struct invocation *invocation) {
    struct error *error = &invocation->error;
    struct side_input side = {.file = {.kind = kind, .base = base}};
    side.file.name = arena_text(&list->arena, path_name(path), error);
    side.input = side.file.name ? input_open(path, &invocation->bounds, error) : NULL;
    if (side.input && ARRAY_APPEND(&list->inputs, side, error))
        return true;
    input_close(side.input);
    return false;
}

/* A path may hold an @ of its own, so one that names a file is taken whole. */
static bool add_r2r_map(struct side_input_list *list, const char *value,
                        struct invocation *invocation) {
    struct error *error = &invocation->error;
    const char *mark = strrchr(value, '@');
    if (!mark || file_kind(value) != FILE_MISSING)
        return side_inputs_add(list, SIDE_R2R_MAP, value, 0, invocation);
    const char *digits = mark + 1;
    if (digits[0] == '0' && ascii_lower(digits[1]) == 'x')
        digits += 2;
    const char *number = arena_format(&list->arena, error, "0x%s", digits);
    const char *path = arena_copy(&list->arena, value, (size_t)(mark - value), error);
    uint64_t base = 0;
    if (failed(error))
        return false;
    if (!text_to_u64(number, &base))
        return fail(error, FAILURE_USAGE,
                    "--r2r-map takes FILE@BASE with BASE in hex, such as 0x7f0000000000, not '%s'",
                    mark + 1);
    return side_inputs_add(list, SIDE_R2R_MAP, path, base, invocation);
}

/* The kind of a file in the trace's folder, or NONE if it is not one of the trace's side files. An
 * R2R map has its image's name before its suffix. */
static uint32_t kind_beside(const char *name, const char *stem) {
    if (!text_starts_with(name, stem) || name[strlen(stem)] != '.')
        return NONE;
    const char *rest = name + strlen(stem);
    for (uint32_t kind = 0; kind < SIDE_FILE_KIND_COUNT; kind++) {
        const char *suffix = side_file_suffixes[kind];
        size_t length = strlen(rest) - (text_ends_with(rest, ".gz") ? 3 : 0), size = strlen(suffix);
        if ((kind == SIDE_R2R_MAP ? length >= size : length == size) &&
            memcmp(rest + length - size, suffix, size) == 0)
            return kind;
    }
    return NONE;
}

/* An option replaces the file of its kind; for R2R maps, the file of its name. */
static bool is_given(const struct side_input_list *list, uint32_t kind, const char *name) {
    for (uint32_t i = 0; i < list->inputs.count; i++) {
        const struct side_file *file = &list->inputs.items[i].file;
        if (file->kind == kind && (kind != SIDE_R2R_MAP || text_equal(file->name, name)))
            return true;
    }
    return false;
}

static bool add_those_beside(struct side_input_list *list, const char *trace_path,
                             struct invocation *invocation) {
    struct error *error = &invocation->error;
    if (text_equal(trace_path, "-"))
        return fail(error, FAILURE_USAGE, "--side-files needs a trace that is a file");
    const char *stem = path_stem(trace_path, &list->arena, error);
    const char *folder = path_beside(trace_path, ".", &list->arena, error);
    struct path_list entries = {0};
    if (!failed(error))
        folder_list(folder, &entries, error);
    for (uint32_t i = 0; i < entries.paths.count && !failed(error); i++) {
        const char *name = path_name(entries.paths.items[i]);
        uint32_t kind = kind_beside(name, stem);
        if (kind == NONE || is_given(list, kind, name))
            continue;
        const char *path = path_beside(trace_path, name, &list->arena, error);
        if (path)
            side_inputs_add(list, (enum side_file_kind)kind, path, 0, invocation);
    }
    path_list_release(&entries);
    return !failed(error);
}

bool side_inputs_open(struct side_input_list *list, const char *trace_path,
                      struct invocation *invocation) {
    bool standard_input_taken = text_equal(trace_path, "-");
    for (uint32_t i = 0; i < invocation->options.count; i++) {
        const struct given_option *given = &invocation->options.items[i];
        uint32_t kind = name_index(side_file_kind_names, SIDE_FILE_KIND_COUNT, given->name);
        if (kind == NONE)
            continue;
        if (text_equal(given->value, "-") && standard_input_taken)
            return fail(&invocation->error, FAILURE_USAGE, "only one file can be standard input");
        standard_input_taken |= text_equal(given->value, "-");
        if (kind != SIDE_R2R_MAP && is_given(list, kind, ""))
            return fail(&invocation->error, FAILURE_USAGE, "--%s can be given only once",
                        given->name);
        if (!(kind == SIDE_R2R_MAP
                  ? add_r2r_map(list, given->value, invocation)
                  : side_inputs_add(list, (enum side_file_kind)kind, given->value, 0, invocation)))
            return false;
    }
    return !option_text(invocation, "side-files") || add_those_beside(list, trace_path, invocation);
}

void side_inputs_close(struct side_input_list *list) {
    for (uint32_t i = 0; i < list->inputs.count; i++)
        input_close(list->inputs.items[i].input);
    ARRAY_RELEASE(&list->inputs);
    arena_release(&list->arena);
}
