#include "spec/base/pcg.h"
#include "tests/golden/profiles_support.h"

#define STATISTICAL ((struct compare_options){.statistical = true})

static const char truth[] =
    "{'trace': {'interval_ns': 1000000}, 'samples': [{'count': 70, 'stack': ['m', 'a']},"
    "{'count': 25, 'stack': ['m', 'b']}, {'count': 5, 'stack': ['m', 'c']}]}";

static const char *drawn(struct pcg *pcg, uint32_t samples, uint64_t first_share) {
    uint32_t counts[3] = {0};
    for (uint32_t i = 0; i < samples; i++) {
        uint64_t draw = pcg_below(pcg, 100);
        counts[draw < first_share ? 0 : draw < 95 ? 1 : 2]++;
    }
    return formatted("m;a %" PRIu32 "\nm;b %" PRIu32 "\nm;c %" PRIu32 "\n", counts[0], counts[1],
                     counts[2]);
}

TEST(honest_samples_pass_and_biased_ones_fail) {
    struct pcg pcg = pcg_seed(5, 5);
    for (uint32_t run = 0; run < 100; run++) {
        const char *honest = drawn(&pcg, 1500, 70);
        struct judgement exact = judge_texts(truth, honest, STATISTICAL);
        struct judgement noisy = judge_texts(drawn(&pcg, 1500, 70), honest, STATISTICAL);
        struct judgement biased = judge_texts(truth, drawn(&pcg, 1500, 60), STATISTICAL);
        assert_verdict(exact, VERDICT_EQUAL);
        assert_verdict(noisy, VERDICT_EQUAL);
        assert_verdict(biased, VERDICT_DIFFERENT);
    }
}

/* A native symbol with a dot fits another dialect, and the driver has a Main too. */
TEST(a_workload_under_perf_is_understood) {
    struct judgement judgement = judge_texts(
        "App!App.P.Main();App!App.P.Run() 500\n",
        "start.part.0;[unknown];void [App] App.P::Main()[Optimized];"
        "void [App] App.P::Run()[Optimized] 500\n"
        "int32 [workload] Tracesmith.Workload.Runner::Main(string[])[Optimized];[unknown] 200\n",
        (struct compare_options){.statistical = true, .root = "Main"});
    assert_verdict(judgement, VERDICT_EQUAL);
    assert_contains(judgement.report, "500 samples against 500 samples");
}

#define HALVES(trace, count)                                                                       \
    "{" trace "'samples': [{'count': " count ", 'stack': ['a']}, {'count': " count                 \
    ", 'stack': ['b']}]}"
#define EXACT "'trace': {'interval_ns': 1000000},"
#define ALLOCATED(rest) "{'allocations': [{'stack': ['a'], " rest "}]}"
#define TIMED(elapsed)                                                                             \
    "{'trace': {'xxh3': '0000000000000001', 'interval_ns': 1000000}, 'samples': ["                 \
    "{'count': 100, 'elapsed_ns': " elapsed ", 'stack': ['a']},"                                   \
    "{'count': 400, 'elapsed_ns': 500000000, 'stack': ['b']}]}"
#define STATED(state) "{'samples': [{'count': 500, 'state': '" state "', 'stack': ['a']}]}"

