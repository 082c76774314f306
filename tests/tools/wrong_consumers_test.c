/* The catalogue catches profilers that are wrong; wrong_consumers/flaws.h says how they are made.
 */
#include "tests/tools/suite/suite_support.h"

#define CONSUMER "--with 'wrong-consumer replay {trace} --side-files --format json'"

/* Each flaw, and a scenario that was written to catch it. */
static const struct {
    const char *flaw, *scenario, *finding;
} catches[] = {
    {"ignores-unloads", "loss-attach-then-unload", "misnamed frame"},
    {"ignores-rundown", "loss-attach", "misnamed frame"},
    {"ignores-loads", "loss-no-rundown", "misnamed frame"},
    {"ignores-dynamic-methods", "code-dynamic-method", "misnamed frame: ?!?"},
    {"ignores-cold-parts", "code-r2r-cold-part", "misnamed frame: ?!?"},
    {"keeps-first-tier", "code-tier-up", "misnamed frame: ?!?"},
    {"keeps-first-owner", "code-dynamic-address-reuse", "misnamed frame"},
    {"includes-the-end", "code-r2r-gap", "expected 5, found 3"},
    {"narrows-names", "names-unicode", "misnamed frame"},
    {"drops-external-samples", "sample-states", "missing stack"},
    {"drops-pinned-heap", "alloc-pinned", "expected 820000 bytes, found 0"},
    {"inherits-stacks", "sample-no-stack", "extra frames"},
    {"loses-last-block", "loss-kill", "found 0 samples"},
    {"takes-nearest-symbol", "code-r2r-gap", "in place of ?!?"},
    {"sign-extends", "target-arm32-high-addresses", "?!? in place of App!App.Memory.High()"},
    {"subtracts-one", "code-adjacent-bodies", "different in"},
    {"truncates-addresses", "target-arm64-far-addresses", "expected 4, found 2"},
    {"reads-in-file-order", "loss-buffered-reuse", "misnamed frame"},
    {"drops-unknown-frames", "loss-no-rundown", "missing frame: ?!?"},
    {"collapses-recursion", "code-recursion", "missing frame"},
    {"reverses-stacks", "code-call-tree", "wrong order"},
    {"keeps-64-frames", "code-deep-stack", "missing frames"},
    {"counts-ticks-as-100-kb", "alloc-pinned", "wrong weight"},
    {"merges-overloads", "names-overloads", "misnamed frame"},
    {"merges-modules", "names-two-modules", "misnamed frame"},
    {"ignores-awaits", "tpl-chain", "missing frame"},
    {"ignores-awaits", "async-v1-chain", "missing frame"},
    {"ignores-awaits", "async-v2-chain", "missing frame"},
};

/* Only a `must` scenario fails with these words. The consumer passes a program of one method, so it
 * is caught for its flaw and not for being broken. */
TEST_EACH(a_flaw_fails_a_scenario_that_binds, COUNT_OF(catches)) {
    scratch_text("plain.yaml", "version: 1\nthreads: [{run: P.Main}]\n"
                               "modules: {App: {methods: {P.Main: [{work: 2ms}]}}}\n");
    struct outcome outcome = shell("FLAW=%s tracesmith test plain.yaml %s " CONSUMER,
                                   catches[index].flaw, catches[index].scenario);
    assert_exit(outcome, 1);
    assert_contains(outcome.out, formatted("FAIL %s: the command's profile differs from the golden",
                                           catches[index].scenario));
    assert_contains(outcome.out, catches[index].finding);
    assert_last_line(outcome.out, "1 passed, 1 failed");
}

TEST(with_no_flaw_it_passes_every_scenario) {
    struct outcome outcome = shell("FLAW= tracesmith test " CONSUMER);
    assert_exit(outcome, 0);
    ck_assert_str_eq(outcome.out,
                     shell("echo $(tracesmith catalogue | wc -l) passed, 0 failed").out);
}
