/* The side files of one replay: gathering them, and replaying a trace with them. */
#ifndef TOOLS_LIB_SIDE_INPUTS_H
#define TOOLS_LIB_SIDE_INPUTS_H

#include "simulator/replay.h"

/* A zeroed list is empty. It owns its inputs. */
struct side_input_list {
    ARRAY(struct side_input) inputs;
    bool has_kind[SIDE_FILE_KIND_COUNT]; /* these two tell what side_inputs_add has added */
    struct intern_table names_of_r2r_maps;
    struct arena arena;
};

/* Fails if the list has a file of this kind, of which a trace can have only one. `prefix` is as in
 * choices.h. */
bool side_inputs_allow(const struct side_input_list *list, enum side_file_kind kind,
                       const char *prefix, struct error *error);

/* Takes over `input`, which is NULL if it could not be opened. `base` is that of an R2R map, or 0.
 */
bool side_inputs_add(struct side_input_list *list, enum side_file_kind kind, const char *path,
                     uint64_t base, struct input *input, struct error *error);

/* Adds the files named like the trace in its folder, apart from those that the list replaces. */
bool side_inputs_add_beside(struct side_input_list *list, const char *trace_path,
                            const struct bounds *bounds, struct error *error);

/* What `replay` does. With `plain` it takes no shortcuts. NULL on failure. */
struct profile *replay_with_side_inputs(struct input *trace, const struct side_input_list *list,
                                        bool plain, struct error *error);

void side_inputs_close(struct side_input_list *list);

#endif
