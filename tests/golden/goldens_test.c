#include "golden/compare/identical.h"
#include "tests/golden/profiles_support.h"

static const char golden[] =
    "{\n"
    "  'format': 'tracesmith-profile',\n"
    "  'version': 1,\n"
    "  'trace': {'xxh3': '0c1f0e6a9d3b2c47', 'interval_ns': 1000000, 'events': 41, 'lost': 2, "
    "'truncated': true, 'side_files': [\n"
    "    {'kind': 'r2r-map', 'name': 'a.r2rmap', 'xxh3': '00000000000000ff', 'base': '0x7f00'}\n"
    "  ]},\n"
    "  'samples': [\n"
    "    {'count': 1, 'elapsed_ns': 0, 'state': 'external', 'thread': 2, 'cut': true, 'stack': "
    "['?!?', 'z.so!f']},\n"
    "    {'count': 3, 'elapsed_ns': 2000000, 'state': 'managed', 'process': 4, 'thread': 1, "
    "'stack': ['M!T.A()']},\n"
    "    {'count': 4, 'elapsed_ns': 3000000, 'state': 'managed', 'process': 4, 'thread': "
    "18446744073709551615, 'stack': ['M!T.A()']}\n"
    "  ],\n"
    "  'async': [],\n"
    "  'allocations': [\n"
    "    {'heap': 'poh', 'type': 'B[]', 'basis': 'tick', 'events': 3, 'bytes': 319488, 'stack': "
    "['M!T.A()']},\n"
    "    {'heap': 'soh', 'type': 'C', 'basis': 'exact', 'objects': 2, 'bytes': 48, 'stack': "
    "['M!T.A()']}\n"
    "  ],\n"
    "  'frames': {\n"
    "    'M!T.A()': {'kind': 'managed', 'module': 'M', 'type': 'T', 'method': 'A', 'parameters': "
    "'()', 'tiers': ['tier0', 'osr']},\n"
    "    'z.so!f': {'kind': 'native', 'module': 'z.so', 'method': 'f'}\n"
    "  },\n"
    "  'diagnostics': [\n"
    "    {'code': 'a', 'message': 'first', 'count': 2, 'offset': 0, 'file': 'a.r2rmap', 'damage': "
    "true},\n"
    "    {'code': 'b', 'message': '100%s', 'count': 1, 'damage': false}\n"
    "  ]\n"
    "}\n";

static const char *golden_with(const char *old, const char *replacement) {
    const char *found = strstr(golden, old);
    ck_assert_ptr_nonnull(found);
    return formatted("%.*s%s%s", (int)(found - golden), golden, replacement, found + strlen(old));
}

TEST(a_golden_is_written_back_byte_for_byte) {
    ck_assert_str_eq(written_as("json", profile_of_text(golden), VIEW_SAMPLES), requoted(golden));
}

TEST(a_golden_may_have_a_diagnostic_for_each_of_many_files) {
    enum { FILES = 5000 };
    struct error error = {0};
    struct profile *profile = profile_of_text("{'samples': []}");
    for (uint32_t i = 0; i < 2 * FILES; i++) {
        struct diagnostic note = {.code = "a", .file = formatted("%" PRIu32 ".r2rmap", i % FILES)};
        profile_diagnose(profile, note, &error, "no base");
    }
    assert_no_error(&error);
    const struct profile *read = profile_of_text(written_as("json", profile, VIEW_SAMPLES));
    ck_assert_uint_eq(read->diagnostics.count, FILES);
    ck_assert_uint_eq(ARRAY_LAST(&read->diagnostics).count, 2);
}

TEST(the_order_of_keys_and_rows_does_not_show) {
    const char *one =
        "{'samples': [{'count': 1, 'stack': ['b']}, {'count': 2, 'stack': ['a', 'c']},"
        "{'count': 2, 'stack': ['a']}], 'frames': {'a': {'method': 'a'}}}";
    const char *other =
        "{'frames': {'unused': {}, 'a': {'method': 'a', 'later': [{}]}}, 'new': 1, 'samples': ["
        "{'stack': ['a'], 'count': 1}, {'stack': ['a', 'c'], 'count': 2.0, 'thread': null},"
        "{'stack': ['b'], 'count': 1}, {'stack': ['a'], 'count': 1}]}";
    ck_assert_str_eq(written_as("json", profile_of_text(one), VIEW_SAMPLES),
                     written_as("json", profile_of_text(other), VIEW_SAMPLES));
}

TEST(an_adapter_carries_the_views_that_it_has_keys_for) {
    const struct profile *profile =
        profile_of_text("{'samples': [{'stack': [], 'count': 1}], 'async': []}");
    ck_assert(profile->views[VIEW_SAMPLES].carried && profile->views[VIEW_ASYNC].carried);
    ck_assert(!profile->views[VIEW_ALLOCATIONS].carried);
}

