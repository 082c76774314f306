#include "tests/spec/scenario/scenario_support.h"

struct scenario *try_scenario_text(const char *text, struct error *error) {
    struct input *input = input_from_memory("s.yaml", text, strlen(text), NULL, error);
    struct scenario *scenario = input ? scenario_read(input, error) : NULL;
    input_close(input);
    return scenario;
}

struct scenario *accepted_scenario(const char *text) {
    struct error error = {0};
    struct scenario *scenario = try_scenario_text(text, &error);
    ck_assert_msg(scenario != NULL, "%s in:\n%.2500s", described(&error), text);
    return scenario;
}

const char *refusal_of_scenario(const char *text) {
    struct error error = {0};
    ck_assert_msg(!try_scenario_text(text, &error), "accepted:\n%.2500s", text);
    return described(&error);
}
