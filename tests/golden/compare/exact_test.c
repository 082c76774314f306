#include "tests/golden/profiles_support.h"

#define REPLAYED "'trace': {'xxh3': '1', 'interval_ns': 1000000, 'events': 9}"
#define TRUTH "'trace': {'interval_ns': 1000000}"

static const char three_stacks[] = "main;a;b;c 3\nmain;d 5\nmain;e;c 7\n";

static const char *const faults[][2] = {
    {"main;a;b;c 4\nmain;d 5\nmain;e;c 7\n",
     "  wrong weight\n    expected 3, found 4: main > a > b > c\n"},
    {"main;a;c 3\nmain;d 5\nmain;e;c 7\n", "  missing frame: b\n    expected 3, found 0: main > a "
                                           "> b > c\n    expected 0, found 3: main > a > c\n"},
    {"main;c 3\nmain;d 5\nmain;e;c 7\n", "  missing frames: b and 1 more\n"},
    {"main;a;b;c 3\nmain;x;d 5\nmain;e;c 7\n", "  extra frame: x\n"},
    {"main;a;x;c 3\nmain;d 5\nmain;e;c 7\n", "  misnamed frame: x in place of b\n"},
    {"main;a;b;c 3\nmain;?!? 5\nmain;e;c 7\n", "  misnamed frame: ?!? in place of d\n"},
    {"main;a;b;c 3\nmain;d 5\nmain;a;c 7\n", "  wrong caller: a in place of e\n"},
    {"main;d 5\nmain;e;c 10\n", "  wrong caller: e in place of b\n"},
    {"c;b;a;main 3\nmain;d 5\nmain;e;c 7\n", "  wrong order\n"},
    {"main;a;b;c 3\nmain;e;c 7\n", "  missing stack\n    expected 5, found 0: main > d\n"},
    {"main;a;b;c 3\nmain;d 5\nmain;e;c 7\nx 1\n", "  extra stack\n    expected 0, found 1: x\n"},
};

TEST_EACH(a_difference_is_explained_by_kind, COUNT_OF(faults)) {
    struct judgement result = judge_texts(three_stacks, faults[index][0], USUAL_OPTIONS);
    assert_verdict(result, VERDICT_DIFFERENT);
    assert_contains(result.report, faults[index][1]);
}

TEST(a_difference_points_to_the_scenario) {
    struct compare_options options = {
        .scenario = scenario_of_text("version: 1\nmodules:\n  M:\n    methods:\n      T.A: [{call: "
                                     "T.B}]\n      T.B: [{work: 1ms}]\nthreads: [{run: T.A}]\n")};
    assert_contains(judge_texts("M!T.A();M!T.B() 1\n", "M!T.B() 1\n", options).report,
                    "    s.yaml:5: T.A is defined here\n");
}

#define ROWS(view, rows) "'" view "': [" rows "]"
#define ROW(more) "{'stack': ['M!T.A()'], " more "}"
#define SAMPLE ROWS("samples", ROW("'count': 3, 'elapsed_ns': 2000000, 'state': 'managed'"))
#define ASYNC ROWS("async", ROW("'count': 3"))
#define TICKS                                                                                      \
    ROWS("allocations",                                                                            \
         ROW("'basis': 'tick', 'events': 1, 'bytes': 106496, 'heap': 'poh', 'type': 'B'"))
#define OBJECTS ROWS("allocations", ROW("'objects': 9, 'bytes': 110000"))
#define SPEEDSCOPE(frames, samples, weights)                                                       \
    "{'shared': {'frames': [" frames                                                               \
    "]}, 'profiles': [{'type': 'sampled', 'unit': 'milliseconds',"                                 \
    "'samples': [" samples "], 'weights': [" weights "]}]}"
#define TIMED(weights)                                                                             \
    SPEEDSCOPE("{'name': 'Thread (1)'}, {'name': 'm!T.A()'}, {'name': 'CPU_TIME'}",                \
               "[0, 1, 2], [0]", weights)

