/* An error is a caller-owned value that knows where it happened.
 *
 * A function that can fail takes `struct error *` last and returns false, NULL or NONE. The first
 * failure recorded wins, so a run of calls may be checked once, with `failed`, at its end. Start
 * with a zeroed error. The `fail` family returns false, for `return fail(...)`. */
#ifndef SPEC_BASE_ERROR_H
#define SPEC_BASE_ERROR_H

#include "spec/base/basics.h"

enum failure {
    FAILURE_NONE,
    FAILURE_MEMORY,
    FAILURE_IO,
    FAILURE_USAGE,
    FAILURE_SCENARIO,
    FAILURE_TRACE, /* a trace or a side file */
    FAILURE_PROFILE,
    FAILURE_LIMIT,
    FAILURE_INTERRUPTED,
    FAILURE_INTERNAL, /* a fault in tracesmith itself */
};

/* A place in a text file, counted from 1. Line 0 means nowhere; column 0 means the whole line. */
struct place {
    uint32_t line, column;
};

struct error {
    enum failure kind;
    struct place place;
    bool has_offset;
    uint64_t offset; /* a place in a binary file */
    char path[1024];
    char message[512]; /* no capital, no full stop; may quote users' text unescaped */
};

static inline bool failed(const struct error *error) {
    return error->kind != FAILURE_NONE;
}

void error_record(struct error *error, enum failure kind, struct place place, uint64_t offset,
                  const char *format, ...) PRINTF_LIKE(5, 6);

/* These are macros so that static analysis sees the result. */
#define fail(error, kind, ...) fail_at(error, kind, (struct place){0}, __VA_ARGS__)
#define fail_at(error, kind, place, ...)                                                           \
    (error_record(error, kind, place, UINT64_MAX, __VA_ARGS__), always_false())
#define fail_at_byte(error, kind, offset, ...)                                                     \
    (error_record(error, kind, (struct place){0}, offset, __VA_ARGS__), always_false())
#define fail_memory(error) fail(error, FAILURE_MEMORY, "out of memory")

static inline bool always_false(void) {
    return false;
}

/* Names the file of a recorded failure, unless it has one already. Returns false. */
bool error_in_file(struct error *error, const char *path);

/* Room for any description. */
enum { ERROR_TEXT_SIZE = 4096 };

/* "path:line:column: message" or "path: byte N: message", safe to show on a terminal. */
void error_describe(const struct error *error, char text[ERROR_TEXT_SIZE]);

#endif
