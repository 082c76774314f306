#include "tests/support/test.h"

static const char shop[] = "version: 1\n"
                           "modules:\n"
                           "  Shop:\n"
                           "    methods:\n"
                           "      Shop.Program.Main:\n"
                           "        - call: Shop.Cart.Total\n"
                           "        - block: 2ms\n"
                           "      Shop.Cart.Total:\n"
                           "        - work: 3ms\n"
                           "        - alloc: {type: B, size: 4096, count: 100}\n"
                           "threads:\n"
                           "  - run: Shop.Program.Main\n";

static void generate_shop(const char *more) {
    scratch_text("shop.yaml", formatted("%s%s", shop, more));
    struct outcome outcome = shell("tracesmith generate shop.yaml -o out");
    assert_exit(outcome, 0);
}

static const char *const passes[] = {
    "tracesmith check shop.yaml out/shop.nettrace",
    "tracesmith check out/shop.nettrace out/shop.golden.json",
    "tracesmith check out/shop.truth.json shop.yaml",
    "gzip < out/shop.nettrace | tracesmith check shop.yaml -",
    "sed 's/$/\r/' shop.yaml | tracesmith check - out/shop.golden.json",
    "tracesmith replay out/shop.nettrace --format folded | tracesmith check shop.yaml -",
    "tracesmith replay out/shop.nettrace --format pprof | tracesmith check shop.yaml -",
    "tracesmith replay out/shop.nettrace --format speedscope | tracesmith check shop.yaml -",
};

TEST_EACH(each_kind_of_side_is_told_by_content, COUNT_OF(passes)) {
    generate_shop("");
    struct outcome outcome = shell("%s", passes[index]);
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "samples: equal; 5 samples in 2 stacks\n");
}

TEST(a_scenario_may_be_written_as_json) {
    scratch_text("a.json",
                 "{\"version\": 1, \"threads\": [{\"run\": \"T.A\"}],"
                 " \"modules\": {\"M\": {\"methods\": {\"T.A\": [{\"work\": \"2ms\"}]}}}}");
    struct outcome outcome = shell("echo 'M!T.A() 2' | tracesmith check a.json -");
    assert_exit(outcome, 0);
}

/* A sed script for the golden, and what check then says. */
static const char *const edits[][2] = {
    {"/managed/s/\"count\": 3/\"count\": 4/",
     "wrong weight\n    expected 3, found 4: Shop!Shop.Program.Main() > Shop!Shop.Cart.Total() "
     "(managed)\n    shop.yaml:8: Shop.Cart.Total is defined here\n"},
    {"/\"count\"/s/Total/Sum/",
     "misnamed frame: Shop!Shop.Cart.Sum() in place of Shop!Shop.Cart.Total()"},
    {"/\"count\"/s/\\[\\(\".*\"\\), \\(\".*\"\\)\\]/[\\2, \\1]/", "wrong order"},
    {"s/\"external\"/\"managed\"/", "wrong state"},
    {"/\"stack\"/d", "different in 2 stacks; in all, expected 5 samples, found 0 samples"},
};

TEST_EACH(one_change_to_a_golden_fails, COUNT_OF(edits)) {
    generate_shop("");
    struct outcome outcome = shell(
        "sed '%s' out/shop.golden.json > changed.json && tracesmith check shop.yaml changed.json",
        edits[index][0]);
    assert_exit(outcome, 1);
    assert_contains(outcome.out, edits[index][1]);
    outcome = shell("tracesmith check changed.json out/shop.nettrace");
    assert_exit(outcome, 1);
}

static const struct {
    const char *command;
    int code;
    const char *said;
} refusals[] = {
    {"echo '{\"samples\": []}' > e; tracesmith check e e", 1, "nothing was compared"},
    {": | tracesmith check shop.yaml -", 2, "the profile is empty"},
    {"tracesmith check shop.yaml out/shop.nettrace --statistical", 1, "too few to tell"},
    {"tracesmith check - -", 2, "only one side"},
    {"tracesmith check shop.yaml absent", 2, "absent"},
    {"tracesmith check shop.yaml shop.yaml --dialect sentri", 2, "sentry"},
    {"sed s/work/wrok/ shop.yaml > b.yaml; tracesmith check b.yaml shop.yaml", 2, "b.yaml:9:"},
    {"echo 'expect: [{samples: 6}]' >> shop.yaml; tracesmith check shop.yaml out/shop.nettrace", 1,
     "expected 6 samples, found 5"},
};

