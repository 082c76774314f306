/* Narrows down the rows that an expectation may count: those of its thread, its process, its type
 * or one of its frames, whichever are fewest. */
#ifndef GOLDEN_COMPARE_CANDIDATE_ROWS_H
#define GOLDEN_COMPARE_CANDIDATE_ROWS_H

#include "golden/compare/scenario_frames.h"
#include "spec/profile/order.h"

struct candidate {
    uint64_t key; /* a method's or a text's index, or an id */
    uint32_t row; /* in the list */
};

struct candidate_range {
    const struct candidate *items;
    uint32_t count;
};

struct candidate_list {
    ARRAY(struct candidate) sorted; /* by key, and then by row */
};

/* Starts zeroed. */
struct candidate_rows {
    struct candidate_list by_thread, by_process; /* these have every row once */
    struct candidate_list by_method, by_text;
    struct intern_table texts; /* the types, and the frames that are no method, of expectations */
};

bool candidate_rows_build(struct candidate_rows *rows, const struct row_list *list,
                          const struct scenario *scenario, const struct frame_owner *owners,
                          struct error *error);
struct candidate_range candidate_rows_for(const struct candidate_rows *rows,
                                          const struct expectation *expectation);
void candidate_rows_release(struct candidate_rows *rows);

#endif
