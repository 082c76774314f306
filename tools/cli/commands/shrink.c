#include "tools/commands/shrink/shrink.h"

#include "spec/base/text.h"
#include "spec/wire/identify.h"
#include "tools/cli/compare_options.h"
#include "tools/cli/console.h"
#include "tools/cli/runner_options.h"
#include "tools/cli/side_options.h"
#include "tools/support/runner/command_line.h"

struct session {
    struct invocation *invocation;
    struct shrinking shrinking;
    struct bounds bounds; /* the invocation's, with our own progress line */
    struct pattern *fail_on;
    struct arena arena;
};

/* Whatever part of the work asks, the line shows the size so far. */
static bool show_size(void *watcher, const char *activity, uint64_t done, uint64_t total) {
    const struct session *session = watcher;
    const struct bounds *console = &session->invocation->bounds;
    (void)activity, (void)done, (void)total;
    return console->watch(console->watcher,
                          session->shrinking.trials.of_scenarios ? "lines left" : "bytes left",
                          session->shrinking.best_size, 0);
}

static bool read_options(struct session *session) {
    struct invocation *invocation = session->invocation;
    struct consumer *consumer = &session->shrinking.trials.consumer;
    const char *fail_on = option_text(invocation, "fail-on");
    consumer->command = option_text(invocation, "with");
    if (!consumer->command || !command_uses(consumer->command, "trace"))
        return fail(&invocation->error, FAILURE_USAGE,
                    "shrink needs --with and a command that reads {trace}; try --with 'my-tool "
                    "{trace}'");
    if (fail_on)
        session->shrinking.trials.fail_on = session->fail_on =
            pattern_create(fail_on, &invocation->error);
    return !failed(&invocation->error) && read_runner_options(invocation, &consumer->settings) &&
           read_compare_options(invocation, &consumer->comparing);
}

/* A mutant may have lost its signature, so its name counts too. */
static bool is_trace(struct input *input, const char *path, struct error *error) {
    const uint8_t *bytes = NULL;
    size_t size = input_peek(input, IDENTIFYING_SIZE, &bytes, error);
    enum file_signature signature = identify_signature(bytes, size);
    return signature == SIGNATURE_TRACE || signature == SIGNATURE_TRACE_WORD ||
           text_ends_with(path, TRACE_SUFFIX) || text_ends_with(path, TRACE_SUFFIX ".gz");
}

static void read_whole(struct input *input, struct buffer *whole) {
    const uint8_t *bytes = NULL;
    for (size_t size = 0; (size = input_peek(input, 1, &bytes, whole->error)) != 0;) {
        if (!bounds_allow(input_bounds(input), LIMIT_HELD_BYTES, (uint64_t)whole->size + size,
                          (struct place){0}, whole->error))
            return;
        buffer_bytes(whole, bytes, size);
        input_skip(input, size);
    }
}

/* A scenario starts as it would be written, without its comments and aliases. */
static bool read_input(struct session *session, const char *path) {
    struct error *error = &session->invocation->error;
    struct shrinking *shrinking = &session->shrinking;
    struct output content = {.buffer.error = error};
    struct input *input = input_open(path, &session->invocation->bounds, error);
    if (!input)
        return false;
    shrinking->trials.of_scenarios = !is_trace(input, path, error);
    shrinking->subject = shrinking->trials.of_scenarios ? &scenario_subject : &trace_subject;
    shrinking->trials.name =
        text_equal(path, "-") ? "input" : path_stem(path, &session->arena, error);
    struct scenario *scenario = shrinking->trials.of_scenarios ? scenario_read(input, error) : NULL;
    if (scenario)
        scenario_write(scenario, &content);
    else if (!failed(error))
        read_whole(input, &content.buffer);
    shrinking->best = content.buffer;
    scenario_destroy(scenario);
    if (failed(error))
        error_in_file(error, input_name(input));
    input_close(input);
    return !failed(error);
}

