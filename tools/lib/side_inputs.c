#include "tools/lib/side_inputs.h"

#include "spec/base/files.h"
#include "spec/base/text.h"

/* The kind of a file in the trace's folder, or NONE if it is not one of the trace's side files. An
 * R2R map has its image's name before its suffix. */
static uint32_t kind_beside(const char *name, const char *stem) {
    if (!text_starts_with(name, stem) || name[strlen(stem)] != '.')
        return NONE;
    const char *rest = name + strlen(stem);
    for (uint32_t kind = 0; kind < REPLAYED_SIDE_FILE_KINDS; kind++) {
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
    return kind == SIDE_R2R_MAP ? intern_find(&list->names_of_r2r_maps, name, strlen(name)) != NONE
                                : list->has_kind[kind];
}

static bool mark_given(struct side_input_list *list, struct side_file file, struct error *error) {
    list->has_kind[file.kind] = true;
    return file.kind != SIDE_R2R_MAP || intern_text(&list->names_of_r2r_maps, file.name, error);
}

bool side_inputs_allow(const struct side_input_list *list, enum side_file_kind kind,
                       const char *prefix, struct error *error) {
    return kind == SIDE_R2R_MAP || !is_given(list, kind, "") ||
           fail(error, FAILURE_USAGE, "%s%s can be given only once", prefix,
                side_file_kind_names[kind]);
}

bool side_inputs_add(struct side_input_list *list, enum side_file_kind kind, const char *path,
                     uint64_t base, struct input *input, struct error *error) {
    struct side_input side = {.file = {.kind = kind, .base = base}, .input = input};
    side.file.name = input ? arena_text(&list->arena, path_name(path), error) : NULL;
    if (side.file.name && mark_given(list, side.file, error) &&
        ARRAY_APPEND(&list->inputs, side, error))
        return true;
    input_close(input);
    return false;
}

bool side_inputs_add_beside(struct side_input_list *list, const char *trace_path,
                            const struct bounds *bounds, struct error *error) {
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
            side_inputs_add(list, (enum side_file_kind)kind, path, 0,
                            input_open(path, bounds, error), error);
    }
    path_list_release(&entries);
    return !failed(error);
}

struct profile *replay_with_side_inputs(struct input *trace, const struct side_input_list *list,
                                        bool plain, struct error *error) {
    return (plain ? replay_trace_plainly : replay_trace)(trace, list->inputs.items,
                                                         list->inputs.count, error);
}

void side_inputs_close(struct side_input_list *list) {
    for (uint32_t i = 0; i < list->inputs.count; i++)
        input_close(list->inputs.items[i].input);
    ARRAY_RELEASE(&list->inputs);
    intern_release(&list->names_of_r2r_maps);
    arena_release(&list->arena);
}
