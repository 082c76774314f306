/* What only a run can show: mistakes, limits, and the independence of draws. */
#include "tests/generator/fixture_support.h"

#define APP "threads: [run: A.Main]\nmodules:\n  App:\n    methods:\n"
#define ASYNC(steps) "{async: state-machine, do: [" steps "]}\n"

static const struct {
    const char *yaml, *message;
} mistakes[] = {
    {APP "      A.Main: [throw: E]\n", "test.yaml:5:16: nothing catches this E"},
    {APP "      A.Main: [wait: A.B]\n      A.B: " ASYNC(
         "await: {signal: go}") "      A.C: [signal: go]\n",
     "test.yaml:6:40: deadlock: A.B awaits the signal 'go', which never comes"},
    {APP "      A.Main: [wait: A.B]\n      A.B: " ASYNC(
         "await: yield, wait: A.C") "      A.C: " ASYNC("await: yield") "pool: 1\n",
     "test.yaml:6:54: deadlock: A.B can never go on"},
    {APP "      A.Main: [call: D]\n      D: {dynamic: true, do: [unload: D]}\n",
     "test.yaml:6:31: D cannot be unloaded while a call of it is unfinished"},
    {APP
     "      A.Main: [call: P.Run]\n  Plug: {collectible: true, methods: {P.Run: [unload: Plug]}}\n",
     "test.yaml:6:47: Plug cannot be unloaded"},
    {APP "      A.Main: [{try: [call: c], catch: []}]\n      A.Back: [throw: E]\n  c.so: {code: "
         "native, methods: {c: [call: A.Back]}}\n",
     "test.yaml:6:16: this E would cross the native frame of c"},
    {APP "      A.Main: {address: 0x1000, size: 0x20, do: [call: A.B]}\n      A.B: {address: "
         "0x101F, do: []}\n",
     "A.B would be loaded over A.Main, which is still at 0x1000"},
    {"modules: {App: {methods: {A.Main: [work: 2ms]}}}\nthreads:\n- {run: A.Main, id: 7}\n- {run: "
     "A.Main, id: 7, start: 1ms}\n",
     "test.yaml:4:3: this thread starts while the one of line 3 still has the id 7"},
    {APP "      A.Main: []\ntrace: {drop: [{from: 0ms, to: 1ms, thread: 4099}]}\n",
     "test.yaml:6:16: no thread has the id 4099"},
    {APP "      A.Main: []\nexpect: [{samples: 0, thread: 9}]\n", "no thread has the id 9"},
    {APP "      A.Main: []\nexpect: [{diagnostic: rundown-mising, present: false}]\n",
     "did you mean 'rundown-missing'?"},
    {APP "      A.Main: []\ntrace: {interval: 5s}\n", "'interval' is at most 4.29s"},
    {APP "      A.Main: []\n  /usr/lib/libz.so: {code: native, methods: {c: []}}\n",
     "test.yaml:6:3: a module goes by its file's name alone"},
};

TEST_EACH(a_mistake_that_shows_in_the_run_is_reported_at_its_line, COUNT_OF(mistakes)) {
    assert_contains(failure_of_yaml(mistakes[index].yaml, NULL), mistakes[index].message);
}

static const struct {
    enum limit limit;
    const char *yaml;
} excesses[] = {
    {LIMIT_STEPS, APP "      A.Main: [{repeat: {uniform: [0, 1000000]}, do: [work: 0ms]}]\n"},
    {LIMIT_SAMPLES, APP "      A.Main: [work: {uniform: [0s, 1000s]}]\n"},
    {LIMIT_DEPTH,
     APP "      A.Main: [{call: A.B, depth: {uniform: [1, 1000000]}}]\n      A.B: []\n"},
    {LIMIT_TASKS, APP
     "      A.Main: [{repeat: 200, do: [start: A.B]}]\n      A.B: " ASYNC("await: {delay: 1ms}")},
    {LIMIT_OUTPUT_BYTES, APP "      A.Main: [work: 1ms]\n"},
};

