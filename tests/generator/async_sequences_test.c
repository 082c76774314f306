/* The records that small programs write with every keyword on, worked out from the runtime's
 * source. A callstack is shown with its frames' initials, 0 for the placeholder. */
#include "simulator/async/records.h"
#include "tests/generator/fixture_support.h"

#include "spec/base/text.h"

#define LEAF_AWAITS(what) "M: [await: L], R: [await: M], L: [await: " what "]"
#define BRANCHES(how) "R: [await: {" how ": [A, B]}], A: [await: yield], B: [await: yield]"

/* The methods are Root, Mid, Leaf and others, as NAME: STEPS. */
static const struct {
    const char *methods, *v2, *v1;
} rows[] = {
    {LEAF_AWAITS("yield"), "1 6[LMR] 2 7[LMR] 9 10 9 10 9 10 4",
     "11 12 16[LMR] 17 18 17 18 17 18 14"},
    {LEAF_AWAITS("{delay: 1ms}"), "1 6[0LMR] 2 7[0LMR] 9 10 9 10 9 10 9 10 4",
     "11 12 16[LMR] 17 18 17 18 17 18 14"},
    {LEAF_AWAITS("yield, await: yield"), "1 6[LMR] 2 7[LMR] 9 8[LMR] 3 2 7[LMR] 9 10 9 10 9 10 4",
     "11 12 16[LMR] 17 13 12 16[LMR] 17 18 17 18 17 18 14"},
    {"M: [await: L, await: yield], R: [await: M], L: [await: yield]",
     "1 6[LMR] 2 7[LMR] 9 10 9 8[MR] 3 2 7[MR] 9 10 9 10 4",
     "11 12 16[LMR] 17 18 17 11 14 12 16[MR] 17 18 17 18 14"},
    {LEAF_AWAITS("yield, await: N") ", N: [await: yield]",
     "1 6[LMR] 2 7[LMR] 9 8[NLMR] 3 2 7[NLMR] 9 10 9 10 9 10 9 10 4",
     "11 12 16[LMR] 17 11 14 12 16[NLMR] 17 18 17 18 17 18 17 18 14"},
    {"M: [await: L], R: [{try: [await: M], catch: []}], L: [await: yield, throw: E]",
     "1 6[LMR] 2 7[LMR] 9 5(2) 9 10 4", "11 12 16[LMR] 17 15(1) 17 15(1) 17 18 14"},
    {LEAF_AWAITS("yield, throw: E"), "1 6[LMR] 2 7[LMR] 9 5(3) 4",
     "11 12 16[LMR] 17 15(1) 17 15(1) 17 15(1) 14"},
    {LEAF_AWAITS("{delay: 5ms, cancel-after: 1ms}"), "1 6[0LMR] 2 7[0LMR] 9 5(4) 4",
     "11 12 16[LMR] 17 15(1) 17 15(1) 17 15(1) 14"},
    {BRANCHES("all"), "1 6[A] 1 6[B] 1 6[0R] 2 7[A] 9 10 4 2 7[B] 9 10 4 2 7[0R] 9 10 9 10 4",
     "11 11 11 12 16[A] 17 18 14 12 16[B] 17 18 12 16[R] 17 18 14 14"},
    {BRANCHES("any"), "1 6[A] 1 6[B] 1 6[0R] 2 7[A] 9 10 4 2 7[0R] 9 10 9 10 4 2 7[B] 9 10 4",
     "11 11 11 12 16[A] 17 18 12 16[R] 17 18 14 14 12 16[B] 17 18 14"},
    {"R: [start: Y, start: X], X: [await: yield, signal: go], Y: [await: {signal: go}]",
     "1 6[0Y] 1 6[X] 2 7[X] 9 2 7[0Y] 9 10 9 10 4 10 4",
     "11 11 12 16[X] 17 12 16[Y] 17 18 14 18 14"},
    /* Root gets to its await only after Leaf has been resumed. */
    {"R: [{await: L, meanwhile: [work: 1ms]}], L: [await: yield, work: 2ms]",
     "1 6[L] 1 6[0R] 2 7[L] 9 10 4 2 7[0R] 9 10 9 10 4", "11 12 16[L] 17 18 19[R] 17 18 14"},
};

