/* libtracesmith: fixtures for .NET profilers, their replay, and comparison, all in memory.
 *
 * A function that can fail takes a `tsm_error` last, which may be NULL, and returns NULL or
 * TSM_FAILED. Nothing prints, exits or keeps global state, so different objects may be used on
 * different threads. Each `_destroy` function accepts NULL. Whatever is declared here stays in
 * every later release. */
#ifndef TRACESMITH_H
#define TRACESMITH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define TSM_API __attribute__((visibility("default")))
#else
#define TSM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Of the library that is running, such as "0.1.0". */
TSM_API const char *tsm_version(void);

/* Later releases may add values. */
enum tsm_status {
    TSM_OK,
    TSM_NO_MEMORY,
    TSM_IO_ERROR,
    TSM_BAD_ARGUMENT,
    TSM_BAD_SCENARIO,
    TSM_BAD_TRACE,
    TSM_BAD_PROFILE,
    TSM_PAST_LIMIT,
    TSM_INTERNAL_ERROR,
};

typedef struct tsm_error {
    uint32_t status;       /* enum tsm_status */
    uint32_t line, column; /* in a text, counted from 1; 0 if there is none */
    uint64_t offset;       /* in a binary file; UINT64_MAX if there is none */
    char message[1024];    /* one line that includes the place, safe to show on a terminal */
} tsm_error;

typedef struct tsm_scenario tsm_scenario;
typedef struct tsm_fixture tsm_fixture;
typedef struct tsm_profile tsm_profile;

/* Reads YAML. `name` stands for the file in messages, and its stem names the fixture's files. */
TSM_API tsm_scenario *tsm_scenario_parse(const char *name, const void *text, size_t size,
                                         tsm_error *error);
TSM_API void tsm_scenario_set_seed(tsm_scenario *scenario, uint64_t seed);
TSM_API void tsm_scenario_destroy(tsm_scenario *scenario);

/* What `tracesmith generate` does. The fixture does not need the scenario afterwards, and owns
 * everything that the functions below return. */
TSM_API tsm_fixture *tsm_generate(const tsm_scenario *scenario, tsm_error *error);
TSM_API void tsm_fixture_destroy(tsm_fixture *fixture);

/* File 0 is the trace; the side files, the truth and the golden follow. NULL past the last. `name`
 * may be NULL. */
TSM_API const void *tsm_fixture_file(const tsm_fixture *fixture, size_t index, const char **name,
                                     size_t *size);

TSM_API const tsm_profile *tsm_fixture_golden(const tsm_fixture *fixture);
TSM_API const tsm_profile *tsm_fixture_truth(const tsm_fixture *fixture);

/* Lines that say which `expect:` entries do not hold; NULL if all do. */
TSM_API const char *tsm_fixture_failures(const tsm_fixture *fixture);

/* Replays a trace, which may be gzipped. Damage part-way is no failure: the profile holds what was
 * sound, and a diagnostic. */
TSM_API tsm_profile *tsm_replay(const void *trace, size_t size, tsm_error *error);
TSM_API tsm_profile *tsm_replay_file(const char *path, tsm_error *error);

/* Reads a golden, or another profiler's output, told by its content. */
TSM_API tsm_profile *tsm_profile_parse(const void *bytes, size_t size, tsm_error *error);
TSM_API void tsm_profile_destroy(tsm_profile *profile);

/* `format` and `view` are as for `tracesmith replay`, and `view` may be NULL. The result is
 * followed by a zero byte, which `size` does not count; `size` may be NULL. Release it with
 * tsm_free. */
TSM_API char *tsm_profile_write(const tsm_profile *profile, const char *format, const char *view,
                                size_t *size, tsm_error *error);

TSM_API void tsm_free(void *memory);

/* As for `tracesmith check`. Set `size` to the struct's, and zero what you do not use. */
typedef struct tsm_compare_options {
    size_t size;
    const char *view, *dialect, *root;
    bool statistical;
} tsm_compare_options;

/* Only the first is a pass. */
enum tsm_verdict { TSM_EQUAL, TSM_DIFFERENT, TSM_NOT_SUPPORTED, TSM_INCONCLUSIVE, TSM_FAILED };

/* `options` may be NULL. Unless `report` is NULL, it gets text for people, to be released with
 * tsm_free, or NULL after a failure. */
TSM_API enum tsm_verdict tsm_compare(const tsm_profile *expected, const tsm_profile *actual,
                                     const tsm_compare_options *options, char **report,
                                     tsm_error *error);

/* Mixed stacks: the merge of a native walk and a DoStackSnapshot walk, joined by sp. Frames are
 * listed leaf first, and sp grows towards the root. */

enum tsm_walk_frame_kind {
    TSM_WALK_NATIVE,  /* GetFunctionFromIP3 fails. In a snapshot it is a marker: FunctionID 0 */
    TSM_WALK_MANAGED, /* an ordinary method */
    TSM_WALK_DYNAMIC, /* IsFunctionDynamic: an IL stub or a DynamicMethod */
    TSM_WALK_GAP,     /* only in a result: native frames may be missing here */
};

struct tsm_walk_frame {
    uint64_t ip, sp;
    uint32_t kind; /* enum tsm_walk_frame_kind */
    uint32_t tag;  /* your own, copied to the result; 0 in a gap */
};

struct tsm_walk {
    const struct tsm_walk_frame *frames;
    uint32_t count;
    bool broken; /* the walker failed after these frames */
};

struct tsm_sample_walks {
    struct tsm_walk snapshot;
    /* The walk from the leaf, if you have its registers, then any that you resumed from the
     * registers of a snapshot frame, in the snapshot's order, each starting with that frame. */
    const struct tsm_walk *native;
    uint32_t native_count;
    bool crosses_managed; /* the native walker can step out of managed code */
};

struct tsm_merge_result {
    uint32_t count;     /* of the whole stack, which may exceed the capacity */
    bool cut;           /* the stack may have lost its root */
    bool bad_registers; /* the snapshot's sp does not rise, so nothing could be joined to it */
};

/* Writes the leaf-most `capacity` frames. It allocates nothing, so a signal handler may call it. */
TSM_API struct tsm_merge_result tsm_merge_walks(const struct tsm_sample_walks *walks,
                                                struct tsm_walk_frame *merged, uint32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
