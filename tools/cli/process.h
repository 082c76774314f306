/* How the program meets its operating system. process_posix.c and process_windows.c each define all
 * of this, and the entry point. */
#ifndef TOOLS_CLI_PROCESS_H
#define TOOLS_CLI_PROCESS_H

#include "tools/cli/command.h"

/* In main.c. The entry point calls it with UTF-8 arguments and binary standard streams. */
int run_program(int count, char **arguments);

/* Does what the system's shells leave to the program: on Windows, a `*` in the last part of an
 * operand stands for the files that match. The arena gets their paths. */
bool process_expand_operands(struct invocation *invocation, struct arena *arena);

/* From now on an interrupt is only noted, so that the command can clean up. */
void process_defer_interrupts(void);
bool process_is_interrupted(void);

/* After an interrupt, dies of it, as the caller's shell expects. */
void process_obey_interrupt(void);

/* True if standard error is a terminal that understands escape sequences. */
bool process_has_terminal(void);

#endif
