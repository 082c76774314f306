/* Scenarios from text, for tests. */
#ifndef TESTS_SPEC_SCENARIO_SCENARIO_SUPPORT_H
#define TESTS_SPEC_SCENARIO_SCENARIO_SUPPORT_H

#include "spec/scenario/scenario.h"
#include "tests/support/test.h"

/* Reads the text as the file s.yaml. NULL on failure. */
struct scenario *try_scenario_text(const char *text, struct error *error);

/* Fails the test if the text is refused. Release it with scenario_destroy. */
struct scenario *accepted_scenario(const char *text);

/* The error as a user sees it. Fails the test if the text is accepted. */
const char *refusal_of_scenario(const char *text);

void assert_same_scenario(const struct scenario *a, const struct scenario *b);

/* It is written, accepted, and read as the same model. */
void assert_survives_writing(const struct scenario *scenario);

#endif
