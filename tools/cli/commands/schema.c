#include "spec/scenario/schema.h"
#include "tools/cli/command.h"

static enum exit_code run_schema(struct invocation *invocation) {
    struct output output = {0};
    bool is_written = open_output(invocation, option_text(invocation, "output"), &output);
    if (is_written) {
        buffer_text(&output.buffer, scenario_schema());
        is_written = output_commit(&output);
    }
    output_close(&output);
    return is_written ? EXIT_DONE : EXIT_UNUSABLE;
}

static const struct option options[] = {
    {"output", 'o', "FILE", "Write to FILE, not to standard output"},
    {0},
};

const struct command schema_command = {
    .name = "schema",
    .position = 140,
    .usage = "[-o FILE]",
    .summary = "Print the JSON Schema of scenarios, for editors",
    .details = "An editor with the YAML language server uses it for a file that starts with\n"
               "  # yaml-language-server: $schema=scenario.schema.json\n",
    .examples = "tracesmith schema -o scenario.schema.json\n",
    .options = options,
    .run = run_schema,
};
