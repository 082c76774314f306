/* tracesmith check: compares two profiles, each of which may be given as a scenario or a trace. */
#include "golden/formats/flame/flame.h"
#include "spec/base/text.h"
#include "tools/cli/compare_options.h"
#include "tools/cli/console.h"
#include "tools/cli/side_options.h"
#include "tools/lib/sides.h"

static bool replay(struct invocation *invocation, struct check_side *side,
                   const struct check_side *other, const struct compare_options *options) {
    if (side->profile)
        return true;
    struct side_input_list given = {0};
    bool replayed = side_inputs_open(&given, side->path, invocation);
    /* A live capture does not share the side files of a golden. */
    if (replayed && (given.inputs.count || options->statistical))
        replayed =
            check_side_replay(side, given.inputs.items, given.inputs.count, &invocation->error);
    else if (replayed)
        replayed = check_side_replay_as_listed(side, other, &invocation->error);
    side_inputs_close(&given);
    if (replayed)
        console_show_diagnostics(input_name(side->input), side->profile);
    return replayed;
}

static bool load(struct invocation *invocation, struct check_side *expected,
                 struct check_side *actual, const struct compare_options *options) {
    const char **paths = invocation->operands.items;
    if (text_equal(paths[0], "-") && text_equal(paths[1], "-"))
        return fail(&invocation->error, FAILURE_USAGE, "only one side can be standard input");
    uint64_t seed = 0;
    if (!option_number(invocation, "seed", 0, UINT64_MAX, &seed))
        return false;
    expected->has_seed = actual->has_seed = option_text(invocation, "seed") != NULL;
    expected->seed = actual->seed = seed;
    return check_side_open(expected, paths[0], &invocation->bounds, &invocation->error) &&
           check_side_open(actual, paths[1], &invocation->bounds, &invocation->error) &&
           replay(invocation, expected, actual, options) &&
           replay(invocation, actual, expected, options);
}

static void write_page(struct invocation *invocation, const struct comparison *comparison,
                       const char *report) {
    const char **paths = invocation->operands.items;
    struct buffer title = {.error = &invocation->error};
    buffer_format(&title, "%s against %s", paths[1], paths[0]);
    struct output output;
    if (open_output(invocation, option_text(invocation, "html"), &output) &&
        flame_page_begin(buffer_string(&title), &output)) {
        buffer_text(&output.buffer, "<pre>");
        for (size_t size = 0; *report; report += size + (report[size] != 0)) {
            size = strcspn(report, "\n");
            title.size = 0;
            buffer_bytes(&title, report, size);
            buffer_markup(&output.buffer, buffer_string(&title));
            buffer_byte(&output.buffer, '\n');
        }
        buffer_text(&output.buffer, "</pre>\n");
        if (comparison_draw(comparison, comparison->verdict == VERDICT_EQUAL, &output) &&
            flame_page_end(&output))
            output_commit(&output);
    }
    output_close(&output);
    buffer_release(&title);
}

static void show(struct invocation *invocation, const struct comparison *comparison,
                 const char *report) {
    const char *page = option_text(invocation, "html");
    if (page && text_equal(page, "-")) {
        console_write(report);
    } else {
        struct output output;
        console_clear();
        open_output(invocation, NULL, &output);
        buffer_text(&output.buffer, report);
        output_commit(&output);
        output_close(&output);
    }
    if (page && !failed(&invocation->error))
        write_page(invocation, comparison, report);
}

static bool scenario_is_sound(const struct check_side *side, struct buffer *report) {
    return !side->scenario || fixture_verify(side->scenario, &side->fixture, report);
}

static bool compare_sides(struct invocation *invocation, const struct check_side *expected,
                          const struct check_side *actual, struct compare_options options) {
    struct buffer report = {.error = &invocation->error};
    struct comparison comparison;
    options.scenario = expected->scenario;
    options.truth = expected->fixture.generated.truth;
    bool passed = scenario_is_sound(expected, &report);
    passed &= scenario_is_sound(actual, &report);
    compare_profiles(expected->profile, actual->profile, &options, &comparison, &report);
    const char *text = buffer_string(&report);
    if (!failed(&invocation->error))
        show(invocation, &comparison, text);
    if (!failed(&invocation->error) && comparison.verdict != VERDICT_EQUAL &&
        comparison.verdict != VERDICT_DIFFERENT)
        console_say("there is not enough to compare, which is no pass");
    passed &= comparison.verdict == VERDICT_EQUAL;
    comparison_release(&comparison);
    buffer_release(&report);
    return passed;
}

static enum exit_code run_check(struct invocation *invocation) {
    struct compare_options options = {0};
    struct check_side expected = {0}, actual = {0};
    bool passed = read_compare_options(invocation, &options) &&
                  load(invocation, &expected, &actual, &options) &&
                  compare_sides(invocation, &expected, &actual, options);
    check_side_release(&expected);
    check_side_release(&actual);
    return passed ? EXIT_DONE : EXIT_DIFFERENT;
}

static const struct option check_options[] = {
    COMPARE_OPTIONS,
    {"seed", 0, "N", "use this seed in place of a scenario's"},
    {"html", 0, "FILE", "write a flame graph of the difference"},
    SIDE_OPTIONS,
    {0},
};

const struct command check_command = {
    .name = "check",
    .position = 30,
    .usage = "EXPECTED ACTUAL [--view V] [--statistical] [--root METHOD]",
    .summary = "Compare two profiles, and explain how they differ",
    .details =
        "Each side is told by its content: a scenario (standing for its golden), a golden, a\n"
        "truth, a trace, or another profiler's output (speedscope, pprof, folded stacks, OTLP,\n"
        "Sentry, perf script, V8, Chromium or Firefox). One side may be -, for standard input.\n"
        "Dialects: traceevent, sentry, perf-map, samply, pyroscope, datadog, opentelemetry,\n"
        "opentelemetry-dotnet, csharp, perf-collapsed, gprofiler, plain.\n"
        "--require: a view, threads, times, states, modules, parameters, counts, all.\n"
        "Exit 0: equal. 1: different, or nothing to compare. 2: a side cannot be used.\n",
    .examples = "tracesmith check out/shop.golden.json out/shop.nettrace --require all\n"
                "tracesmith check shop.yaml shop.speedscope.json --html difference.html\n"
                "my-profiler out/shop.nettrace | tracesmith check shop.yaml - --view async\n"
                "tracesmith check shop.yaml live.nettrace --statistical --root Shop.Program.Main\n",
    .options = check_options,
    .fewest_operands = 2,
    .most_operands = 2,
    .run = run_check,
};
