/* A queue that takes marks in any order, and gives them back in order of time. Marks of one time
 * keep the order in which they came.
 *
 * A busy process writes millions in the seconds for which they must be held. Those of one buffer
 * come in order and differ little, so each is stored as its difference from the one before, in
 * about five bytes. A zeroed queue is empty. */
#ifndef SIMULATOR_ASYNC_MARKS_H
#define SIMULATOR_ASYNC_MARKS_H

#include "spec/base/array.h"
#include "spec/base/buffer.h"

/* A record at which a dispatcher's wait starts or ends. */
struct wait_mark {
    uint64_t dispatcher, ticks;
    uint32_t epoch; /* its thread's */
    uint32_t key;   /* of the wait that it ends; NONE for a start */
};

struct mark_queue {
    uint64_t count;                /* of marks */
    uint64_t bytes;                /* that its runs take */
    uint64_t runs_made;            /* so far */
    ARRAY(struct mark_run *) runs; /* a heap, by their first marks */
    struct wait_mark first, last;  /* of the run that is being written */
    struct buffer after_first;     /* its other marks */
    bool is_writing;               /* there is such a run */
};

bool marks_add(struct mark_queue *queue, const struct wait_mark *mark, struct error *error);

/* Call it between adding and taking. */
bool marks_settle(struct mark_queue *queue, struct error *error);

/* Takes the earliest mark. False if there is none up to `horizon`. */
bool marks_take(struct mark_queue *queue, uint64_t horizon, struct wait_mark *mark);

/* Leaves the queue empty. */
void marks_release(struct mark_queue *queue);

#endif
