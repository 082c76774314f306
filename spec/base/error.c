#include "spec/base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "spec/base/text.h"

void error_record(struct error *error, enum failure kind, struct place place, uint64_t offset,
                  const char *format, ...) {
    if (failed(error))
        return;
    error->kind = kind;
    error->place = place;
    error->has_offset = offset != UINT64_MAX;
    error->offset = error->has_offset ? offset : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

bool error_in_file(struct error *error, const char *path) {
    bool about_a_file = error->kind != FAILURE_MEMORY && error->kind != FAILURE_INTERRUPTED;
    if (failed(error) && about_a_file && !error->path[0] && path)
        snprintf(error->path, sizeof error->path, "%s", path);
    return false;
}

void error_describe(const struct error *error, char text[ERROR_TEXT_SIZE]) {
    char where[48] = "";
    const char *colon = error->path[0] ? ":" : "";
    if (error->place.line && error->place.column)
        snprintf(where, sizeof where, "%s%" PRIu32 ":%" PRIu32, colon, error->place.line,
                 error->place.column);
    else if (error->place.line)
        snprintf(where, sizeof where, "%s%" PRIu32, colon, error->place.line);
    else if (error->has_offset)
        snprintf(where, sizeof where, "%sbyte %" PRIu64, error->path[0] ? ": " : "", error->offset);
    char raw[sizeof error->path + sizeof where + sizeof error->message + 2];
    snprintf(raw, sizeof raw, "%s%s%s%s", error->path, where,
             error->path[0] || where[0] ? ": " : "", error->message);
    text_copy_printable(raw, text, ERROR_TEXT_SIZE);
}
