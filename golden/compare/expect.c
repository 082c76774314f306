/* An expectation is matched from the leaf towards the root. docs/scenarios.md gives the rules. */
#include "golden/compare/expect.h"

#include "golden/compare/candidate_rows.h"
#include "spec/base/arithmetic.h"
#include "spec/base/text.h"
#include "spec/profile/phrases.h"

enum { NEAREST_SHOWN = 4, FAILURES_EXPLAINED = 100 };

struct subject {
    const struct scenario *scenario;
    const struct profile *profile;
    struct frame_owner *owners;
    struct row_list views[VIEW_COUNT];
    struct candidate_rows candidates[VIEW_COUNT];
    uint32_t failures; /* so far. To explain one takes a pass over every row */
    struct buffer *report;
};

/* True if `text` starts with the type, or with the type up to a generic argument list, and ends
 * there or goes on with a dot and the method. */
static bool names_type(const char *text, const char *type, const char *method) {
    size_t length = strlen(text), method_length = strlen(method);
    size_t before_method = length > method_length + 1 && text_ends_with(text, method) &&
                                   text[length - method_length - 1] == '.'
                               ? length - method_length - 1
                               : length;
    const size_t candidates[] = {length, before_method};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (strncmp(type, text, candidates[i]) == 0 && strchr("`[", type[candidates[i]]))
            return true;
    return false;
}

/* candidate_rows.c lists a row under every text that this accepts. */
static bool names_frame(const char *text, const struct frame *frame) {
    if (text_equal(text, "?") || frame->kind == FRAME_UNKNOWN)
        return text_equal(text, "?") && frame->kind == FRAME_UNKNOWN;
    const char *bang = strchr(frame->name, '!');
    return text_equal(text, frame->method) || text_equal(text, frame->name) ||
           (bang && text_equal(text, bang + 1)) ||
           (*text && names_type(text, frame->type, frame->method));
}

static bool fits(const struct subject *subject, const struct expected_frame *wanted,
                 uint32_t frame) {
    if (wanted->method != NONE)
        return subject->owners[frame].method == wanted->method;
    return names_frame(wanted->text, &subject->profile->frames.items[frame]);
}

static bool is_skipped(const struct subject *subject, uint32_t frame) {
    enum frame_kind kind = subject->profile->frames.items[frame].kind;
    return kind == FRAME_RUNTIME || kind == FRAME_STUB;
}

static bool is_named(const struct subject *subject, const struct expectation *expectation,
                     uint32_t frame) {
    for (uint32_t i = 0; i < expectation->frame_count; i++)
        if (fits(subject, &expectation->frames[i], frame))
            return true;
    return false;
}

/* True if the nearest frame of the scenario's below `depth` is the MoveNext of the one there. */
static bool is_kickoff(const struct subject *subject, struct stack stack, uint32_t depth) {
    struct frame_owner owner = subject->owners[stack.frames[depth]];
    if (owner.method == NONE || owner.move_next)
        return false;
    while (++depth < stack.count && is_skipped(subject, stack.frames[depth]) &&
           subject->owners[stack.frames[depth]].method == NONE)
        continue;
    return depth < stack.count && subject->owners[stack.frames[depth]].move_next &&
           subject->owners[stack.frames[depth]].method == owner.method;
}

struct match {
    bool complete;
    uint32_t length; /* how many of the expected frames fit, from the leaf */
    uint32_t leaf;   /* the frame that fits the last of them */
};

static struct match match_stack(const struct subject *subject,
                                const struct expectation *expectation, struct stack stack) {
    struct match match = {.leaf = NONE};
    uint32_t wanted = expectation->frame_count;
    for (uint32_t depth = stack.count; depth-- && (match.length < wanted || expectation->whole);) {
        uint32_t frame = stack.frames[depth];
        if (is_kickoff(subject, stack, depth) ||
            (is_skipped(subject, frame) && !is_named(subject, expectation, frame)))
            continue;
        if (match.length == wanted ||
            !fits(subject, &expectation->frames[wanted - 1 - match.length], frame))
            return match;
        match.leaf = match.length++ ? match.leaf : frame;
    }
    match.complete = match.length == wanted;
    return match;
}