TEST_EACH(what_cannot_pass_says_why, COUNT_OF(refusals)) {
    generate_shop("");
    struct outcome outcome = shell("%s", refusals[index].command);
    assert_exit(outcome, refusals[index].code);
    assert_contains(outcome.code == 1 ? outcome.out : outcome.err, refusals[index].said);
}

TEST(the_side_files_that_a_golden_lists_are_read_and_verified) {
    struct outcome outcome =
        shell("for s in nettrace perf.map; do gzip -dc < "
              "\"$SOURCE/tests/data/captured/names-net10.$s.gz\" > a.$s; done &&"
              "tracesmith replay a.nettrace --perf-map a.perf.map --format json -o golden &&"
              "tracesmith check golden a.nettrace && mv a.nettrace b.nettrace && mv a.perf.map "
              "b.perf.map &&"
              "tracesmith check golden b.nettrace");
    assert_exit(outcome, 0);
    outcome = shell("echo '10 10 more' >> b.perf.map; tracesmith check golden b.nettrace");
    assert_exit(outcome, 2);
    assert_contains(outcome.err, "b.perf.map: this is not the side file that golden was made with");
    outcome = shell("rm b.perf.map; tracesmith check golden b.nettrace");
    assert_exit(outcome, 2);
    assert_contains(outcome.err, "lists the side file a.perf.map, which is not beside this trace");
}

TEST(the_page_of_a_difference_keeps_names_as_text) {
    struct outcome outcome =
        shell("echo 'a;<b>& 1' > e; echo 'a 1' | tracesmith check e - --html page.html");
    assert_exit(outcome, 1);
    const char *page = read_text(scratch_path("page.html"));
    assert_contains(page, "missing frame: &lt;b&gt;&amp;\n");
    ck_assert_ptr_null(strstr(page, "<b>&"));
}

#define CAPTURE(name) " \"$SOURCE/tests/data/captured/" name ".nettrace.gz\""

static const struct {
    const char *arguments;
    int code;
} captures[] = {
    {CAPTURE("names-net10") " \"$SOURCE/tests/data/foreign/names.speedscope.json.gz\"", 0},
    {CAPTURE("names-net10") " \"$SOURCE/tests/data/foreign/names.chromium.json.gz\"", 0},
    {CAPTURE("sandwich-net8") CAPTURE("sandwich-net10"), 1},
    {CAPTURE("sandwich-net8") CAPTURE("sandwich-net10") " --statistical --root Program.Main", 0},
    {CAPTURE("async-net8") CAPTURE("async-net10") " --statistical", 0},
    {CAPTURE("alloc-tick-net8") CAPTURE("alloc-sampled-net10") " --statistical", 0},
    {CAPTURE("unload-net8") CAPTURE("rundown-only-net10") " --statistical --root Program.Main", 1},
};

TEST_EACH(real_captures_and_exports_compare_as_they_should, COUNT_OF(captures)) {
    struct outcome outcome = shell("tracesmith check%s", captures[index].arguments);
    assert_exit(outcome, captures[index].code);
}

TEST(a_scenario_gives_exact_weights_to_a_statistical_check) {
    generate_shop("");
    struct outcome outcome = shell("sed 's/count: 100/count: 20000/' shop.yaml > more.yaml &&"
                                   "sed 's/3ms/300ms/; s/2ms/200ms/' more.yaml > long.yaml && "
                                   "tracesmith generate long.yaml -o out &&"
                                   "tracesmith check more.yaml out/long.nettrace --statistical");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "500 samples against exact weights\n");
    assert_contains(outcome.out, "allocations: statistically equal in bytes");
    outcome = shell("tracesmith check shop.yaml out/long.nettrace --statistical");
    assert_exit(outcome, 1);
    assert_contains(outcome.out, "expected 409600 bytes");
}

TEST(a_scenario_can_stand_for_its_golden_under_another_seed) {
    const char *check = "tracesmith check s.yaml s.nettrace";
    assert_exit(shell("cp $SOURCE/spec/scenarios/sample-drawn-durations.yaml s.yaml && "
                      "tracesmith generate s.yaml --seed 7 -o . && %s --seed 7",
                      check),
                0);
    assert_exit(shell("%s", check), 1);
}
