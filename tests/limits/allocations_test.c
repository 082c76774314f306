/* Every allocation of the main commands is failed in turn: see starve.c. */
#include "tests/support/test.h"

static void write_scenario(const char *name, const char *runtime, const char *trace,
                           const char *async) {
    scratch_text(
        name,
        formatted("version: 1\n"
                  "runtime: %s\n"
                  "trace: {%s}\n"
                  "modules:\n"
                  "  App:\n"
                  "    methods:\n"
                  "      App.Main: [wait: App.Outer, call: deflate, call: Lib.Parse]\n"
                  "      App.Outer: {async: %s, do: [await: App.Inner]}\n"
                  "      App.Inner: {async: state-machine, do: [await: yield, &w {work: 2ms}]}\n"
                  "  Lib: {code: r2r, methods: {Lib.Parse: [*w, alloc: {type: T, size: 200000}]}}\n"
                  "  libz.so: {code: native, methods: {deflate: [*w]}}\n"
                  "threads: [run: App.Main]\n"
                  "expect: [{stack: [Lib.Parse], samples: 2}]\n",
                  runtime, trace, async));
}

static const char *const commands[] = {
    "generate tasks.yaml -o out",
    "generate records.yaml -o out",
    "generate six.yaml --trace-only -o out",
    "replay tasks.nettrace --side-files --format json -o out/profile",
    "replay records.nettrace.gz --view async --format html -o out/profile",
    "replay six.nettrace --format pprof",
    "replay cut.nettrace",
    "replay records.nettrace --format speedscope",
    "check tasks.golden.json tasks.nettrace",
    "check records.golden.json six.nettrace --html out/report",
    "check six.nettrace six.speedscope",
    "check six.nettrace six.pprof",
    "check six.nettrace six.folded",
    "test six.yaml",
    "test six.yaml --update --goldens out",
    "dump records.nettrace",
    "dump six.nettrace --format json",
    "import records.nettrace -o out/scenario",
    "random --seed 1 --size 2",
};

TEST_EACH(each_failed_allocation_is_an_error_with_no_crash_leak_or_file, COUNT_OF(commands)) {
    write_scenario("tasks.yaml", "coreclr-8", "side-files: [perf-map, jitdump, r2r-map, walks]",
                   "state-machine");
    write_scenario("records.yaml", "coreclr-11", "order: buffered", "runtime");
    write_scenario("six.yaml", "coreclr-10", "format: nettrace-6, allocations: sampled",
                   "state-machine");
    struct outcome outcome = shell(
        "tracesmith generate *.yaml -o . && gzip < records.nettrace > records.nettrace.gz && "
        "head -c 3000 six.nettrace > cut.nettrace && for name in speedscope pprof folded; do "
        "case '%s' in *.$name) tracesmith replay six.nettrace -f $name -o six.$name;; esac; done",
        commands[index]);
    assert_exit(outcome, 0);
    outcome = shell("starve %s || { cat starve.err >&2; exit 1; }", commands[index]);
    ck_assert_msg(outcome.code == 0, "%s:\n%.1500s%.3000s", commands[index], outcome.out,
                  outcome.err);
    assert_contains(outcome.out, " errors\n");
}