static bool read_side_files(struct session *session, const char *path) {
    struct error *error = &session->invocation->error;
    struct trials *trials = &session->shrinking.trials;
    struct side_input_list sides = {0};
    if (!trials->of_scenarios)
        side_inputs_open(&sides, path, session->invocation);
    for (uint32_t i = 0; i < sides.inputs.count && !failed(error); i++) {
        const char *suffix = sides.inputs.items[i].file.name + strlen(trials->name);
        size_t size = strlen(suffix) - (text_ends_with(suffix, ".gz") ? 3 : 0);
        struct companion companion = {arena_copy(&session->arena, suffix, size, error),
                                      {.error = error}};
        if (ARRAY_APPEND(&trials->companions, companion, error))
            read_whole(sides.inputs.items[i].input, &ARRAY_LAST(&trials->companions).bytes);
    }
    side_inputs_close(&sides);
    return !failed(error);
}

/* The output has an error of its own, so that it is written whatever stopped the work. */
static enum exit_code shrink_into(struct session *session, struct output *output) {
    struct error *error = &session->invocation->error, writing = {0};
    struct shrinking *shrinking = &session->shrinking;
    uint64_t before = shrinking->best_size;
    console_say("it fails with: %s", shrinking->symptom.cause.text);
    uint32_t same = shrink_reduce(shrinking, error) ? shrink_confirm(shrinking, error) : 0;
    console_clear();
    output->buffer.error = &writing;
    buffer_bytes(&output->buffer, shrinking->best.data, shrinking->best.size);
    output_commit(output);
    output->buffer.error = error;
    if (failed(&writing)) {
        *error = writing;
        return EXIT_UNUSABLE;
    }
    console_say("%s from %" PRIu64 " to %" PRIu64 " %s in %" PRIu64 " runs",
                failed(error) ? "stopped early; kept the best so far, shrunk" : "shrunk", before,
                shrinking->best_size, shrinking->subject->unit, shrinking->trials.runs);
    if (failed(error) || same == CONFIRMING_RUNS)
        return EXIT_DONE;
    console_say("warning: the result fails only sometimes: in %" PRIu32 " of %d more runs", same,
                CONFIRMING_RUNS);
    return EXIT_DIFFERENT;
}

static enum exit_code run_shrink(struct invocation *invocation) {
    struct session session = {invocation, .bounds = invocation->bounds};
    struct output output = {0};
    const char *path = invocation->operands.items[0], *to = option_text(invocation, "output");
    enum exit_code code = EXIT_UNUSABLE;
    session.bounds.watch = show_size;
    session.bounds.watcher = &session;
    session.shrinking.trials.bounds = &session.bounds;
    if (!to)
        fail(&invocation->error, FAILURE_USAGE,
             "shrink needs -o FILE, or -o - for standard output");
    else if (read_options(&session) && read_input(&session, path) &&
             read_side_files(&session, path) && open_output(invocation, to, &output) &&
             (shrink_diagnose(&session.shrinking, &invocation->error) ||
              error_in_file(&invocation->error, path)))
        code = shrink_into(&session, &output);
    output_close(&output);
    shrinking_release(&session.shrinking);
    pattern_destroy(session.fail_on);
    arena_release(&session.arena);
    return code;
}

static const struct option options[] = {
    {"with", 0, "CMD", "the command that fails on {trace}"},
    {"output", 'o', "FILE", "where the result goes"},
    {"fail-on", 0, "REGEX", "keep a failure whose standard error matches this"},
    {"side-files", 0, NULL, "put the files named NAME.* beside each trace, as they are"},
    JOBS_OPTION,
    TIMEOUT_OPTION,
    MEMORY_OPTION,
    MAX_OUTPUT_OPTION,
    {"view", 0, "VIEW", "what CMD's output holds: " VIEWS_IN_HELP},
    {"dialect", 0, "NAME", "how CMD spells methods, as for the check command"},
    {"weights", 0, "KIND", "what CMD's weights are: count or elapsed"},
    {0},
};

const struct command shrink_command = {
    .name = "shrink",
    .position = 80,
    .usage = "FILE --with CMD -o FILE",
    .summary = "Find the smallest trace or scenario that still fails the same way",
    .details =
        "A failure is a crash, a timeout, a cap, an exit code or a match of --fail-on; for a\n"
        "scenario it is also a wrong profile, as the test command judges it. What was valid\n"
        "stays valid. An interrupt keeps the best so far.\n",
    .examples = "tracesmith shrink crash.nettrace --with 'my-reader {trace}' -o small.nettrace\n"
                "tracesmith shrink seven.yaml --with 'my-tool {trace} -o {out}' -o small.yaml\n",
    .options = options,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run_shrink,
};
