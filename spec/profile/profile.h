/* A profile: stacks with their weights, in up to three views. The truth, a golden and another
 * profiler's output all take this shape.
 *
 * Frames and stacks are interned and referred to by index, in order of first use; whatever writes
 * a profile out sorts it first. The profile owns every string it is given. */
#ifndef SPEC_PROFILE_PROFILE_H
#define SPEC_PROFILE_PROFILE_H

#include "spec/base/bounds.h"
#include "spec/base/buffer.h"
#include "spec/base/intern.h"

/* Each `_names` table gives the spelling in goldens, scenarios and on the command line. */

enum frame_kind {
    FRAME_MANAGED,
    FRAME_NATIVE,
    FRAME_STUB,    /* an IL stub or another of the runtime's stubs */
    FRAME_RUNTIME, /* in System.Private.CoreLib */
    FRAME_UNKNOWN,
    FRAME_FOREIGN, /* as another profiler spelt it: only `name` and perhaps `module` are set */
    FRAME_KIND_COUNT
};
extern const char *const frame_kind_names[FRAME_KIND_COUNT];

/* 1 to 7 are the runtime's own numbers. */
enum tier {
    TIER_UNKNOWN,
    TIER_MINIMAL,
    TIER_OPTIMIZED,
    TIER_0,
    TIER_1,
    TIER_OSR,
    TIER_INSTRUMENTED,
    TIER_1_INSTRUMENTED,
    TIER_READY_TO_RUN,
    TIER_COUNT
};
extern const char *const tier_names[TIER_COUNT];

enum view { VIEW_SAMPLES, VIEW_ASYNC, VIEW_ALLOCATIONS, VIEW_COUNT };
extern const char *const view_names[VIEW_COUNT];

enum sample_state { STATE_UNSTATED, STATE_EXTERNAL, STATE_MANAGED, STATE_COUNT };
extern const char *const sample_state_names[STATE_COUNT];

/* The first three are the runtime's own numbers. */
enum heap { HEAP_SMALL, HEAP_LARGE, HEAP_PINNED, HEAP_UNSTATED, HEAP_COUNT };
extern const char *const heap_names[HEAP_COUNT];

enum basis { BASIS_EXACT, BASIS_TICK, BASIS_SAMPLED, BASIS_COUNT };
extern const char *const basis_names[BASIS_COUNT];

/* In order of precedence. */
enum side_file_kind {
    SIDE_JITDUMP,
    SIDE_R2R_MAP,
    SIDE_PERF_MAP,
    SIDE_PERF_INFO,
    SIDE_WALKS,
    SIDE_FILE_KIND_COUNT
};
extern const char *const side_file_kind_names[SIDE_FILE_KIND_COUNT];
extern const char *const side_file_suffixes[SIDE_FILE_KIND_COUNT]; /* ".perf.map" */

/* The index of `name` in one of the tables above, ignoring case; NONE if it is not there. */
uint32_t name_index(const char *const *names, uint32_t count, const char *name);

#define CORE_LIBRARY "System.Private.CoreLib"
#define DYNAMIC_TYPE "dynamicClass"
#define HELPER_MODULE "generatedruntimehelpers" /* of a JIT helper, which has none */
#define UNNAMED_MODULE "ManagedModule"          /* of a method whose module no event names */

enum { UNKNOWN_FRAME = 0 }; /* the index of "?!?" in every profile */

/* A part that a frame lacks is "". */
struct frame {
    const char *name; /* "Module!Type.Method(parameters)"; it identifies the frame */
    const char *module, *type, *method;
    const char *parameters; /* with their parentheses */
    enum frame_kind kind;
    uint32_t tiers; /* bit N is set if it was seen in a body of tier N, N > 0 */
};

struct stack {
    const uint32_t *frames; /* root first */
    uint32_t count;
};

/* Rows that agree on everything but `count`, `elapsed_ns` and `bytes` are one row. */
struct row {
    uint32_t stack;
    bool cut;                 /* the stack may have lost its root */
    uint64_t process, thread; /* 0 where not stated */
    uint64_t count;           /* samples; allocation events; or, for BASIS_EXACT, objects */

    /* Samples and async. Each sample adds the time to its thread's next sample to `elapsed_ns`. */
    uint64_t elapsed_ns;
    enum sample_state state;

