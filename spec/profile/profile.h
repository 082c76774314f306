/* A profile: stacks with their weights, in several views (views.def). The truth, a golden and
 * another profiler's output all take this shape.
 *
 * Frames and stacks are interned and referred to by index, in order of first use; whatever writes
 * a profile out sorts it first. The profile owns every string it is given. */
#ifndef SPEC_PROFILE_PROFILE_H
#define SPEC_PROFILE_PROFILE_H

#include "spec/base/bounds.h"
#include "spec/base/buffer.h"
#include "spec/base/intern.h"
#include "spec/profile/side_file.h"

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

enum view {
#define VIEW(id, ...) id,
#include "spec/profile/views.def"
#undef VIEW
    VIEW_COUNT
};
extern const char *const view_names[VIEW_COUNT];

/* Whether a sampled thread was running managed code, or was outside it or blocked. */
enum sample_state { STATE_UNSTATED, STATE_EXTERNAL, STATE_MANAGED, STATE_COUNT };
extern const char *const sample_state_names[STATE_COUNT];

/* The small, large and pinned object heaps. Those three are the runtime's own numbers. */
enum heap { HEAP_SMALL, HEAP_LARGE, HEAP_PINNED, HEAP_UNSTATED, HEAP_COUNT };
extern const char *const heap_names[HEAP_COUNT];

/* How an allocation's bytes are known: by counting every object, as the truth does, or from the
 * runtime's GCAllocationTick or AllocationSampled events. */
enum basis { BASIS_EXACT, BASIS_TICK, BASIS_SAMPLED, BASIS_COUNT };
extern const char *const basis_names[BASIS_COUNT];

/* The index of `name` in one of the tables above, ignoring case; NONE if it is not there. */
uint32_t name_index(const char *const *names, uint32_t count, const char *name);

#define CORE_LIBRARY "System.Private.CoreLib"
#define DYNAMIC_TYPE "dynamicClass"
#define HELPER_MODULE "generatedruntimehelpers" /* of a JIT helper, which has none */
#define UNNAMED_MODULE "ManagedModule"          /* of a method whose module no event names */

enum { UNKNOWN_FRAME = 0 }; /* the index of "?!?" in every profile */

/* A part that a frame lacks is "". */
struct frame {
    const char *name;       /* "Module!Type.Method(parameters)"; it identifies the frame */
    const char *module;     /* the assembly or the native image */
    const char *type;       /* with its namespace */
    const char *method;     /* its bare name, or a native symbol */
    const char *parameters; /* with their parentheses */
    enum frame_kind kind;   /* comparisons may leave out the runtime's frames and stubs */
    uint32_t tiers;         /* bit N is set if it was seen in a body of tier N, N > 0 */
};

struct stack {
    const uint32_t *frames; /* indexes of the profile's frames, root first */
    uint32_t count;         /* 0 for an event that came with no stack */
};

/* One line of a view. Each view uses some of the members (views.def) and leaves the rest zero, and
 * row_fields.h says how each is handled. Rows that agree on all but the weights, which are `count`,
 * `elapsed_ns` and `bytes`, are one row. */
struct row {
    uint32_t stack;           /* for profile_stack */
    bool cut;                 /* the stack may have lost its root */
    bool partial;             /* its async callers may be missing, because evidence was */
    uint64_t process, thread; /* the operating system's ids; 0 where not stated */
    uint64_t count;           /* samples or events; or, for BASIS_EXACT, objects */
    uint64_t elapsed_ns;      /* each sample adds the time to its thread's next sample */
    enum sample_state state;  /* of the thread when it was sampled */
    enum heap heap;           /* that the objects were allocated on */
    enum basis basis;         /* how `bytes` is known */
    const char *type;         /* of the objects; NULL or "" where not stated */
    uint64_t bytes;           /* allocated, or estimated to have been */
};

/* Something that a replay could not read or resolve. There is one for each code and file: the
 * first occurrence, and how many there were. */
struct diagnostic {
    const char *code;    /* stable, such as "trace-truncated" */
    const char *message; /* for people; it may change between releases */
    const char *file;    /* the name of a side file; NULL for the trace */
    uint64_t offset;     /* in bytes into that file; UINT64_MAX if it has none */
    uint64_t count;      /* of occurrences */
    bool damage;         /* the input is broken, and not merely incomplete: --strict fails on it */
};

struct trace_facts {
    bool has_digest;      /* it was made from a trace, as a replay or a golden is */
    uint64_t digest;      /* XXH3 of that trace */
    uint64_t interval_ns; /* between samples; 0 if not known */
    uint64_t events;      /* that were read */
    uint64_t lost;        /* events that the trace's sequence numbers show to be missing */
    bool truncated;       /* the trace ends before its end mark */
};

/* Which of `count` and `elapsed_ns` a sample weighs. */
enum weights { WEIGHTS_COUNT, WEIGHTS_ELAPSED };

struct row_table {
    ARRAY(struct row) rows;    /* in the order in which they were added */
    struct hash_index by_hash; /* finds the row that a new one is to be summed with */
    bool carried;              /* the source can express this view, even if it has no rows */
    bool states_amounts;       /* its file gives times or bytes, even if all are 0 */
    const char *column;        /* what another profiler's file calls it; or NULL */
};

struct profile {
    struct trace_facts trace;             /* of the recording as a whole */
    ARRAY(struct frame) frames;           /* UNKNOWN_FRAME first; some may be in no row */
    struct row_table views[VIEW_COUNT];   /* they share the frames and the stacks */
    ARRAY(struct diagnostic) diagnostics; /* in the order in which they first occurred */
    ARRAY(struct side_file) side_files;   /* within a kind, in order of precedence */

    /* For another profiler's output: the format, the exporter it names, and which of a sample
     * row's two weights it gives. `format` is NULL for ours. */
    const char *format, *exporter;
    enum weights weights;
    bool time_has_no_unit; /* the file gave plain numbers, and `elapsed_ns` takes each as 1 ms */

    struct intern_table frame_names; /* a name's index is its frame's */
    struct intern_table stacks;      /* each key is an array of frames' indexes */
    struct intern_table texts;       /* every other string, once */

    struct intern_table diagnostic_codes; /* those that occur */
    struct map diagnostics_by_key;        /* finds the one that a new occurrence is counted in */

    /* What its stacks have cost, counted once profile_set_limits has been called. */
    bool is_limited;
    struct bounds limits;
    uint64_t stack_bytes; /* against LIMIT_HELD_BYTES */
    uint64_t deep_frames; /* what bounds_allow_walk has counted */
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

bool profile_has_diagnostic(const struct profile *profile, const char *code);

/* The code of a diagnostic for something in a profile's file that its reader passed over. */
#define NOT_READ "not-read"

/* Names such a thing, or counts `count` more of it. The text is a noun phrase that fits a list of
 * what was not compared, such as `the key "sampels"`. Unlike other diagnostics there is one for
 * each text, up to a number past which the rest are "other things". */
bool profile_not_read(struct profile *profile, uint64_t count, struct error *error,
                      const char *format, ...) PRINTF_LIKE(4, 5);

bool profile_add_side_file(struct profile *profile, struct side_file file, struct error *error);

#endif