static const struct {
    const char *expected, *actual;
    enum verdict verdict;
    const char *reported;
} cases[] = {
    /* Half of 400 has a deviation of 2.5 points; against another 400, of 3.5. */
    {HALVES(EXACT, "1"), "a 240\nb 160\n", VERDICT_EQUAL, "400 samples against exact weights"},
    {HALVES(EXACT, "1"), "a 241\nb 159\n", VERDICT_DIFFERENT,
     "expected 50.0%, give or take 10.0%, found 60.3%: a"},
    {HALVES("", "200"), "a 255\nb 145\n", VERDICT_EQUAL, "400 samples against 400 samples"},
    {HALVES("", "200"), "a 257\nb 143\n", VERDICT_DIFFERENT, "give or take 14.0%"},
    {HALVES(EXACT, "1"), "a 520000\nb 480000\n", VERDICT_EQUAL, "equal"},
    {HALVES(EXACT, "1"), "a 520100\nb 479900\n", VERDICT_DIFFERENT, "give or take 2.0%"},
    {HALVES(EXACT, "1"), "a 1\nb 1\n", VERDICT_INCONCLUSIVE, "the actual profile has 2 samples"},
    {HALVES("", "1"), "a 500\nb 500\n", VERDICT_INCONCLUSIVE, "the expected profile has 2 samples"},
    {HALVES(EXACT, "1"), "{'samples': []}", VERDICT_INCONCLUSIVE, "has 0 samples"},

    /* A real sampler that slows down in one method, and an even one that lost sight of a thread. */
    {HALVES(EXACT, "1"), TIMED("500000123"), VERDICT_EQUAL, "500 samples against exact weights"},
    {HALVES(EXACT, "1"), TIMED("900000123"), VERDICT_DIFFERENT, "found 64.3%: a"},
    {HALVES(EXACT, "1"), TIMED("500000000"), VERDICT_DIFFERENT, "found 20.0%: a"},

    /* Faults that no one stack shows. */
    {HALVES(EXACT, "1"), "a 485\nb 485\na;x 15\nb;x 15\n", VERDICT_DIFFERENT, "extra frame\n"},
    {HALVES(EXACT, "1"), "a 485\nb 485\na;x 15\nb;y 15\n", VERDICT_DIFFERENT, "extra stacks\n"},
    {STATED("managed"), STATED("external"), VERDICT_DIFFERENT, "wrong state"},
    {"a 500\n", "a 470\na;?!?;?!? 30\n", VERDICT_DIFFERENT, "10.7% of the frames are unknown"},

    /* What the runtime adds to a live capture. */
    {"M!T.Main();M!T.Run(int32) 500\n",
     "M!T.Main();M!T.Run(int32);System.Private.CoreLib!System.Builder.Start();M!T+<Run>d__3."
     "MoveNext() 300\n"
     "M!T.Main();M!T+<Run>d__3.MoveNext();System.Private.CoreLib!System.Threading.Thread.<PollGC>g_"
     "_PollGCWorker|67_0() 200\n"
     "System.Private.CoreLib!System.Threading.Thread.StartCallback() 900\n",
     VERDICT_EQUAL, "500 samples against 500 samples"},
    {"M!T.Main() 500\n", "Tracesmith.Workload.Driver.Run();T.Main() 500\n", VERDICT_EQUAL, "equal"},
    {"M!T.Main();M!T.Run() 500\n", "M!T.Main();M!T.Run();M!T.Run() 500\n", VERDICT_DIFFERENT,
     "extra stack"},

    /* 40960000 bytes give 400 events, so 4 deviations are a fifth of them. */
    {ALLOCATED("'objects': 9, 'bytes': 40960000"), ALLOCATED("'events': 480, 'bytes': 49152000"),
     VERDICT_EQUAL, "equal in bytes"},
    {ALLOCATED("'objects': 9, 'bytes': 40960000"), ALLOCATED("'events': 481, 'bytes': 49254400"),
     VERDICT_DIFFERENT, "give or take 8192000"},
    {ALLOCATED("'objects': 9, 'bytes': 40960000"), ALLOCATED("'events': 1, 'bytes': 102400"),
     VERDICT_DIFFERENT, "found 102400 bytes"},
    {ALLOCATED("'objects': 9, 'bytes': 409600"), ALLOCATED("'events': 4, 'bytes': 409600"),
     VERDICT_INCONCLUSIVE, "too few to tell"},
};

TEST_EACH(shares_are_held_to_their_bounds, COUNT_OF(cases)) {
    struct judgement result = judge_texts(cases[index].expected, cases[index].actual, STATISTICAL);
    assert_verdict(result, cases[index].verdict);
    assert_contains(result.report, cases[index].reported);
}
