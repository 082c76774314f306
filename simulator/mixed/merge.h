/* The reference merge of a native walk and a DoStackSnapshot walk into one stack.
 *
 * A snapshot has every ordinary managed frame, and for each run of native frames below the top one
 * a marker: that run's leaf-most frame. The native walks supply the rest: native frames, IL stubs
 * and dynamic methods. Frames are joined by sp, never by ip: recursion repeats an ip, and the two
 * walkers can disagree on one. docs/mixed-stacks.md gives the rules and the limit.
 *
 * merge_walks takes time linear in its input, allocates nothing, keeps no state and calls nothing,
 * so a signal handler may use it. Frames are listed leaf first, and sp grows towards the root. */
#ifndef SIMULATOR_MIXED_MERGE_H
#define SIMULATOR_MIXED_MERGE_H

#include <stdbool.h>
#include <stdint.h>

enum walk_frame_kind {
    WALK_NATIVE,  /* GetFunctionFromIP3 fails. In a snapshot it is a marker: FunctionID 0 */
    WALK_MANAGED, /* an ordinary method */
    WALK_DYNAMIC, /* IsFunctionDynamic: an IL stub or a DynamicMethod */
    WALK_GAP,     /* only in a result: native frames may be missing here */
};

struct walk_frame {
    uint64_t ip, sp;
    uint32_t kind; /* enum walk_frame_kind */
    uint32_t tag;  /* the caller's own, copied to the result; 0 in a gap */
};

struct walk {
    const struct walk_frame *frames;
    uint32_t count;
    bool broken; /* the walker failed after these frames */
};

struct sample_walks {
    struct walk snapshot;
    /* The walk from the leaf, then any that were resumed from the registers of a snapshot frame,
     * in the snapshot's order. A resumed walk starts with that frame, and supersedes the earlier
     * walks from there on. A sampler that has no leaf registers leaves out the first. */
    const struct walk *native;
    uint32_t native_count;
    /* The native walker can step out of managed code, as one that follows frame pointers can.
     * If not, whatever it gives after a walk's first managed frame is ignored. */
    bool crosses_managed;
};

struct merge_result {
    uint32_t count;     /* of the whole stack, which may exceed the capacity */
    bool cut;           /* the stack may have lost its root */
    bool bad_registers; /* the snapshot's sp does not rise, so nothing could be joined to it */
};

/* Writes the leaf-most `capacity` frames. Room for every native frame, twice the snapshot's frames
 * and one more is always enough. */
struct merge_result merge_walks(const struct sample_walks *walks, struct walk_frame *merged,
                                uint32_t capacity);

#endif
