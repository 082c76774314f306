#include "tests/simulator/side/side_support.h"

/* These lines have ' for ". */
#define START                                                                                      \
    "{'format':'tracesmith-walks','version':1.0,'crosses_managed':true,'later':[{'ip':null}]}\n"   \
    "{'code':0,'kind':'native','module':'libz.so','type':null,'method':'deflate'}\n"               \
    "{'code':7,'kind':'managed','module':'App','type':'P','method':'Main','parameters':'()'}\n"    \
    "{'code':2,'kind':'dynamic','module':'App','type':'dynamicClass','method':'IL_STUB_PInvoke'}"  \
    "\n"
#define SNAPSHOT "'snapshot':{'frames':[{'ip':'0x30','sp':'0x300','code':7}]}"
#define NATIVE                                                                                     \
    "'native':[{'frames':[{'ip':16,'sp':256,'code':0},{'ip':'0x20','sp':'0x200','code':2}]}]"
#define WHOLE "libz.so!deflate App!dynamicClass.IL_STUB_PInvoke App!P.Main() "

static void open_walks(struct side_bench *bench, const char *lines) {
    char text[4096] = {0};
    for (size_t i = 0; lines[i]; i++)
        text[i] = (char)(lines[i] == '\'' ? '"' : lines[i]);
    bench_add_text(bench, SIDE_WALKS, "app.walks.jsonl", formatted("%s", text));
    bench_open(bench);
}

/* Leaf first; "" if the sample was left as it was. */
static const char *stack_of(struct side_bench *bench, uint64_t ticks, uint64_t thread) {
    struct trace_event sample = {.ticks = ticks, .process = 4000, .thread = thread};
    bool cut = false;
    ck_assert(side_files_merge_sample(bench->files, &sample, &cut, &bench->error));
    const char *text = "";
    for (uint32_t at = 0; at < sample.stack_size; at += 8)
        text =
            formatted("%s%s ", text, bench_name(bench, load_integer(sample.stack + at, 8), ticks));
    return cut ? formatted("%scut", text) : text;
}

TEST(samples_find_their_walks_by_time_and_thread) {
    struct side_bench bench = {0};
    open_walks(&bench, START "{'ticks':1,'thread':1," SNAPSHOT "}\n"
                             "{'ticks':5,'process':4000,'thread':1," SNAPSHOT "," NATIVE "}\r\n\n"
                             "{" NATIVE "," SNAPSHOT ",'thread':2,'ticks':5}\n"
                             "{'ticks':5,'process':9,'thread':3," SNAPSHOT "}\n"
                             "{'ticks':9,'thread':1,'snapshot':{'broken':true}," NATIVE "}");
    ck_assert_str_eq(stack_of(&bench, 5, 2), WHOLE);
    ck_assert_str_eq(stack_of(&bench, 5, 1), WHOLE);
    ck_assert_str_eq(bench_name(&bench, 0x10, 6), "?!?");
    ck_assert_str_eq(stack_of(&bench, 5, 3), "");
    ck_assert_str_eq(stack_of(&bench, 7, 1), "");
    ck_assert_str_eq(stack_of(&bench, 9, 1),
                     "libz.so!deflate App!dynamicClass.IL_STUB_PInvoke cut");
    bench_finish(&bench);
    ck_assert_str_eq(diagnostic_counts(bench.profile), "walks-missing*2");
    bench_close(&bench);
}

TEST(half_a_surrogate_pair_survives_in_a_name) {
    struct side_bench bench = {0};
    open_walks(&bench, START "{'code':7,'kind':'native','module':'m','method':"
                             "'\\ud800a\\ud83d\\ude80\\\\ud800'}\n"
                             "{'ticks':1,'thread':1," SNAPSHOT "}\n");
    ck_assert_str_eq(stack_of(&bench, 1, 1), "m!\xED\xA0\x80"
                                             "a🚀\\ud800 cut");
    bench_close(&bench);
}

static const char *const bad_lines[][2] = {
    {"{'ticks':3,'thread':1,'snapshot':{'fra", "not one whole JSON object"},
    {"[]", "wrong type"},
    {"{'ticks':3,'thread':1,'snapshot':[]}", "wrong type"},
    {"{'ticks':3,'thread':1,'snapshot':{'frames':[1]}}", "wrong type"},
    {"{'ticks':3,'thread':1,'snapshot':{'frames':[{'ip':1}]}}", "lacks its ip or its sp"},
    {"{'ticks':3,'thread':1,'snapshot':{'frames':[{'ip':1,'sp':1,'code':5}]}}", "no earlier line"},
    {"{'ticks':3,'thread':1," SNAPSHOT "," SNAPSHOT "}", "repeated"},
    {"{'ticks':-3,'thread':1," SNAPSHOT "}", "not a whole one"},
    {"{'ticks':3," SNAPSHOT "}", "lacks its ticks, its thread"},
    {"{'ticks':null,'thread':1," SNAPSHOT "}", "lacks its ticks"},
    {"{'ticks':3,'thread':1,'native':[null]," SNAPSHOT "}", "wrong type"},
    {"{'ticks':1,'thread':1," SNAPSHOT "}", "earlier than"},
    {"{'code':9,'kind':'jit'}", "kind is not"},
    {"{'code':4294967295,'kind':'native'}", "too large"},
};

TEST_EACH(a_bad_line_is_reported_and_the_rest_is_used, COUNT_OF(bad_lines)) {
    struct side_bench bench = {0};
    open_walks(&bench, formatted(START "{'ticks':2,'thread':1," SNAPSHOT "}\n%s\n"
                                       "{'ticks':5,'thread':1," SNAPSHOT "," NATIVE "}\n",
                                 bad_lines[index][0]));
    ck_assert_str_eq(stack_of(&bench, 5, 1), WHOLE);
    ck_assert_str_eq(diagnostic_counts(bench.profile), "walks-bad-line*1");
    assert_contains(bench.profile->diagnostics.items[0].message, "line 6: ");
    assert_contains(bench.profile->diagnostics.items[0].message, bad_lines[index][1]);
    bench_close(&bench);
}

/* The parser's memory is reserved beforehand, and a long escaped string needs the most. */
TEST_EACH(long_and_deep_lines_stay_within_the_parser_s_memory, 2) {
    struct side_bench bench = {0};
    struct buffer text = {.error = &bench.error};
    buffer_text(&text, "{\"format\":\"tracesmith-walks\",\"version\":1}\n{\"x\":");
    buffer_text(&text, index ? "" : "\"");
    for (uint32_t i = 0; i < 66000; i++)
        buffer_text(&text, index ? "[" : "a\\n");
    buffer_text(&text, "\",\"y\":\"cut short");
    bench_add_text(&bench, SIDE_WALKS, "w", buffer_string(&text));
    bench_open(&bench);
    bench_finish(&bench);
    ck_assert_str_eq(diagnostic_counts(bench.profile), "walks-bad-line*1");
    bench_close(&bench);
    buffer_release(&text);
}
