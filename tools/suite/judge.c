/* What a consumer's output amounts to, given what the scenario is about and how binding it is. */
#include "simulator/replay.h"
#include "tools/suite/consumer.h"

static bool has_rows(const struct profile *profile, enum view view) {
    return profile->views[view].rows.count > 0;
}

/* A bit for each view besides the samples that `expect:` speaks of and the golden has. */
static uint32_t subject_views(const struct attempt *attempt) {
    uint32_t views = 0;
    for (uint32_t i = 0; i < attempt->scenario->expectation_count; i++) {
        const struct expectation *each = &attempt->scenario->expectations[i];
        enum view view = each->kind == EXPECT_ALLOCATIONS ? VIEW_ALLOCATIONS : each->view;
        if (view != VIEW_SAMPLES && has_rows(attempt->fixture.golden, view))
            views |= 1U << view;
    }
    return views;
}

/* A view that the scenario is about, if none of those was compared; else NONE. */
static uint32_t missing_view(const struct attempt *attempt, const struct comparison *comparison) {
    uint32_t subjects = subject_views(attempt), missing = NONE;
    for (uint32_t view = 0; view < VIEW_COUNT; view++) {
        if (!(subjects >> view & 1))
            continue;
        if (comparison->views[view].expected)
            return NONE;
        missing = view;
    }
    return missing;
}

/* True if the output is right about the trace, and wrong only for not reading the side files. */
static bool matches_trace_alone(struct attempt *attempt, const struct profile *output,
                                const struct compare_options *options,
                                const struct bounds *bounds) {
    const struct generated *generated = &attempt->fixture.generated;
    if (!generated->side_files.count)
        return false;
    struct error *trouble = &attempt->trouble;
    struct input *trace = file_set_read(&attempt->files, generated->trace_name, bounds, trouble);
    struct profile *alone = trace ? replay_trace(trace, NULL, 0, trouble) : NULL;
    struct comparison comparison = {0};
    struct buffer unused = {.error = trouble};
    bool matches = alone && compare_profiles(alone, output, options, &comparison, &unused) &&
                   comparison.verdict == VERDICT_EQUAL;
    buffer_release(&unused);
    comparison_release(&comparison);
    profile_destroy(alone);
    input_close(trace);
    return matches;
}

static void conclude_different(struct attempt *attempt) {
    if (attempt->scenario->optional)
        attempt_conclude(attempt, GRADE_ALLOWED, "%s", attempt->scenario->reason);
    else
        attempt_conclude(attempt, GRADE_FAIL, "the command's profile differs from the golden");
}

void judge_output(struct attempt *attempt, const struct consumer *consumer,
                  const struct profile *output, const struct bounds *bounds, struct error *error) {
    const struct profile *golden = attempt->fixture.golden;
    struct compare_options options = consumer->comparing;
    options.scenario = attempt->scenario;
    if (options.view == VIEW_ASYNC && !has_rows(golden, VIEW_ASYNC) && !output->format &&
        !has_rows(output, VIEW_ASYNC))
        options.view = VIEW_SAMPLES; /* as in a golden, no rows means that nothing awaits */
    struct comparison comparison = {0};
    bool differs_aside = false; /* in a view that the scenario is not about */
    if (options.view == VIEW_ALLOCATIONS && !has_rows(golden, VIEW_ALLOCATIONS)) {
        attempt_conclude(attempt, GRADE_NOT_SUPPORTED, "the output has no samples view");
    } else if (compare_profiles(golden, output, &options, &comparison, &attempt->details)) {
        uint32_t missing = missing_view(attempt, &comparison);
        differs_aside = missing != NONE && comparison.verdict == VERDICT_DIFFERENT;
        if (missing != NONE)
            attempt_conclude(attempt, GRADE_NOT_SUPPORTED, "the output has no %s view%s",
                             view_names[missing], differs_aside ? ", and what it has differs" : "");
        else if (comparison.verdict == VERDICT_EQUAL)
            attempt->grade = GRADE_PASS;
        else if (comparison.verdict != VERDICT_DIFFERENT)
            attempt_conclude(attempt, GRADE_NOT_SUPPORTED, "nothing in it can be compared");
        else if (matches_trace_alone(attempt, output, &options, bounds))
            attempt_conclude(attempt, GRADE_NOT_SUPPORTED, "the command reads no side files");
        else if (attempt_absorb(attempt, "the trace cannot be read again", error))
            conclude_different(attempt);
    }
    if (attempt->grade == GRADE_PASS || (attempt->grade == GRADE_NOT_SUPPORTED && !differs_aside))
        attempt->details.size = 0;
    else if (consumer->wants_graphs && !differs_aside)
        comparison_draw(&comparison, false, &attempt->graphs);
    comparison_release(&comparison);
}
