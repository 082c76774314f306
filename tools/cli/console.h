/* Standard error and signals: messages, the progress line, and interrupts. */
#ifndef TOOLS_CLI_CONSOLE_H
#define TOOLS_CLI_CONSOLE_H

#include "spec/base/bounds.h"
#include "spec/profile/profile.h"

/* Makes `bounds` show progress when standard error is a terminal, and stop work after a signal. */
void console_start(struct bounds *bounds);

/* Clears the progress line. After a signal, dies of it, as the caller's shell expects. */
void console_finish(void);

bool console_interrupted(void);

/* One line, "tracesmith: ...", made safe for a terminal. */
void console_say(const char *format, ...) PRINTF_LIKE(1, 2);

/* Whole lines that are already safe for a terminal, such as a report. */
void console_write(const char *lines);

/* Clears the progress line, before writing to standard output. */
void console_clear(void);

void console_show_error(const struct error *error);

/* A warning for each diagnostic of a replay. Returns true if any is damage. */
bool console_show_diagnostics(const char *trace_name, const struct profile *profile);

#endif
