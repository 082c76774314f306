/* An event's payload on a line of a dump. */
#ifndef SIMULATOR_DUMP_PAYLOADS_H
#define SIMULATOR_DUMP_PAYLOADS_H

#include "simulator/dump/line.h"
#include "simulator/nettrace/raw.h"

/* Adds `fields`, by the built-in layout or else by the metadata, and `undecoded` for the bytes that
 * are left. Returns the name of a built-in field that did not fit, or NULL. */
const char *line_payload(struct line *line, const struct trace_event *event,
                         const struct event_metadata *metadata, uint32_t pointer_size);

#endif
