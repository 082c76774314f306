#include "tests/support/test.h"

TEST(help_lists_the_views_that_an_option_takes) {
    struct outcome refused = shell("tracesmith replay a --view x");
    const char *start = strstr(refused.err, "takes samples"),
               *end = strstr(refused.err, ", not 'x'");
    ck_assert(start && end);
    start += strlen("takes samples");
    const char *others = formatted("%.*s", (int)(end - start), start);
    assert_contains(others, ", async");
    assert_contains(shell("tracesmith check --help").out, formatted(" only samples%s\n", others));
    assert_contains(shell("tracesmith replay --help").out,
                    formatted(" samples (default)%s; json", others));
}

TEST(help_names_the_formats_that_check_reads) {
    const char *const formats[] = {"speedscope",  "pprof", "folded",   "OTLP",   "Sentry",
                                   "perf script", "V8",    "Chromium", "Firefox"};
    const char *help = shell("tracesmith check --help").out;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        assert_contains(help, formats[i]);
}
