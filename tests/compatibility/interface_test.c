/* What a program compiled against 0.1.0 has built into it: the types of the functions, the values
 * of the constants and the layout of the structs. A later release adds lines, and changes none. */
#include "tests/support/test.h"
#include "tools/lib/tracesmith.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): `result` and `parameters` are parts of a type */
#define HAS_TYPE(result, name, parameters)                                                         \
    ck_assert(_Generic(name, result(*) parameters : true, default : false))
/* NOLINTEND(bugprone-macro-parentheses) */

TEST(functions_keep_their_types) {
    HAS_TYPE(const char *, tsm_version, (void));
    HAS_TYPE(tsm_scenario *, tsm_scenario_parse, (const char *, const void *, size_t, tsm_error *));
    HAS_TYPE(void, tsm_scenario_set_seed, (tsm_scenario *, uint64_t));
    HAS_TYPE(void, tsm_scenario_destroy, (tsm_scenario *));
    HAS_TYPE(tsm_fixture *, tsm_generate, (const tsm_scenario *, tsm_error *));
    HAS_TYPE(void, tsm_fixture_destroy, (tsm_fixture *));
    HAS_TYPE(const void *, tsm_fixture_file,
             (const tsm_fixture *, size_t, const char **, size_t *));
    HAS_TYPE(const tsm_profile *, tsm_fixture_golden, (const tsm_fixture *));
    HAS_TYPE(const tsm_profile *, tsm_fixture_truth, (const tsm_fixture *));
    HAS_TYPE(const char *, tsm_fixture_failures, (const tsm_fixture *));
    HAS_TYPE(tsm_profile *, tsm_replay, (const void *, size_t, tsm_error *));
    HAS_TYPE(tsm_profile *, tsm_replay_file, (const char *, tsm_error *));
    HAS_TYPE(tsm_profile *, tsm_profile_parse, (const void *, size_t, tsm_error *));
    HAS_TYPE(void, tsm_profile_destroy, (tsm_profile *));
    HAS_TYPE(char *, tsm_profile_write,
             (const tsm_profile *, const char *, const char *, size_t *, tsm_error *));
    HAS_TYPE(void, tsm_free, (void *));
    HAS_TYPE(enum tsm_verdict, tsm_compare,
             (const tsm_profile *, const tsm_profile *, const tsm_compare_options *, char **,
              tsm_error *));
    HAS_TYPE(struct tsm_merge_result, tsm_merge_walks,
             (const struct tsm_sample_walks *, struct tsm_walk_frame *, uint32_t));
}

static void assert_counts_from_zero(const int *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        ck_assert_int_eq(values[i], (int)i);
}

TEST(constants_keep_their_values) {
    static const int statuses[] = {TSM_OK,           TSM_NO_MEMORY,    TSM_IO_ERROR,
                                   TSM_BAD_ARGUMENT, TSM_BAD_SCENARIO, TSM_BAD_TRACE,
                                   TSM_BAD_PROFILE,  TSM_PAST_LIMIT,   TSM_INTERNAL_ERROR};
    static const int verdicts[] = {TSM_EQUAL, TSM_DIFFERENT, TSM_NOT_SUPPORTED, TSM_INCONCLUSIVE,
                                   TSM_FAILED};
    static const int kinds[] = {TSM_WALK_NATIVE, TSM_WALK_MANAGED, TSM_WALK_DYNAMIC, TSM_WALK_GAP};
    assert_counts_from_zero(statuses, COUNT_OF(statuses));
    assert_counts_from_zero(verdicts, COUNT_OF(verdicts));
    assert_counts_from_zero(kinds, COUNT_OF(kinds));
}

#if UINTPTR_MAX == UINT64_MAX
#define IS_AT(type, member, offset) ck_assert_uint_eq(offsetof(struct type, member), offset)
#define HAS_SIZE(type, size) ck_assert_uint_eq(sizeof(struct type), size)

/* tsm_compare_options carries its own size, and so may grow. */
TEST(structs_keep_their_layout) {
    IS_AT(tsm_error, line, 4);
    IS_AT(tsm_error, column, 8);
    IS_AT(tsm_error, offset, 16);
    IS_AT(tsm_error, message, 24);
    HAS_SIZE(tsm_error, 1048);
    IS_AT(tsm_compare_options, view, 8);
    IS_AT(tsm_compare_options, dialect, 16);
    IS_AT(tsm_compare_options, root, 24);
    IS_AT(tsm_compare_options, statistical, 32);
    IS_AT(tsm_walk_frame, sp, 8);
    IS_AT(tsm_walk_frame, kind, 16);
    IS_AT(tsm_walk_frame, tag, 20);
    HAS_SIZE(tsm_walk_frame, 24);
    IS_AT(tsm_walk, count, 8);
    IS_AT(tsm_walk, broken, 12);
    HAS_SIZE(tsm_walk, 16);
    IS_AT(tsm_sample_walks, native, 16);
    IS_AT(tsm_sample_walks, native_count, 24);
    IS_AT(tsm_sample_walks, crosses_managed, 28);
    HAS_SIZE(tsm_sample_walks, 32);
    IS_AT(tsm_merge_result, cut, 4);
    IS_AT(tsm_merge_result, bad_registers, 5);
    HAS_SIZE(tsm_merge_result, 8);
}
#endif