static bool passes_filters(const struct expectation *wanted, const struct row *row) {
    bool of_events = wanted->kind == EXPECT_EVENTS;
    return (wanted->state == STATE_UNSTATED || wanted->state == row->state) &&
           (!wanted->thread || wanted->thread == row->thread) &&
           (!wanted->process || wanted->process == row->process) &&
           (!wanted->has_cut || wanted->cut == row->cut) &&
           (!wanted->has_partial || wanted->partial == row->partial) &&
           (!of_events || wanted->heap == HEAP_UNSTATED || wanted->heap == row->heap) &&
           (!of_events || !wanted->text || (row->type && text_equal(wanted->text, row->type)));
}

/* Higher is nearer: the rows that counted, then by the frames that fit at the leaf, then by those
 * that occur at all. */
static uint64_t nearness(const struct subject *subject, const struct expectation *expectation,
                         const struct listed_row *row) {
    struct match match = match_stack(subject, expectation, row->stack);
    uint64_t present = 0;
    for (uint32_t depth = 0; depth < row->stack.count; depth++)
        present += is_named(subject, expectation, row->stack.frames[depth]);
    if (match.complete)
        return UINT64_MAX - !passes_filters(expectation, &row->row);
    return 1 + ((uint64_t)match.length << 32) + present;
}

static void show_nearest(const struct subject *subject, const struct expectation *expectation) {
    enum view view = expectation->view;
    const struct row_list *list = &subject->views[view];
    struct {
        uint64_t nearness;
        const struct listed_row *row;
    } best[NEAREST_SHOWN + 1] = {{0}};
    for (uint32_t i = 0; i < list->rows.count; i++) {
        uint64_t score = nearness(subject, expectation, &list->rows.items[i]);
        size_t rank = NEAREST_SHOWN;
        for (; rank && best[rank - 1].nearness < score; rank--)
            best[rank] = best[rank - 1];
        best[rank].nearness = score;
        best[rank].row = &list->rows.items[i];
    }
    if (!list->rows.count)
        buffer_format(subject->report, "  the %s view is empty\n", view_names[view]);
    for (size_t rank = 0; rank < NEAREST_SHOWN && best[rank].row; rank++) {
        const struct row *row = &best[rank].row->row;
        buffer_format(subject->report, "  %s: %" PRIu64,
                      best[rank].nearness == UINT64_MAX ? "counted" : "nearest", row->count);
        enum unit unit = view_table[view].unit;
        if (!view_table[view].is_sampled && unit != UNIT_COUNT)
            buffer_format(subject->report, " for %s",
                          phrase_weight(unit, weight_in(unit, row)).text);
        buffer_text(subject->report, " in ");
        buffer_stack_line(subject->report, best[rank].row, 0);
        buffer_row_traits(subject->report, view, row);
        buffer_byte(subject->report, '\n');
    }
}

static void start_failure(const struct subject *subject, const struct expectation *expectation) {
    buffer_printable(subject->report,
                     subject->scenario->path ? subject->scenario->path : "scenario");
    buffer_format(subject->report, ":%" PRIu32 ":%" PRIu32 ": %sexpected ", expectation->place.line,
                  expectation->place.column, expectation->of_truth ? "in the truth, " : "");
}

static void write_frames(const struct subject *subject, const struct expectation *expectation) {
    if (!expectation->frame_count)
        return;
    buffer_text(subject->report, " in ");
    if (view_table[expectation->view].is_logical)
        buffer_format(subject->report, "%s ", view_names[expectation->view]);
    buffer_byte(subject->report, '[');
    for (uint32_t i = 0; i < expectation->frame_count; i++) {
        const struct expected_frame *frame = &expectation->frames[i];
        buffer_text(subject->report, i ? ", " : "");
        buffer_printable(subject->report, frame->method == NONE
                                              ? frame->text
                                              : subject->scenario->methods[frame->method].key);
    }
    buffer_byte(subject->report, ']');
}