static const char *const refusals[][3] = {
    {"'version': 1", "'version': 2", "in:3:14: this profile has version 2, and tracesmith"},
    {"tracesmith-profile", "other", "in:2:13: the format is 'other'"},
    {"'count': 3", "'count': -3", "in:9:15: count must be a whole number"},
    {"'count': 3", "'count': 2.5", "in:9:15: count must be a whole number"},
    {"'count': 3", "'count': '3'", "in:9:15: count must be a number, not a string"},
    {"'count': 3", "'count': 3, 'count': 3", "in:9:18: the key 'count' is repeated"},
    {"'count': 3, 'elapsed_ns': 2000000", "'cnt': 3", "in:9:5: this row of samples has no count"},
    {"'stack'", "'frames'", "in:8:5: this row of samples has no stack"},
    {"'poh'", "'big'", "heap must be soh, loh, poh or unstated, not 'big'"},
    {"'name': 'a.r2rmap'", "'name': '../a'", "in:5:5: a side file's name must have no folder"},
    {"0c1f0e6a9d3b2c47", "0c1f0e6a9d3b2c47f", "xxh3 must be at most 16 hex digits"},
    {"'code': 'a', ", "", "a diagnostic needs a code"},
};

TEST_EACH(a_wrong_golden_is_refused_with_its_place, COUNT_OF(refusals)) {
    assert_contains(refusal_of_profile(golden_with(refusals[index][0], refusals[index][1])),
                    refusals[index][2]);
}

TEST(any_name_stays_text) {
    const struct profile *profile = profile_of_text(
        "{'samples': [{'count': 2, 'thread': 1, 'stack': ['a;b\\n\\\\ \\ud800\\u001b[0m', 'c']},"
        "{'count': 3, 'thread': 2, 'stack': ['a;b\\n\\\\ \\ud800\\u001b[0m', 'c']}, {'count': 1, "
        "'stack': []}]}");
    const char *folded = written_as("folded", profile, VIEW_SAMPLES);
    ck_assert_str_eq(folded, "[no stack] 1\na\\u003bb\\n\\\\ \\ud800\\u001b[0m;c 5\n");
    assert_verdict(judge_profiles(profile, profile_of_text(folded), USUAL_OPTIONS), VERDICT_EQUAL);
    assert_contains(written_as("json", profile, VIEW_SAMPLES), "\"a;b\\n\\\\ \\ud800\\u001b[0m\"");
    ck_assert_ptr_null(strchr(written_as("text", profile, VIEW_SAMPLES), '\033'));
}

TEST(folded_allocations_weigh_bytes) {
    ck_assert_str_eq(written_as("folded", profile_of_text(golden), VIEW_ALLOCATIONS),
                     "M!T.A() 319536\n");
}

TEST(the_summary_gives_facts_and_what_is_hottest) {
    const char *text = written_as("text", profile_of_text(golden), VIEW_SAMPLES);
    assert_contains(text, "41, 2 lost; the trace is truncated\n");
    assert_contains(text, "8 on 3 threads, every 1 ms: 7 managed, 1 external\n");
    assert_contains(text, "9, 1 unknown (11.1%)\n");
    assert_contains(text, "7  87.5%          7  87.5%  M!T.A()\n");
    assert_contains(text, "319488 100.0%  B[] (poh)\n");
}

static const struct {
    const char *old, *replacement, *reported;
    bool in_rows;
} changes[] = {
    {"'count': 3", "'count': 2",
     "samples: expected 3 over 2 ms, found 2 over 2 ms (process 4, thread 1, managed)\n  M!T.A()",
     true},
    {"2000000", "2000001", "found 3 over 2.000001 ms", true},
    {"'thread': 1,", "'thread': 7,", "expected none, found 3", true},
    {"'cut': true", "'cut': false", "found none (thread 2, external, cut)", true},
    {"'?!?', 'z.so!f'", "'z.so!f', '?!?'", "z.so!f > ?!?", true},
    {"'tick'", "'sampled'", "319488 bytes in 3 events (sampled)", true},
    {"'lost': 2", "'lost': 3", "expected trace lost events: 2\n   found trace lost events: 3",
     false},
    {", 'osr'", "", "tiers [tier0, osr]", false},
    {"00000000000000ff", "fe", "digest 00000000000000fe", false},
    {"'count': 2, 'offset'", "'count': 5, 'offset'", "found diagnostic a in a.r2rmap: 5", false},
};

TEST_EACH(strict_comparison_finds_each_change, COUNT_OF(changes)) {
    struct error error = {0};
    struct buffer report = {.error = &error};
    const struct profile *original = profile_of_text(golden);
    const struct profile *changed =
        profile_of_text(golden_with(changes[index].old, changes[index].replacement));
    ck_assert(
        profiles_identical(original, profile_of_text(golden_with("first", "reworded")), &report));
    ck_assert(!profiles_identical(original, changed, &report));
    assert_contains(buffer_string(&report), changes[index].reported);
    ck_assert(rows_identical(original, changed, &report) == !changes[index].in_rows);
    buffer_release(&report);
}
