/* Wrong profiles that are easily taken for right ones. */
#include "tests/support/test.h"

static const char *const spoilers[] = {
    /* A frame is renamed but not its parts, or the other way round. */
    "sed 's/A.Leaf()/A.Wrong()/g' a.golden.json > b && tracesmith check a.yaml b",
    "sed 's/\"Leaf\"/\"Wrong\"/' a.golden.json > b && tracesmith check a.yaml b",
    /* Most names have no module, and one has the wrong one. */
    "printf 'A.Main();A.Leaf() 300\\nWrong!A.Main() 1\\n' > b && tracesmith check a.yaml b",
    /* Nearly all allocations are missing. */
    "sed 's/\"events\": 100, \"bytes\": [0-9]*/\"events\": 1, \"bytes\": 10/' a.golden.json > b && "
    "tracesmith check a.yaml b --min-samples 100",
    "sed 's/\"events\": 100, \"bytes\": [0-9]*/\"events\": 1, \"bytes\": 10/' a.golden.json > b && "
    "tracesmith check a.yaml b --statistical",
};

static void generate_fixture(void) {
    scratch_text("a.yaml",
                 "threads: [run: A.Main]\ntrace: {side-files: [perf-map]}\n"
                 "modules: {App: {methods: {A.Main: [call: A.Leaf, work: 1ms],\n"
                 "  A.Leaf: [work: 300ms, alloc: {type: T, size: 200000, count: 100}]}}}\n");
    assert_exit(shell("tracesmith generate a.yaml -o . && tracesmith check a.yaml a.golden.json "
                      "--statistical"),
                0);
}

TEST_EACH(a_spoilt_profile_differs, COUNT_OF(spoilers)) {
    generate_fixture();
    struct outcome outcome = shell("%s", spoilers[index]);
    assert_exit(outcome, 1);
    assert_contains(outcome.out, ": different in");
}

TEST(listed_side_files_may_be_gzipped) {
    generate_fixture();
    assert_exit(shell("gzip a.nettrace a.perf.map && tracesmith check a.golden.json a.nettrace.gz"),
                0);
}

static const struct {
    const char *cap;
    int code;
} caps[] = {{"50", 0}, {"50%", 0}, {"100%", 0}, {"49%", 1}, {"101%", 2}, {"5%%", 2}, {"%", 2}};

TEST_EACH(the_cap_on_unknown_frames_may_have_its_percent_sign, COUNT_OF(caps)) {
    scratch_text("half", "a;?!? 3\n");
    struct outcome outcome = shell("tracesmith check half half --max-unknown %s", caps[index].cap);
    assert_exit(outcome, caps[index].code);
}
