#include "tests/simulator/side/side_support.h"

/* The records start at bytes 40, 116 and 192. */
static struct made_jitdump reuse(void) {
    return (struct made_jitdump){.machine = 62,
                                 .process = 4000,
                                 .loads = {{100, 0x1000, "void [A] T::X()", "90 90 90 c3"},
                                           {200, 0x1000, "void [A] T::Y()", "90 90 90 c3"},
                                           {300, 0x1003, "void [A] T::Z()", "90 c3"}}};
}

static void open_jitdump(struct side_bench *bench, struct bytes content) {
    bench_add(bench, (struct side_file){.kind = SIDE_JITDUMP, .name = "app.jit.dump"}, content);
    bench_open(bench);
}

static uint64_t holds_until(const struct side_bench *bench, uint64_t address, uint64_t ticks) {
    uint64_t until = 0;
    side_files_find(bench->files, address, ticks, &until);
    return until;
}

TEST_EACH(a_reused_address_resolves_by_time_in_either_byte_order, 2) {
    struct side_bench bench = {0};
    struct made_jitdump dump = reuse();
    dump.big_endian = index;
    bench_add_text(&bench, SIDE_PERF_MAP, "m", "1000 4 void [A] T::Y()\n2000 4 void [A] T::W()");
    open_jitdump(&bench, make_jitdump(dump));
    ck_assert_str_eq(bench_name(&bench, 0x1000, 99), "?!?");
    ck_assert_str_eq(bench_name(&bench, 0x1000, 100), "A!T.X()");
    ck_assert_str_eq(bench_name(&bench, 0x1003, 199), "A!T.X()");
    ck_assert_str_eq(bench_name(&bench, 0x1000, 200), "A!T.Y()");
    ck_assert_str_eq(bench_name(&bench, 0x1000, 300), "?!?");
    ck_assert_str_eq(bench_name(&bench, 0x1004, 300), "A!T.Z()");
    ck_assert_str_eq(bench_name(&bench, 0x2000, 0), "A!T.W()");
    ck_assert_uint_eq(holds_until(&bench, 0x1000, 0), 100);
    ck_assert_uint_eq(holds_until(&bench, 0x1000, 100), 200);
    ck_assert_uint_eq(holds_until(&bench, 0x1000, 200), 300);
    ck_assert_uint_eq(holds_until(&bench, 0x1000, 300), UINT64_MAX);
    ck_assert_str_eq(diagnostic_counts(bench.profile), "");
    bench_close(&bench);
}

TEST(times_from_a_processor_clock_are_not_used) {
    struct side_bench bench = {0};
    struct made_jitdump dump = reuse();
    dump.flags = 1;
    open_jitdump(&bench, make_jitdump(dump));
    ck_assert_str_eq(bench_name(&bench, 0x1000, 0), "A!T.Y()");
    ck_assert_str_eq(diagnostic_counts(bench.profile), "symbol-overlap*1");
    bench_close(&bench);
}

TEST(a_jitdump_of_another_process_names_nothing) {
    struct side_bench bench = {0};
    struct made_jitdump dump = reuse();
    dump.process = 77;
    open_jitdump(&bench, make_jitdump(dump));
    bench_finish(&bench);
    ck_assert_str_eq(bench_name(&bench, 0x1000, 100), "?!?");
    assert_contains(bench.profile->diagnostics.items[0].message, "from process 77");
    bench_close(&bench);
}

TEST(a_cut_at_any_byte_keeps_the_whole_records) {
    struct bytes whole = make_jitdump(reuse());
    for (size_t size = 40; size < whole.size; size++) {
        struct side_bench bench = {0};
        open_jitdump(&bench, (struct bytes){whole.data, size});
        bool at_boundary = size == 40 || size == 116 || size == 192;
        ck_assert_str_eq(diagnostic_counts(bench.profile),
                         at_boundary ? "" : "jitdump-truncated*1");
        ck_assert_str_eq(bench_name(&bench, 0x1000, 250), size < 116   ? "?!?"
                                                          : size < 192 ? "A!T.X()"
                                                                       : "A!T.Y()");
        bench_close(&bench);
    }
}

/* Each overwrites one byte of the second record. */
static const struct {
    size_t field;
    uint8_t value;
    const char *diagnostics, *third;
} damage[] = {
    {0, 2, "", "A!T.Z()"},                            /* another kind */
    {4, 0, "jitdump-bad-size*1", "?!?"},              /* size 0 */
    {7, 0xFF, "jitdump-bad-size*1", "?!?"},           /* size 4 GB */
    {47, 0xFF, "jitdump-bad-record*1", "A!T.Z()"},    /* the code's size */
    {56 + 15, 'x', "jitdump-bad-record*1", "A!T.Z()"} /* the name's terminator */
};

TEST_EACH(a_damaged_record_costs_no_more_than_it_must, COUNT_OF(damage)) {
    struct side_bench bench = {0};
    struct bytes whole = make_jitdump(reuse());
    uint8_t copy[512];
    memcpy(copy, whole.data, whole.size);
    copy[116 + damage[index].field] = damage[index].value;
    open_jitdump(&bench, (struct bytes){copy, whole.size});
    ck_assert_str_eq(diagnostic_counts(bench.profile), damage[index].diagnostics);
    ck_assert_str_eq(bench_name(&bench, 0x1000, 250), "A!T.X()");
    ck_assert_str_eq(bench_name(&bench, 0x1004, 300), damage[index].third);
    bench_close(&bench);
}

TEST(a_real_cut_jitdump_gives_its_first_record_and_one_diagnostic) {
    struct side_bench bench = {0};
    bench_add_capture(&bench, SIDE_JITDUMP, "names-net10.jit.dump");
    bench_open(&bench);
    ck_assert_str_eq(diagnostic_counts(bench.profile), "jitdump-truncated*1");
    ck_assert_uint_eq(bench.profile->diagnostics.items[0].offset, 40 + 0x183);
    ck_assert_str_eq(bench_name(&bench, 0x7F1F6A830000, UINT64_MAX / 2),
                     "stub!InitThreadManagerPerfMapData<JIT_CopiedWriteBarriers>");
    bench_close(&bench);
}