/* Each method gets a page of its own, so that an address tells its initial. */
static const char *scenario_of(const char *methods, const char *attributes) {
    const char *text = "{runtime: coreclr-11, pool: 1, trace: {async: {keywords: 0x3FFFF}}, "
                       "threads: [run: T.Main], modules: {App: {methods: {T.Main: [start: T.R]";
    for (const char *at = methods; *at; at++) {
        bool is_name = *at >= 'A' && *at <= 'Z' && *at != 'E';
        if (is_name && at[1] == ':')
            text = formatted("%s%s T.%c: {%s, address: 0x%X000, do", text, at == methods ? "," : "",
                             *at, attributes, (uint32_t)(0x1000 + *at));
        else if (*at == ']' && (!at[1] || (at[1] == ',' && at[4] == ':' && at[3] <= 'Z')))
            text = formatted("%s]}", text);
        else
            text = formatted("%s%s%c", text, is_name ? "T." : "", *at);
    }
    return formatted("%s}}}}", text);
}

static void spell_record(struct buffer *text, const struct async_entry *entry) {
    if (entry->id == RECORD_RESET_THREAD || entry->id == RECORD_METADATA)
        return;
    buffer_format(text, "%s%u", text->size ? " " : "", entry->id);
    if (entry->values.unwound)
        buffer_format(text, "(%" PRIu32 ")", entry->values.unwound);
    for (uint32_t i = 0; i < entry->values.frame_count; i++)
        buffer_format(text, "%s%c%s", i ? "" : "[",
                      entry->addresses[i] ? (char)(entry->addresses[i] >> 12 & 0x7F) : '0',
                      i + 1 < entry->values.frame_count ? "" : "]");
}

/* A carrier is told by its buffer's header: version 1 between two equal sizes. */
static const char *records_of(const char *methods, const char *attributes) {
    static struct async_entry entry;
    struct built *built = build_yaml(scenario_of(methods, attributes));
    struct bytes trace = built_trace(built);
    struct buffer text = {.error = &built->error};
    struct async_manifest manifest = {0};
    for (size_t at = 0; at + ASYNC_HEADER_SIZE + 4 < trace.size; at++) {
        uint64_t size = load_integer(trace.data + at, 4);
        if (size <= ASYNC_HEADER_SIZE || size > 999 || trace.data[at + 4] != 1 ||
            load_integer(trace.data + at + 5, 4) != size)
            continue;
        struct async_carrier carrier;
        async_carrier_open(&carrier,
                           (struct cursor){.data = trace.data + at, .size = (size_t)size + 4},
                           &manifest);
        while (async_carrier_next(&carrier, &entry))
            spell_record(&text, &entry);
    }
    const char *records = formatted("%s", buffer_string(&text));
    buffer_release(&text);
    built_destroy(built);
    return records;
}

TEST_EACH(programs_write_the_runtimes_sequences, COUNT_OF(rows)) {
    ck_assert_str_eq(records_of(rows[index].methods, "async: runtime"), rows[index].v2);
    ck_assert_str_eq(records_of(rows[index].methods, "async: state-machine"), rows[index].v1);
}

TEST_EACH(value_tasks_write_what_tasks_do, COUNT_OF(rows)) {
    ck_assert_str_eq(records_of(rows[index].methods, "async: runtime, returns: value-task"),
                     rows[index].v2);
    ck_assert_str_eq(records_of(rows[index].methods, "async: state-machine, returns: value-task"),
                     rows[index].v1);
    ck_assert_str_eq(
        records_of(rows[index].methods, "async: state-machine, returns: pooled-value-task"),
        rows[index].v1);
}
