#include "tests/golden/profiles_support.h"

#define SPIN "app!Shop.Box`1[System.__Canon].Spin(!0,int32)"
#define STEP "app!Shop.Cart+<Pay>d__2.MoveNext()"

static const char golden[] =
    "{'samples': [{'count': 3, 'stack': ['" STEP "', '" SPIN "', 'libz.so!deflate']}], 'frames': {"
    "'" SPIN "': {'module': 'app', 'type': 'Shop.Box`1[System.__Canon]', 'method': 'Spin', "
    "'parameters': '(!0,int32)'},"
    "'" STEP
    "': {'module': 'app', 'type': 'Shop.Cart+<Pay>d__2', 'method': 'MoveNext', 'parameters': '()'},"
    "'libz.so!deflate': {'kind': 'native', 'module': 'libz.so', 'method': 'deflate'}}}";

/* The dialect, and the stack before and after the word "Spin". */
static const char *const spellings[][3] = {
    {NULL, "App!Shop.Cart+<Pay>d__2.MoveNext();App![OptimizedTier1]Shop.Box`1[System.__Canon].",
     "(!0,int32);libz!deflate"},
    {"sentry", "Shop.Cart+<Pay>d__2.MoveNext();Shop.Box`1[System.__Canon].", "(!0,int32);deflate"},
    {"perf-map",
     "instance void [app] Shop.Cart+<Pay>d__2::MoveNext()[QuickJitted];instance int64[] [app] "
     "Shop.Box`1[System.__Canon]::",
     "(!0,int32)[OptimizedTier1OSR];deflate"},
    {"samply", "MoveNext [Shop.Cart+<Pay>d__2] \u2329instance void  ()\u232a;",
     " [Shop.Box`1[System.__Canon]] \u2329instance int64  (!0,int32)\u232a;deflate"},
    {"pyroscope", "Shop!Cart.<Pay>d__2.MoveNext;Shop!Box<T>.", ";libz.so!deflate"},
    {"datadog",
     "|lm:app |ns:Shop |ct:Cart.<Pay>d__2 |cg: |fn:MoveNext |fg: |sg:();|lm:app |ns:Shop |ct:Box "
     "|cg:<T0> |fn:",
     " |fg: |sg:(T0 item, int n);deflate"},
    {"opentelemetry", "Shop.Cart/<Pay>d__2.MoveNext;Shop.Box`1.", ";deflate"},
    {"plain", "app.dll!Shop.Cart+<Pay>d__2.MoveNext;app.dll!Shop.Box`1.", ";libz.so.1!deflate"},
};

TEST_EACH(a_dialect_is_detected_and_still_tells_methods_apart, COUNT_OF(spellings)) {
    const char *const *spelling = spellings[index];
    struct judgement right =
        judge_texts(golden, formatted("%sSpin%s 3\n", spelling[1], spelling[2]), USUAL_OPTIONS);
    assert_verdict(right, VERDICT_EQUAL);
    if (spelling[0])
        assert_contains(right.report, formatted("read in the %s dialect", spelling[0]));
    struct judgement wrong =
        judge_texts(golden, formatted("%sSpun%s 3\n", spelling[1], spelling[2]), USUAL_OPTIONS);
    assert_verdict(wrong, VERDICT_DIFFERENT);
    assert_contains(wrong.report, "misnamed frame: ");
}

static const char overloads[] =
    "{'samples': [{'count': 1, 'stack': ['M!N.T.A(int32)']}, {'count': 2, 'stack': "
    "['M!N.T.A(bool)']}], 'frames': {"
    "'M!N.T.A(int32)': {'module': 'M', 'type': 'N.T', 'method': 'A', 'parameters': '(int32)'},"
    "'M!N.T.A(bool)': {'module': 'M', 'type': 'N.T', 'method': 'A', 'parameters': '(bool)'}}}";

TEST(overloads_count_as_one_only_in_a_dialect_without_parameters) {
    struct judgement result = judge_texts(overloads, "N!T.A 3\n", USUAL_OPTIONS);
    assert_verdict(result, VERDICT_EQUAL);
    assert_contains(result.report,
                    "the pyroscope dialect cannot tell M!N.T.A(int32) from M!N.T.A(bool)");
    assert_verdict(judge_texts(overloads, "N.T.A(int32) 3\n", USUAL_OPTIONS), VERDICT_DIFFERENT);
    assert_verdict(judge_texts(overloads, "M!N.T.A(int32) 2\nM!N.T.A(bool) 1\n", USUAL_OPTIONS),
                   VERDICT_DIFFERENT);
}

TEST(a_module_counts_in_a_dialect_that_has_one) {
    assert_verdict(judge_texts(overloads, "|lm:M |ns:N |ct:T |fn:A 3\n", USUAL_OPTIONS),
                   VERDICT_EQUAL);
    assert_verdict(judge_texts(overloads, "|lm:X |ns:N |ct:T |fn:A 3\n", USUAL_OPTIONS),
                   VERDICT_DIFFERENT);
}

/* Parameters as the runtime's events give them, and as its maps give the same ones. */
static const char *const parameters[][2] = {
    {"(class System.String,class System.Object,wchar*,int)", "(string,object,char*,native int)"},
    {"(value class System.Span`1<unsigned int8>)",
     "(valuetype [System.Runtime]System.Span`1<uint8>)"},
    {"(value class Entry&)", "(valuetype System.Table/Entry&)"},
    {"(pMT: 0x7f1c<class System.Object>)", "(System.Span`1 /* MT: 0x7f1c */<object>)"},
    {"(fnptr void(class System.Object)&)", "(method void *(object)&)"},
};

TEST_EACH(a_perf_map_spells_parameter_types_its_own_way, COUNT_OF(parameters)) {
    assert_verdict(judge_texts(formatted("M!T.A%s 1\n", parameters[index][0]),
                               formatted("void [M] T::A%s[Optimized] 1\n", parameters[index][1]),
                               USUAL_OPTIONS),
                   VERDICT_EQUAL);
    assert_verdict(judge_texts("M!T.A(bool) 1\n",
                               formatted("void [M] T::A%s 1\n", parameters[index][1]),
                               USUAL_OPTIONS),
                   VERDICT_DIFFERENT);
}
