#include "golden/compare/identical.h"

#include "spec/base/text.h"
#include "spec/profile/phrases.h"

enum { DIFFERENCES_SHOWN = 10 };

struct differences {
    struct buffer *report;
    uint64_t count;
    enum view view;
    bool stored;          /* what is expected may be from another release */
    bool without_partial; /* and from one that did not mark rows */
    bool has_new_view;    /* or from one that lacked a view, and so named fewer stacks */
    bool is_witnessed;    /* what is expected has a scenario's times, and not a trace's */
};

/* Counts a difference, and says whether it is among those to show. */
static bool shows(struct differences *differences) {
    return differences->count++ < DIFFERENCES_SHOWN;
}

static bool conclude(const struct differences *differences) {
    if (differences->count > DIFFERENCES_SHOWN)
        buffer_format(differences->report, "and %" PRIu64 " more\n",
                      differences->count - DIFFERENCES_SHOWN);
    return !differences->count && !failed(differences->report->error);
}

static void write_weights(struct buffer *report, enum view view, const struct listed_row *listed) {
    if (!listed) {
        buffer_text(report, "none");
        return;
    }
    const struct row *row = &listed->row;
    struct phrase amount =
        phrase_weight(view_table[view].unit, weight_in(view_table[view].unit, row));
    if (view_has(view, ROW_FIELD_BASIS))
        buffer_format(report, "%s in %s (%s)", amount.text,
                      phrase_count(row->count, row->basis == BASIS_EXACT ? "object" : "event").text,
                      basis_names[row->basis]);
    else if (view_table[view].unit != UNIT_COUNT)
        buffer_format(report, "%" PRIu64 " over %s", row->count, amount.text);
    else
        buffer_text(report, amount.text);
}

static bool weigh_alike(const struct differences *differences, const struct row *expected,
                        struct row actual) {
    if (differences->is_witnessed &&
        is_same_time(differences->view, expected->count, expected->elapsed_ns, actual.elapsed_ns))
        actual.elapsed_ns = expected->elapsed_ns;
    return have_same_weights(expected, &actual);
}

static bool compare_weights(void *context, const struct listed_row *expected,
                            const struct listed_row *actual, struct error *error) {
    struct differences *differences = context;
    bool same = expected && actual && weigh_alike(differences, &expected->row, actual->row);
    const struct listed_row *either = expected ? expected : actual;
    if (same || !either || !shows(differences))
        return true;
    struct buffer *report = differences->report;
    buffer_format(report, "%s: expected ", view_names[differences->view]);
    write_weights(report, differences->view, expected);
    buffer_text(report, ", found ");
    write_weights(report, differences->view, actual);
    buffer_row_traits(report, differences->view, &either->row);
    buffer_text(report, "\n  ");
    buffer_stack_line(report, either, 0);
    buffer_byte(report, '\n');
    return !failed(error);
}

/* Rows that differ only in that mark are neighbours. */
static void sum_over_partial(struct row_list *list) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->rows.count; i++) {
        struct listed_row next = list->rows.items[i];
        next.row.partial = false;
        if (kept && compare_rows(&list->rows.items[kept - 1], &next) == 0)
            row_add_weights(&list->rows.items[kept - 1].row, &next.row);
        else
            list->rows.items[kept++] = next;
    }
    list->rows.count = kept;
}

static void compare_view(const struct profile *expected, const struct profile *actual,
                         enum view view, struct differences *differences) {
    struct row_list left = {0}, right = {0};
    struct error *error = differences->report->error;
    differences->view = view;
    if (list_rows(expected, view, ROWS_WHOLE, &left, error) &&
        list_rows(actual, view, ROWS_WHOLE, &right, error)) {
        if (differences->without_partial)
            sum_over_partial(&right);
        join_rows(&left, &right, compare_weights, differences, error);
    }
    ARRAY_RELEASE(&left.rows);
    ARRAY_RELEASE(&right.rows);
}

bool rows_identical(const struct profile *expected, const struct profile *actual,
                    struct buffer *report) {
    struct differences differences = {.report = report,
                                      .is_witnessed = !expected->trace.has_digest};
    for (uint32_t view = 0; view < VIEW_COUNT; view++)
        if (expected->views[view].carried)
            compare_view(expected, actual, view, &differences);
    return conclude(&differences);
}

/* Everything but the rows is compared as sorted lines of text. */
struct fact_list {
    ARRAY(const char *) lines;
    struct arena arena;
    struct error *error;
};

static void add_fact(struct fact_list *facts, const char *line) {
    if (line)
        (void)ARRAY_APPEND(&facts->lines, line, facts->error);
}

#define ADD_FACT(facts, ...)                                                                       \
    add_fact(facts, arena_format(&(facts)->arena, (facts)->error, __VA_ARGS__))

