#include "tools/commands/import/import.h"
#include "tools/cli/console.h"
#include "tools/cli/side_options.h"

static void warn_of_losses(const char *name, const struct profile *profile,
                           struct import_losses losses) {
    if (!profile->views[VIEW_SAMPLES].rows.count && !profile->views[VIEW_ALLOCATIONS].rows.count &&
        !profile->views[VIEW_EXCEPTIONS].rows.count)
        console_say("%s: warning: it has no samples and no allocations, so the scenario is idle",
                    name);
    if (profile->views[VIEW_ASYNC].rows.count)
        console_say("%s: warning: only its physical stacks are imported, not its async ones", name);
    if (profile->views[VIEW_CONTENTION].rows.count || profile->views[VIEW_AWAITS].rows.count)
        console_say("%s: warning: its waits for locks and its awaits are not imported", name);
    if (losses.exceptions)
        console_say("%s: warning: exceptions left out for want of a managed caller: %" PRIu64, name,
                    losses.exceptions);
    if (losses.frames)
        console_say("%s: warning: frames renamed to fit a scenario: %" PRIu64, name, losses.frames);
    if (losses.allocations)
        console_say(
            "%s: warning: allocation events left out for want of a managed caller: %" PRIu64, name,
            losses.allocations);
}

static void write_scenario(struct invocation *invocation, const char *name,
                           const struct profile *profile, struct output *output) {
    struct error *error = &invocation->error;
    struct import_losses losses = {0};
    struct profile *renamed =
        option_text(invocation, "anonymize") ? anonymize_profile(profile, error) : NULL;
    struct scenario *draft =
        failed(error) ? NULL : import_profile(renamed ? renamed : profile, &losses, error);
    if (draft) {
        console_show_diagnostics(name, profile);
        warn_of_losses(name, profile, losses);
        console_clear();
        if (scenario_write(draft, output))
            output_commit(output);
    }
    scenario_destroy(draft);
    profile_destroy(renamed);
}

static enum exit_code run_import(struct invocation *invocation) {
    struct error *error = &invocation->error;
    const char *path = invocation->operands.items[0];
    struct side_input_list side = {0};
    struct output output = {0};
    struct input *trace = input_open(path, &invocation->bounds, error);
    if (trace && side_inputs_open(&side, path, invocation) &&
        open_output(invocation, option_text(invocation, "output"), &output)) {
        struct profile *profile = replay_trace(trace, side.inputs.items, side.inputs.count, error);
        if (profile)
            write_scenario(invocation, input_name(trace), profile, &output);
        profile_destroy(profile);
    }
    output_close(&output);
    side_inputs_close(&side);
    input_close(trace);
    return failed(error) ? EXIT_UNUSABLE : EXIT_DONE;
}

static const struct option options[] = {
    {"anonymize", 0, NULL, "replace the names of modules, types and methods by numbers"},
    {"output", 'o', "FILE", "write to FILE, and not to standard output"},
    SIDE_OPTIONS,
    {0},
};

const struct command import_command = {
    .name = "import",
    .position = 90,
    .usage = "TRACE [options]",
    .summary = "Print a scenario that reproduces a capture's stacks",
    .details =
        "The scenario gives each thread the same physical stacks, states and counts, and the\n"
        "same allocation events and exceptions. Their order in time is not kept.\n",
    .examples = "tracesmith import app.nettrace -o app.yaml\n"
                "tracesmith import customer.nettrace --anonymize -o bug.yaml\n",
    .options = options,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run_import,
};
