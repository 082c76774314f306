/* The public functions for scenarios and fixtures. */
#include "spec/base/files.h"
#include "tools/lib/fixture.h"
#include "tools/lib/public.h"

struct tsm_fixture {
    struct fixture fixture;
    struct file_set files;
    struct buffer failures;
    struct error error; /* the files refer to it */
};

tsm_scenario *tsm_scenario_parse(const char *name, const void *text, size_t size,
                                 tsm_error *exported) {
    struct error error = {0};
    struct input *input = input_from_memory(name ? name : "scenario", text, size, NULL, &error);
    struct scenario *scenario = input ? scenario_read(input, &error) : NULL;
    input_close(input);
    export_error(&error, exported);
    return (tsm_scenario *)scenario;
}

void tsm_scenario_set_seed(tsm_scenario *scenario, uint64_t seed) {
    ((struct scenario *)scenario)->seed = seed;
}

void tsm_scenario_destroy(tsm_scenario *scenario) {
    scenario_destroy((struct scenario *)scenario);
}

static void build(tsm_fixture *built, const struct scenario *scenario) {
    struct error *error = &built->error;
    built->failures.error = error;
    built->files.name = path_stem(scenario->path, &built->files.arena, error);
    if (built->files.name && fixture_build(scenario, &built->files, NULL, &built->fixture, error) &&
        fixture_write_profiles(&built->fixture, &built->files, error) &&
        !fixture_verify(scenario, &built->fixture, &built->failures))
        buffer_string(&built->failures);
}

tsm_fixture *tsm_generate(const tsm_scenario *scenario, tsm_error *exported) {
    struct error error = {0};
    tsm_fixture *built = allocate(1, sizeof *built, &error);
    if (built) {
        build(built, (const struct scenario *)scenario);
        error = built->error;
    }
    export_error(&error, exported);
    if (!failed(&error))
        return built;
    tsm_fixture_destroy(built);
    return NULL;
}

void tsm_fixture_destroy(tsm_fixture *fixture) {
    if (!fixture)
        return;
    fixture_release(&fixture->fixture);
    file_set_release(&fixture->files);
    buffer_release(&fixture->failures);
    free(fixture);
}

const void *tsm_fixture_file(const tsm_fixture *fixture, size_t index, const char **name,
                             size_t *size) {
    if (index >= fixture->files.files.count)
        return NULL;
    const struct set_file *file = fixture->files.files.items[index];
    if (name)
        *name = file->name;
    *size = file->output.buffer.size;
    return *size ? (const void *)file->output.buffer.data : "";
}

const tsm_profile *tsm_fixture_golden(const tsm_fixture *fixture) {
    return (const tsm_profile *)fixture->fixture.golden;
}

const tsm_profile *tsm_fixture_truth(const tsm_fixture *fixture) {
    return (const tsm_profile *)fixture->fixture.generated.truth;
}

const char *tsm_fixture_failures(const tsm_fixture *fixture) {
    return fixture->failures.size ? (const char *)fixture->failures.data : NULL;
}
