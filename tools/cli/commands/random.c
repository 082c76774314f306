#include "tools/commands/random/random.h"
#include "tools/cli/command.h"

static bool read_limits(struct invocation *invocation, struct random_limits *limits) {
    struct runtime_list list = runtimes_of_version(SCENARIO_VERSION);
    const char *names[MOST_RUNTIMES];
    for (uint32_t i = 0; i < list.count; i++)
        names[i] = list.rows[i].name;
    uint32_t chosen = NONE;
    if (!option_choice(invocation, "runtime", names, list.count, &chosen))
        return false;
    limits->runtime = chosen == NONE ? NULL : &list.rows[chosen];
    limits->for_workload = option_text(invocation, "workload") != NULL;
    return true;
}

static enum exit_code run_random(struct invocation *invocation) {
    struct random_limits limits = {0};
    struct random_request request = {.features = ALL_FEATURES};
    uint64_t size = USUAL_RANDOM_SIZE;
    const char *features = option_text(invocation, "features");
    if (!option_number(invocation, "seed", 0, UINT64_MAX, &request.seed) ||
        !option_number(invocation, "size", 1, LARGEST_RANDOM_SIZE, &size) ||
        !read_limits(invocation, &limits) ||
        (features && !parse_features(features, &request.features, &invocation->error)))
        return EXIT_UNUSABLE;
    request.size = (uint32_t)size;
    struct scenario *draft = random_draft_within(request, limits, &invocation->error);
    if (!draft)
        return EXIT_UNUSABLE;
    struct output output = {0};
    bool is_written = open_output(invocation, option_text(invocation, "output"), &output) &&
                      scenario_write(draft, &output) && output_commit(&output);
    output_close(&output);
    scenario_destroy(draft);
    return is_written ? EXIT_DONE : EXIT_UNUSABLE;
}

static const struct option options[] = {
    {"seed", 0, "N", "which scenario to draw (default 0)"},
    {"size", 0, "N", "how many methods it has, besides those that threads run (default 12)"},
    {"features", 0, "LIST", "what it may use, with commas between (default: all)"},
    {"runtime", 0, "NAME", "its runtime, such as coreclr-8; it uses no feature which that lacks"},
    {"workload", 0, NULL, "draw only what 'tracesmith workload' can make a real program of"},
    {"output", 'o', "FILE", "write to FILE, not to standard output"},
    {0},
};

const struct command random_command = {
    .name = "random",
    .position = 70,
    .usage = "[--seed N] [--size N] [--features LIST] [-o FILE]",
    .summary = "Print a random valid scenario",
    .details =
        "The same options give the same scenario within one release.\n"
        "Features of the program: threads, draws, names, tiers, dynamic, collectible, r2r,\n"
        "  native, allocations, exceptions, async-v1, async-v2, signals, processes, locks, tasks,\n"
        "  iterators, contexts, events.\n"
        "Of the platform and the recording: targets, wasm, formats, async-profiler,\n"
        "  side-files, losses, sessions, kernel.\n"
        "A list may also hold all, none and no-FEATURE.\n",
    .examples = "tracesmith random --seed 7 -o seven.yaml\n"
                "tracesmith random --seed 7 --features no-losses\n"
                "tracesmith random --seed 7 --size 40 --features async-v1,exceptions,threads\n"
                "tracesmith random --seed 7 --workload --runtime coreclr-8\n",
    .options = options,
    .run = run_random,
};