static void add_frame_facts(const struct profile *profile, const struct profile *other,
                            bool shared_tiers, struct fact_list *facts) {
    struct frame_list list = {0};
    struct buffer tiers = {.error = facts->error};
    list_frames(profile, &list, facts->error);
    for (uint32_t i = 0; i < list.frames.count; i++) {
        const struct frame *frame = list.frames.items[i];
        uint32_t same = intern_find(&other->frame_names, frame->name, strlen(frame->name));
        if (same == NONE)
            continue; /* the rows show that */
        tiers.size = 0;
        buffer_tiers(&tiers,
                     frame->tiers & (shared_tiers ? other->frames.items[same].tiers : UINT32_MAX));
        ADD_FACT(facts,
                 "frame %s: %s, module '%s', type '%s', method '%s', parameters '%s', tiers %s",
                 frame->name, frame_kind_names[frame->kind], frame->module, frame->type,
                 frame->method, frame->parameters, buffer_string(&tiers));
    }
    buffer_release(&tiers);
    ARRAY_RELEASE(&list.frames);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool counts_named_code(const char *code) {
    return text_equal(code, "code-replaced") || text_equal(code, "code-unvouched") ||
           text_equal(code, "module-unnamed");
}

/* A later release may say more about the same rows. The async notes count partial rows, so a golden
 * from before that mark counted something else. */
static bool is_compared(const struct diagnostic *diagnostic, const struct profile *expected,
                        const struct differences *differences) {
    if (!differences->stored || diagnostic->damage)
        return true;
    if (differences->without_partial && text_starts_with(diagnostic->code, "async-"))
        return false;
    if (differences->has_new_view && counts_named_code(diagnostic->code))
        return false;
    return !text_equal(diagnostic->code, NOT_READ) &&
           profile_has_diagnostic(expected, diagnostic->code);
}

static void add_diagnostic_facts(const struct profile *profile, const struct profile *expected,
                                 const struct differences *differences, struct fact_list *facts) {
    for (uint32_t i = 0; i < profile->diagnostics.count; i++) {
        const struct diagnostic *diagnostic = &profile->diagnostics.items[i];
        if (is_compared(diagnostic, expected, differences))
            ADD_FACT(facts, "diagnostic %s%s%s: %" PRIu64, diagnostic->code,
                     diagnostic->file ? " in " : "", diagnostic->file ? diagnostic->file : "",
                     diagnostic->count);
    }
}

static void list_facts(const struct profile *profile, const struct profile *other,
                       bool shared_tiers, struct fact_list *facts) {
    const struct trace_facts *trace = &profile->trace;
    if (trace->has_digest)
        ADD_FACT(facts, "trace digest: %016" PRIx64, trace->digest);
    ADD_FACT(facts, "trace interval: %s", phrase_duration(trace->interval_ns).text);
    ADD_FACT(facts, "trace events: %" PRIu64, trace->events);
    ADD_FACT(facts, "trace lost events: %" PRIu64, trace->lost);
    ADD_FACT(facts, "trace truncated: %s", trace->truncated ? "true" : "false");
    for (uint32_t i = 0; i < profile->side_files.count; i++) {
        const struct side_file *file = &profile->side_files.items[i];
        ADD_FACT(facts, "side file %s: %s, digest %016" PRIx64 ", base 0x%" PRIx64, file->name,
                 side_file_kind_names[file->kind], file->digest, file->base);
    }
    add_frame_facts(profile, other, shared_tiers, facts);
    ARRAY_SORT(&facts->lines, by_text);
}

static void compare_facts(const struct fact_list *left, const struct fact_list *right,
                          struct differences *differences) {
    for (uint32_t i = 0, j = 0; i < left->lines.count || j < right->lines.count;) {
        int order = i == left->lines.count    ? 1
                    : j == right->lines.count ? -1
                                              : strcmp(left->lines.items[i], right->lines.items[j]);
        if (order && shows(differences)) {
            buffer_text(differences->report, order < 0 ? "expected " : "   found ");
            buffer_printable(differences->report,
                             order < 0 ? left->lines.items[i] : right->lines.items[j]);
            buffer_byte(differences->report, '\n');
        }
        i += order <= 0;
        j += order >= 0;
    }
}

static bool compare_profiles(const struct profile *expected, const struct profile *actual,
                             struct differences differences) {
    struct buffer *report = differences.report;
    for (uint32_t view = 0; view < VIEW_COUNT; view++)
        if (expected->views[view].carried || view_table[view].is_in_every_golden)
            compare_view(expected, actual, view, &differences);
    struct fact_list facts[2] = {{.error = report->error}, {.error = report->error}};
    add_diagnostic_facts(expected, expected, &differences, &facts[0]);
    add_diagnostic_facts(actual, expected, &differences, &facts[1]);
    list_facts(expected, actual, false, &facts[0]);
    list_facts(actual, expected, differences.has_new_view, &facts[1]);
    if (!failed(report->error))
        compare_facts(&facts[0], &facts[1], &differences);
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        ARRAY_RELEASE(&facts[i].lines);
        arena_release(&facts[i].arena);
    }
    return conclude(&differences);
}

bool profiles_identical(const struct profile *expected, const struct profile *actual,
                        struct buffer *report) {
    return compare_profiles(expected, actual, (struct differences){.report = report});
}

bool golden_still_holds(const struct profile *stored, const struct profile *actual,
                        struct buffer *report) {
    struct differences differences = {.report = report, .stored = true, .without_partial = true};
    for (const struct row_table *view = stored->views; view < stored->views + VIEW_COUNT; view++)
        for (uint32_t i = 0; i < view->rows.count; i++)
            differences.without_partial &= !view->rows.items[i].partial;
    for (uint32_t i = 0; i < VIEW_COUNT; i++)
        differences.has_new_view |= actual->views[i].carried && !stored->views[i].carried;
    return compare_profiles(stored, actual, differences);
}
