/* The order of task events that take turns, against the plain ordering. Times are close, so that
 * many are equal. */
#include "simulator/fast/ordered.h"
#include "spec/base/pcg.h"
#include "tests/simulator/core/bytes_support.h"

enum { TASK_EVENT = 20, THREADS = MOST_MERGED + 3 };

static uint32_t merged_rows;

static bool log_event(void *log, const struct trace_event *event, struct error *error) {
    buffer_format(log, "%" PRIu64 " ", event->offset);
    return !failed(error);
}

static bool log_problem(void *log, const struct diagnostic *problem, struct error *error) {
    buffer_format(log, "%s@%" PRIu64 " ", problem->code, problem->offset);
    return !failed(error);
}

static bool log_loss(void *log, const struct trace_loss *loss, struct error *error) {
    buffer_format(log, "loss@%" PRIu64 " ", loss->offset);
    return !failed(error);
}

static bool log_row(void *log, const struct event_series *series, uint32_t row,
                    struct error *error) {
    struct trace_event event = series_event(series, &series->rows[row]);
    return log_event(log, &event, error);
}

static bool log_series(void *log, const struct event_series *series, struct error *error) {
    for (uint32_t i = 0; i < series->count; i++)
        log_row(log, series, i, error);
    return !failed(error);
}

static bool log_turns(void *log, const struct turns *turns, struct error *error) {
    uint32_t taken[MOST_MERGED] = {0};
    for (uint32_t i = 0; i < turns->count; i++)
        log_row(log, &turns->series[turns->order[i]], taken[turns->order[i]]++, error);
    merged_rows += turns->count;
    return !failed(error);
}

static bool skip_header(void *log, const struct trace_header *header, struct error *error) {
    (void)log, (void)header;
    return !failed(error);
}

static void skip_point(void *log) {
    (void)log;
}

/* One thread's rows, mostly of task events. Now and then it is sorted, or follows a loss. */
static void put_rows(struct hand_trace *trace, struct pcg *pcg, uint32_t *sequences, uint64_t now) {
    uint32_t thread = (uint32_t)pcg_below(pcg, THREADS);
    uint32_t count = 1 + (uint32_t)pcg_below(pcg, 12);
    uint64_t oddity = pcg_below(pcg, 24);
    uint64_t ticks = now + pcg_below(pcg, 12);
    struct buffer rows = {.error = &trace->error};
    sequences[thread] += oddity == 0;
    buffer_format(&rows, "%s v:%u v:%u v:%u 00 v:%u 00 v:%" PRIu64 " v:40 8:2 8:0 8:0 8:0 8:0",
                  oddity == 1 ? "cf" : "8f", oddity > 20 ? HAND_SAMPLE : TASK_EVENT,
                  sequences[thread], thread + 1, thread + 1, ticks);
    for (uint32_t i = 1; i < count; i++)
        buffer_format(&rows, " 00 v:%" PRIu64 " 8:2 8:0 8:0 8:0 8:0", pcg_below(pcg, 4));
    sequences[thread] += count;
    hand_rows(trace, buffer_string(&rows));
    buffer_release(&rows);
}

static struct hand_trace *draw_trace(uint64_t seed) {
    struct hand_trace *trace = hand_start(4, 8);
    struct pcg pcg = pcg_seed(seed, 0);
    uint32_t sequences[THREADS] = {0};
    hand_block(trace, 3,
               "2:20 2:1 8:0 8:0 80 00 v:106 4:20 w:System.Threading.Tasks.TplEventSource 4:11 w: "
               "8:0 4:0 4:4 4:0");
    for (uint64_t i = 0; i < 40; i++) {
        if (i % 20 == 0) { /* a sequence point, after which stacks are defined anew */
            hand_block(trace, 4, "8:0 4:0");
            hand_block(trace, 5, "4:1 4:1 4:8 8:100");
        }
        put_rows(trace, &pcg, sequences, i * (seed % 3));
    }
    hand_end(trace);
    return trace;
}

static const char *order_of(const struct hand_trace *trace, bool plainly) {
    struct error error = {0};
    struct buffer log = {.error = &error};
    struct trace_facts facts = {0};
    struct event_sink sink = {&log,     NULL,       skip_header, log_event,
                              log_loss, skip_point, log_problem};
    struct input *input = input_from_memory("a", trace->file.data, trace->file.size, NULL, &error);
    if (plainly)
        read_in_order(input, &sink, &facts, &error);
    else
        read_series_in_order(input, (struct series_sink){&sink, &log, log_series, log_turns},
                             &facts, &error);
    assert_no_error(&error);
    const char *order = formatted("%s", buffer_string(&log));
    input_close(input);
    buffer_release(&log);
    return order;
}

TEST(turns_keep_the_order_of_time_and_then_of_the_file) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        const struct hand_trace *trace = draw_trace(seed);
        ck_assert_str_eq(order_of(trace, false), order_of(trace, true));
    }
    ck_assert_uint_gt(merged_rows, 2000);
}
