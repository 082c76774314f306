#include "tools/lib/public.h"

#include <stdlib.h>

#include "spec/base/text.h"

const char *tsm_version(void) {
    return TRACESMITH_VERSION;
}

void tsm_free(void *memory) {
    free(memory);
}

void export_error(const struct error *error, tsm_error *exported) {
    static const enum tsm_status statuses[] = {[FAILURE_NONE] = TSM_OK,
                                               [FAILURE_MEMORY] = TSM_NO_MEMORY,
                                               [FAILURE_IO] = TSM_IO_ERROR,
                                               [FAILURE_USAGE] = TSM_BAD_ARGUMENT,
                                               [FAILURE_SCENARIO] = TSM_BAD_SCENARIO,
                                               [FAILURE_TRACE] = TSM_BAD_TRACE,
                                               [FAILURE_PROFILE] = TSM_BAD_PROFILE,
                                               [FAILURE_LIMIT] = TSM_PAST_LIMIT,
                                               [FAILURE_INTERRUPTED] = TSM_INTERNAL_ERROR,
                                               [FAILURE_INTERNAL] = TSM_INTERNAL_ERROR};
    if (!exported)
        return;
    *exported = (tsm_error){.status = statuses[error->kind],
                            .line = error->place.line,
                            .column = error->place.column,
                            .offset = error->has_offset ? error->offset : UINT64_MAX};
    char text[ERROR_TEXT_SIZE];
    error_describe(error, text);
    text_copy_printable(text, exported->message, sizeof exported->message);
}

char *export_buffer(struct buffer *buffer, size_t *size) {
    buffer_string(buffer);
    if (failed(buffer->error))
        buffer_release(buffer);
    if (size)
        *size = buffer->size;
    return (char *)buffer->data;
}
