/* Fixtures in memory, for tests. Each function fails the test rather than return a failure. */
#ifndef TESTS_GENERATOR_FIXTURE_SUPPORT_H
#define TESTS_GENERATOR_FIXTURE_SUPPORT_H

#include "tests/support/test.h"
#include "tools/lib/fixture.h"

struct built {
    struct scenario *scenario;
    struct file_set files;
    struct fixture fixture;
    struct error error;
};

/* Takes over the scenario. */
struct built *build_scenario(struct scenario *scenario);
struct built *build_yaml(const char *yaml);
void built_destroy(struct built *built);

/* Builds it, and asserts that its `expect:` holds and that the replay is the observable profile. */
void assert_yaml_holds(const char *yaml);

/* The message with which reading or running it fails. */
const char *failure_of_yaml(const char *yaml, const struct bounds *bounds);

struct bytes built_trace(const struct built *built);

#endif
