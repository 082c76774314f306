/* Generates a trace, replays it and compares the result with its golden, with no file.
 *     cc in_memory.c $(pkg-config --cflags --libs tracesmith) */
#include <stdio.h>
#include <tracesmith.h>

static const char yaml[] = "modules: {Shop: {methods: {Shop.Program.Main: [work: 3ms]}}}\n"
                           "threads: [run: Shop.Program.Main]\n";

int main(void) {
    tsm_error error = {0};
    size_t size = 0;
    tsm_scenario *scenario = tsm_scenario_parse("shop.yaml", yaml, sizeof yaml - 1, &error);
    tsm_fixture *fixture = scenario ? tsm_generate(scenario, &error) : NULL;
    const void *trace = fixture ? tsm_fixture_file(fixture, 0, NULL, &size) : NULL;

    /* Your own reader would take `trace` here, and give its output to tsm_profile_parse. */
    tsm_profile *profile = trace ? tsm_replay(trace, size, &error) : NULL;
    char *folded = profile ? tsm_profile_write(profile, "folded", NULL, NULL, &error) : NULL;

    char *report = NULL;
    enum tsm_verdict verdict =
        folded ? tsm_compare(tsm_fixture_golden(fixture), profile, NULL, &report, &error)
               : TSM_FAILED;
    if (verdict == TSM_FAILED)
        fprintf(stderr, "%s\n", error.message);
    else
        printf("%s%s", folded, report);

    tsm_free(report);
    tsm_free(folded);
    tsm_profile_destroy(profile);
    tsm_fixture_destroy(fixture);
    tsm_scenario_destroy(scenario);
    return verdict != TSM_EQUAL;
}