TEST_EACH(a_run_stops_at_each_limit_and_names_the_flag, COUNT_OF(excesses)) {
    struct bounds bounds = {0};
    bounds.limits[excesses[index].limit] = 100;
    assert_contains(failure_of_yaml(excesses[index].yaml, &bounds),
                    formatted("--limit %s=N", limit_descriptions[excesses[index].limit].name));
}

static uint64_t samples_of_thread(const char *threads, uint64_t id) {
    struct built *built = build_yaml(formatted(
        "seed: 5\nthreads: [%s]\nmodules: {App: {methods: {A.Other: [work: {exponential: 9ms}],\n"
        "  A.Main: [{repeat: 20, do: [work: {uniform: [0ms, 50ms]}]}]}}}\n",
        threads));
    const struct row_table *table = &built->fixture.golden->views[VIEW_SAMPLES];
    uint64_t count = 0;
    for (uint32_t i = 0; i < table->rows.count; i++)
        count += table->rows.items[i].thread == id ? table->rows.items[i].count : 0;
    built_destroy(built);
    return count;
}

TEST(adding_a_thread_leaves_the_others_draws_unchanged) {
    uint64_t alone = samples_of_thread("{run: A.Main, id: 9}", 9);
    ck_assert_uint_gt(alone, 200);
    ck_assert_uint_eq(samples_of_thread("run: A.Other, {run: A.Main, id: 9}", 9), alone);
    ck_assert_uint_eq(samples_of_thread("{run: A.Main, id: 8}, {run: A.Main, id: 9}", 9), alone);
    ck_assert_uint_eq(samples_of_thread("{run: A.Main, id: 9, count: 2}", 9), alone);
    ck_assert_uint_ne(samples_of_thread("{run: A.Main, id: 9, count: 2}", 10), alone);
}

/* Both dynamic methods get one address, and are swapped at the very instant of a sample. */
TEST_EACH(steps_at_a_samples_instant_come_before_it, 2) {
    assert_yaml_holds(
        formatted("target: %s\ntrace: {order: buffered}\n" APP
                  "      A.Main: [call: Old, unload: Old, call: New]\n"
                  "      Old: {dynamic: true, do: [work: 1500us]}\n"
                  "      New: {dynamic: true, do: [work: 1ns]}\n"
                  "expect: [{stack: [Old], samples: 1}, {stack: [New], samples: 1}]\n",
                  index ? "win-x86" : "linux-x64"));
}

/* 600,000 samples pass several sequence points, after each of which stack ids start again. */
TEST_EACH(a_long_trace_keeps_its_stacks_and_its_losses, 4) {
    assert_yaml_holds(formatted(
        "trace: {format: nettrace-%d, order: %s, drop: [{from: 100s, to: 101s, events: samples}]}\n"
        "threads: [{run: A.Main, count: 2, name: worker}]\n"
        "modules: {App: {methods: {A.B: [work: 1s], A.C: [work: 2s],\n"
        "  A.Main: [{repeat: 100, do: [call: A.B, call: A.C]}]}}}\n"
        "expect: [{stack: [A.B], samples: 200000}, {stack: [A.C], samples: 398000}, lost: 2000]\n",
        index % 2 ? 6 : 4, index / 2 ? "buffered" : "time"));
}

TEST(a_thread_takes_over_an_id_at_the_instant_that_it_is_free) {
    assert_yaml_holds("modules: {App: {methods: {A.Early: [work: 3ms], A.Late: [work: 2ms]}}}\n"
                      "threads: [{run: A.Late, id: 7, start: 3ms}, {run: A.Early, id: 7}]\n"
                      "expect: [{samples: 5, thread: 7}, lost: 0]\n");
}

TEST(an_ordinary_method_never_takes_a_freed_address) {
    assert_yaml_holds(
        "trace: {loads: false}\n" APP
        "      A.Main: [call: P.Run, unload: Plug, call: A.Next]\n      A.Next: [work: 3ms]\n"
        "  Plug: {collectible: true, methods: {P.Run: [work: 2ms]}}\nexpect: [unknown: 2, {stack: "
        "[A.Next], samples: 3}]\n");
}