static bool number_holds(const struct subject *subject, const struct expectation *expectation,
                         uint64_t expected, uint64_t found, const char *unit) {
    if (distance_between(expected, found) <= multiply_divide(expected, expectation->tolerance, 100))
        return true;
    start_failure(subject, expectation);
    buffer_text(subject->report, phrase_count(expected, unit).text);
    if (expectation->tolerance)
        buffer_format(subject->report, ", within %" PRIu64 "%%,", expectation->tolerance);
    write_frames(subject, expectation);
    buffer_format(subject->report, ", found %" PRIu64 "\n", found);
    return false;
}

static bool time_holds(const struct subject *subject, const struct expectation *expectation,
                       uint64_t waits, uint64_t found) {
    uint64_t expected = expectation->elapsed;
    if (distance_between(expected, found) <=
            multiply_divide(expected, expectation->tolerance, 100) ||
        (!expectation->of_truth && is_same_time(expectation->view, waits, expected, found)))
        return true;
    start_failure(subject, expectation);
    buffer_format(subject->report, "%s of waiting", phrase_weight(UNIT_NANOSECONDS, expected).text);
    if (expectation->tolerance)
        buffer_format(subject->report, ", within %" PRIu64 "%%,", expectation->tolerance);
    write_frames(subject, expectation);
    buffer_format(subject->report, ", found %s (%" PRIu64 " ns)\n",
                  phrase_weight(UNIT_NANOSECONDS, found).text, found);
    return false;
}

static bool tiers_hold(const struct subject *subject, const struct expectation *expectation,
                       uint32_t found) {
    if (!expectation->tiers || expectation->tiers == found)
        return true;
    start_failure(subject, expectation);
    buffer_text(subject->report, "the tiers ");
    buffer_tiers(subject->report, expectation->tiers);
    write_frames(subject, expectation);
    buffer_text(subject->report, ", found ");
    buffer_tiers(subject->report, found);
    buffer_byte(subject->report, '\n');
    return false;
}

static bool rows_hold(const struct subject *subject, const struct expectation *expectation) {
    const struct row_list *list = &subject->views[expectation->view];
    uint64_t count = 0, bytes = 0, elapsed = 0;
    uint32_t tiers = 0;
    struct candidate_range candidates =
        candidate_rows_for(&subject->candidates[expectation->view], expectation);
    for (uint32_t i = 0; i < candidates.count; i++) {
        const struct listed_row *row = &list->rows.items[candidates.items[i].row];
        struct match match = match_stack(subject, expectation, row->stack);
        if (!match.complete || !passes_filters(expectation, &row->row))
            continue;
        count = add_saturating(count, row->row.count);
        bytes = add_saturating(bytes, row->row.bytes);
        elapsed = add_saturating(elapsed, row->row.elapsed_ns);
        tiers |= match.leaf == NONE ? 0 : row->frames[match.leaf].tiers;
    }
    bool samples = expectation->kind == EXPECT_SAMPLES, held = true;
    const struct view_descriptor *view = &view_table[expectation->view];
    const char *unit =
        expectation->of_truth ? view->fact.counted_in_truth : view->fact.counted_in_replay;
    if (expectation->has_count || (samples && !expectation->tiers))
        held = number_holds(subject, expectation, expectation->count, count, unit);
    if (expectation->has_bytes)
        held &= number_holds(subject, expectation, expectation->bytes, bytes, "byte");
    if (expectation->has_elapsed)
        held &= time_holds(subject, expectation, count, elapsed);
    held &= tiers_hold(subject, expectation, tiers);
    if (!held && subject->failures < FAILURES_EXPLAINED)
        show_nearest(subject, expectation);
    return held;
}