    /* Allocations. */
    enum heap heap;
    enum basis basis;
    const char *type; /* NULL in the other views */
    uint64_t bytes;
};

/* One for each code: the first occurrence, and how many there were. */
struct diagnostic {
    const char *code; /* stable, such as "trace-truncated" */
    const char *message;
    const char *file; /* the name of a side file; NULL for the trace */
    uint64_t offset;  /* UINT64_MAX if it has none */
    uint64_t count;
    bool damage; /* the input is broken, and not merely incomplete: --strict fails on it */
};

struct side_file {
    enum side_file_kind kind;
    const char *name; /* without its folder */
    uint64_t digest;
    uint64_t base; /* the image base of an R2R map; 0 if not known */
};

struct trace_facts {
    bool has_digest;
    uint64_t digest; /* XXH3 */
    uint64_t interval_ns, events, lost;
    bool truncated;
};

enum weights { WEIGHTS_COUNT, WEIGHTS_ELAPSED };

struct row_table {
    ARRAY(struct row) rows;
    struct hash_index by_hash;
    bool carried; /* the source can express this view, even if it has no rows */
};

struct profile {
    struct trace_facts trace;
    ARRAY(struct frame) frames;
    struct row_table views[VIEW_COUNT];
    ARRAY(struct diagnostic) diagnostics;
    ARRAY(struct side_file) side_files;

    /* For another profiler's output: the format, the exporter it names, and which of a sample
     * row's two weights it gives. `format` is NULL for ours. */
    const char *format, *exporter;
    enum weights weights;

    struct intern_table frame_names, stacks, texts;

    /* What its stacks have cost, counted once profile_set_limits has been called. */
    bool is_limited;
    struct bounds limits;
    uint64_t stack_bytes, deep_frames;
};

struct profile *profile_create(struct error *error);
void profile_destroy(struct profile *profile);

/* From now on, adding stacks fails past the limits on held bytes and deep frames. A short scenario
 * or trace can ask for very many deep stacks. Both may be NULL. */
void profile_set_limits(struct profile *profile, const struct bounds *bounds);

/* Fails if spelling out the stack of every row would pass the limit on output. */
bool profile_allow_spelling(const struct profile *profile, const struct bounds *bounds,
                            struct error *error);

/* A copy that lives as long as the profile. */
const char *profile_text(struct profile *profile, const char *text, struct error *error);

/* The kind that a managed method's module and names imply. */
enum frame_kind managed_frame_kind(const char *module, const char *type, const char *method);

/* Appends the name that the parts spell. */
void spell_frame(struct buffer *name, const struct frame *frame);

/* Adds a frame, or adds `frame->tiers` to the one with that name. NULL parts are "", and a NULL
 * name is spelt from the parts. NONE on failure. */
uint32_t profile_add_frame(struct profile *profile, const struct frame *frame, struct error *error);

/* The value of `tiers` for one tier. */
static inline uint32_t tier_bit(enum tier tier) {
    return tier == TIER_UNKNOWN ? 0 : UINT32_C(1) << tier;
}

/* NONE on failure. */
uint32_t profile_add_stack(struct profile *profile, const uint32_t *frames, uint32_t count,
                           struct error *error);
struct stack profile_stack(const struct profile *profile, uint32_t index);

/* Adds a row, or adds its weights to the row that is there, and marks the view as carried.
 * Returns the row's index; NONE on failure, or if `row->stack` is NONE. */
uint32_t profile_add_row(struct profile *profile, enum view view, const struct row *row,
                         struct error *error);

/* The same for many rows, and quicker. Their types must come from profile_text. */
typedef struct row row_source(void *context, uint32_t index, struct error *error);
bool profile_add_rows(struct profile *profile, enum view view, uint32_t count, row_source *source,
                      void *context, struct error *error);

/* The sum of `count` over a view. */
uint64_t profile_total(const struct profile *profile, enum view view);

/* Adds a diagnostic, or counts one more of that code in that file. A `count` of 0 means 1. */
bool profile_diagnose(struct profile *profile, struct diagnostic diagnostic, struct error *error,
                      const char *format, ...) PRINTF_LIKE(4, 5);

bool profile_add_side_file(struct profile *profile, struct side_file file, struct error *error);

#endif