static const struct {
    const char *expected, *actual;
    enum verdict verdict;
    const char *reported;
    struct compare_options options;
} cases[] = {
    {"{" SAMPLE "}",
     "{" ROWS("samples", ROW("'count': 1, 'thread': 1") "," ROW("'count': 2, 'thread': 2")) "}",
     VERDICT_EQUAL,
     "samples: equal; 3 samples in 1 stack\n",
     {0}},
    {"{" SAMPLE "}",
     "{" ROWS("samples", ROW("'count': 3, 'state': 'external'")) "}",
     VERDICT_DIFFERENT,
     "wrong state",
     {0}},
    {"{" SAMPLE "}", "M!T.A();UNMANAGED_CODE_TIME 3\n", VERDICT_DIFFERENT, "wrong state", {0}},
    {"{" SAMPLE "}",
     "Process64 a (1) Args: b;(Non-Activities);Threads;Thread "
     "(2);BROKEN;m![QuickJitted]T.A();CPU_TIME 3\n",
     VERDICT_EQUAL,
     "equal",
     {0}},
    {"{" SAMPLE "}", "T.A() 3\n", VERDICT_DIFFERENT, "misnamed", {.dialect = dialects}},
    {"{" SAMPLE "}", "N!T.A() 3\n", VERDICT_DIFFERENT, "misnamed", {0}},

    /* Which views count. */
    {"{" SAMPLE "}", "{'samples': []}", VERDICT_DIFFERENT, "missing stack", {0}},
    {"{'samples': []}", "{'samples': []}", VERDICT_INCONCLUSIVE, "nothing was compared", {0}},
    {"{" SAMPLE "}",
     "{" ROWS("samples", ROW("'count': 0")) "}",
     VERDICT_DIFFERENT,
     "missing stack",
     {0}},
    {"{" SAMPLE "," ASYNC "}", "{" SAMPLE "}", VERDICT_EQUAL, "async: not compared", {0}},
    {"{" SAMPLE "," ASYNC "}",
     "{" SAMPLE ", 'async': []}",
     VERDICT_DIFFERENT,
     "async: different",
     {0}},
    {"{" REPLAYED "," SAMPLE "}",
     "{" REPLAYED "," SAMPLE "," ASYNC "}",
     VERDICT_DIFFERENT,
     "extra stack",
     {0}},
    {"{" REPLAYED "," SAMPLE "}", "{" SAMPLE "," ASYNC "}", VERDICT_EQUAL, "async: equal", {0}},
    {"{" TRUTH "," SAMPLE "," ASYNC "}",
     "{" REPLAYED "," SAMPLE ", 'async': []}",
     VERDICT_EQUAL,
     "the async view is left out",
     {0}},
    {"{" TICKS "}", "M!T.A() 3\n", VERDICT_NOT_SUPPORTED, "no such view", {0}},
    {"{" SAMPLE "," ASYNC "}",
     "{" SAMPLE "}",
     VERDICT_NOT_SUPPORTED,
     "no such view",
     {.view_chosen = true, .view = VIEW_ASYNC}},
    {"{" ASYNC "}",
     "M!T.A() 3\n",
     VERDICT_EQUAL,
     "async: equal",
     {.view_chosen = true, .view = VIEW_ASYNC}},

    /* Allocations. */
    {"{" TICKS "}",
     "M!T.A() 106496\n",
     VERDICT_EQUAL,
     "106496 bytes",
     {.view_chosen = true, .view = VIEW_ALLOCATIONS}},
    {"{" TICKS "}",
     "{" ROWS("allocations", ROW("'bytes': 106496, 'heap': 'loh'")) "}",
     VERDICT_DIFFERENT,
     "wrong heap",
     {0}},
    {"{" TICKS "}",
     "{" ROWS("allocations", ROW("'bytes': 106496, 'type': 'C'")) "}",
     VERDICT_DIFFERENT,
     "wrong type",
     {0}},
    {"{" TICKS "}",
     "{" ROWS("allocations", ROW("'bytes': 106496, 'basis': 'tick', 'events': 2")) "}",
     VERDICT_DIFFERENT,
     "found 106496 bytes in 2 events",
     {0}},
    {"{" TICKS "}",
     "{" ROWS("allocations", ROW("'count': 1")) "}",
     VERDICT_EQUAL,
     "1 event in",
     {0}},
    {"{" SAMPLE "," OBJECTS "}",
     "{" SAMPLE "," TICKS "}",
     VERDICT_EQUAL,
     "exact and tick cannot be compared exactly, and are left out",
     {0}},
    {"{" OBJECTS "}",
     "{" TICKS "}",
     VERDICT_DIFFERENT,
     "expected 110000 bytes, found 106496 bytes",
     {.view_chosen = true, .view = VIEW_ALLOCATIONS}},

    /* Elapsed time. */
    {"{" REPLAYED "," SAMPLE "}", TIMED("1.99994, 0.00006"), VERDICT_EQUAL, "equal; 2 ms", {0}},
    {"{" REPLAYED "," SAMPLE "}",
     TIMED("2.01, 0"),
     VERDICT_DIFFERENT,
     "expected 2 ms, found 2.01 ms",
     {0}},
    {"{" REPLAYED "," SAMPLE "}", TIMED("2, 1"), VERDICT_DIFFERENT, "extra stack", {0}},
    {"{" REPLAYED "," SAMPLE "}",
     TIMED("3, 0"),
     VERDICT_EQUAL,
     "3 samples",
     {.weights_chosen = true, .weights = WEIGHTS_COUNT}},
    {"{" REPLAYED "," SAMPLE "}",
     "M!T.A() 2000\n",
     VERDICT_EQUAL,
     "taken as 0.001 ms",
     {.weights_chosen = true, .weights = WEIGHTS_ELAPSED}},
    {"{" REPLAYED "," SAMPLE "}",
     "M!T.A() 3\n",
     VERDICT_DIFFERENT,
     "found 3 ms",
     {.weights_chosen = true, .weights = WEIGHTS_ELAPSED}},
    {"{" REPLAYED
     "," ROWS("samples", ROW("'count': 3, 'elapsed_ns': 2000000") ", {'count': 1, 'elapsed_ns': 0, "
                                                                  "'stack': ['lone']}") "}",
     TIMED("2, 0"),
     VERDICT_EQUAL,
     "equal",
     {0}},
    {"M!T.A() 2\n", TIMED("2, 0"), VERDICT_INCONCLUSIVE, "one side weighs time", {0}},

    /* A root, and limits. */
    {"M!S.Up();M!N.T.A(int32);b 3\nc 1\n",
     "M!N.T.A(int32);b 3\n",
     VERDICT_EQUAL,
     "3 samples",
     {.root = "T.A"}},
    {"M!N.T.A(int32) 3\n",
     "M!N.T.A(int32) 3\n",
     VERDICT_EQUAL,
     "3 samples",
     {.root = "m!N.T.A(int32)"}},
    {"M!N.ST.A() 3\n",
     "M!N.ST.A() 3\n",
     VERDICT_INCONCLUSIVE,
     "no stack passes through the root",
     {.root = "T.A"}},
    {"a 3\n", "a 3\n", VERDICT_INCONCLUSIVE, "has 3 samples", {.min_samples = 4}},
    {"a;?!? 3\n",
     "a;0x7f12 3\n",
     VERDICT_DIFFERENT,
     "50.0% of the frames are unknown",
     {.has_max_unknown = true, .max_unknown = 49}},
    {"a;?!? 3\n",
     "a;lib!? 3\n",
     VERDICT_EQUAL,
     "equal",
     {.has_max_unknown = true, .max_unknown = 50}},
};

TEST_EACH(what_both_sides_express_is_compared, COUNT_OF(cases)) {
    struct judgement result =
        judge_texts(cases[index].expected, cases[index].actual, cases[index].options);
    assert_verdict(result, cases[index].verdict);
    assert_contains(result.report, cases[index].reported);
}