static uint64_t count_unknown_frames(const struct subject *subject,
                                     const struct expectation *expectation) {
    const struct row_list *list = &subject->views[expectation->view];
    uint64_t count = 0;
    struct candidate_range candidates =
        candidate_rows_for(&subject->candidates[expectation->view], expectation);
    for (uint32_t i = 0; i < candidates.count; i++) {
        const struct listed_row *row = &list->rows.items[candidates.items[i].row];
        for (uint32_t depth = 0; depth < row->stack.count; depth++)
            if (row->stack.frames[depth] == UNKNOWN_FRAME && passes_filters(expectation, &row->row))
                count = add_saturating(count, row->row.count);
    }
    return count;
}

static bool diagnostic_holds(const struct subject *subject, const struct expectation *expectation) {
    const struct profile *profile = subject->profile;
    bool present = profile_has_diagnostic(profile, expectation->text);
    if (present == (expectation->count != 0))
        return true;
    start_failure(subject, expectation);
    buffer_text(subject->report, present ? "no diagnostic " : "the diagnostic ");
    buffer_printable(subject->report, expectation->text);
    buffer_text(subject->report, profile->diagnostics.count ? ", found" : ", found none");
    for (uint32_t i = 0; i < profile->diagnostics.count; i++) {
        buffer_text(subject->report, i ? ", " : " ");
        buffer_printable(subject->report, profile->diagnostics.items[i].code);
    }
    buffer_byte(subject->report, '\n');
    return false;
}

static bool truncation_holds(const struct subject *subject, const struct expectation *expectation) {
    bool truncated = subject->profile->trace.truncated;
    if (truncated == (expectation->count != 0))
        return true;
    start_failure(subject, expectation);
    buffer_text(subject->report, truncated ? "a whole trace, found a truncated one\n"
                                           : "a truncated trace, found a whole one\n");
    return false;
}

static bool holds(const struct subject *subject, const struct expectation *expectation) {
    switch (expectation->kind) {
    case EXPECT_LOST:
        return number_holds(subject, expectation, expectation->count, subject->profile->trace.lost,
                            "lost event");
    case EXPECT_UNKNOWN:
        return number_holds(subject, expectation, expectation->count,
                            count_unknown_frames(subject, expectation), "unknown frame");
    case EXPECT_TRUNCATED:
        return truncation_holds(subject, expectation);
    case EXPECT_DIAGNOSTIC:
        return diagnostic_holds(subject, expectation);
    case EXPECT_SAMPLES:
    case EXPECT_EVENTS:
        break;
    }
    return rows_hold(subject, expectation);
}

static bool prepare(struct subject *subject) {
    struct error *error = subject->report->error;
    if (!subject->profile)
        return fail(error, FAILURE_INTERNAL, "an expectation has no profile to be checked against");
    subject->owners = find_frame_owners(subject->scenario, subject->profile, error);
    for (uint32_t view = 0; view < VIEW_COUNT; view++) {
        list_rows(subject->profile, view, ROWS_WHOLE, &subject->views[view], error);
        sort_heaviest_first(&subject->views[view]);
        if (!failed(error))
            candidate_rows_build(&subject->candidates[view], &subject->views[view],
                                 subject->scenario, subject->owners, error);
    }
    return subject->owners && !failed(error);
}

bool expectations_hold(const struct scenario *scenario, const struct profile *replay,
                       const struct profile *truth, struct buffer *report) {
    struct subject subjects[] = {{.scenario = scenario, .profile = replay, .report = report},
                                 {.scenario = scenario, .profile = truth, .report = report}};
    for (uint32_t i = 0; i < scenario->expectation_count && !failed(report->error); i++) {
        struct subject *subject = &subjects[scenario->expectations[i].of_truth];
        if (subject->owners || prepare(subject))
            subject->failures += !holds(subject, &scenario->expectations[i]);
    }
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        free(subjects[i].owners);
        for (uint32_t view = 0; view < VIEW_COUNT; view++) {
            ARRAY_RELEASE(&subjects[i].views[view].rows);
            candidate_rows_release(&subjects[i].candidates[view]);
        }
    }
    return !subjects[0].failures && !subjects[1].failures && !failed(report->error);
}
