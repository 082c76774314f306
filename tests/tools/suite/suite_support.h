#ifndef TESTS_TOOLS_SUITE_SUITE_SUPPORT_H
#define TESTS_TOOLS_SUITE_SUITE_SUPPORT_H

#include "tests/support/test.h"

/* Writes a scenario in which Main works 2 ms and then calls Leaf, which works `leaf` ms, and whose
 * `expect:` gives Leaf `expected` samples. `more` is further top-level keys. */
void write_two_methods(const char *file, int leaf, int expected, const char *more);

/* What a right consumer writes for it, with a `leaf` of 3, as a shell command. */
#define PRINT_RIGHT_STACKS "printf \"App!P.Main() 2\\nApp!P.Main();App!P.Leaf() 3\\n\""

void assert_last_line(const char *text, const char *line);

#endif
