/* What the functions of the public header share. A public handle is the internal object itself. */
#ifndef TOOLS_LIB_PUBLIC_H
#define TOOLS_LIB_PUBLIC_H

#include "spec/base/buffer.h"
#include "tools/lib/tracesmith.h"

/* Copies an error, or the lack of one, to the caller's, which may be NULL. */
void export_error(const struct error *error, tsm_error *exported);

/* Gives the caller a buffer's bytes, with a zero after them. NULL, and released, on failure. */
char *export_buffer(struct buffer *buffer, size_t *size);

#endif
