#include "simulator/side/text_maps.h"
#include "tests/simulator/side/side_support.h"

#define FIRST "void [App] A::First()[QuickJitted]"
#define SECOND "void [App] A::Second()[QuickJitted]"

static void open_perf_map(struct side_bench *bench, const char *text) {
    bench_add_text(bench, SIDE_PERF_MAP, "app.perf.map", text);
    bench_open(bench);
}

static const char *const spellings[] = {
    "0x1000 1a " FIRST "\n0x1030 10 " SECOND "\n",
    "0x1000 1a " FIRST "\r\r0x1030 10 " SECOND "\r",
    "0x1030 10 " SECOND "\r\n0x1000 1a " FIRST "\r\n",
    "\xEF\xBB\xBF"
    "0000000000001000 1A " FIRST "\n\n1030 0x10 " SECOND,
    "# a comment\n  0X1000\t1a\t" FIRST "  \n1020 0 empty\n1030  10  " SECOND "\n\n",
};

TEST_EACH(a_gap_is_unknown_in_every_spelling_of_a_perf_map, COUNT_OF(spellings)) {
    struct side_bench bench = {0};
    open_perf_map(&bench, spellings[index]);
    ck_assert_str_eq(bench_name(&bench, 0xFFF, 0), "?!?");
    ck_assert_str_eq(bench_name(&bench, 0x1000, 0), "App!A.First()");
    ck_assert_str_eq(bench_name(&bench, 0x1019, 0), "App!A.First()");
    ck_assert_str_eq(bench_name(&bench, 0x101A, 0), "?!?");
    ck_assert_str_eq(bench_name(&bench, 0x1020, 0), "?!?");
    ck_assert_str_eq(bench_name(&bench, 0x103F, 0), "App!A.Second()");
    ck_assert_str_eq(bench_name(&bench, 0x1040, 0), "?!?");
    ck_assert_str_eq(diagnostic_counts(bench.profile), "");
    bench_close(&bench);
}

TEST(the_later_line_wins_an_overlap_and_the_doubt_is_reported) {
    struct side_bench bench = {0};
    open_perf_map(&bench, "1000 30 " FIRST "\n1010 10 " SECOND "\n2000 8 twice\n2000 8 twice\n");
    ck_assert_str_eq(bench_name(&bench, 0x2000, 0), "ManagedModule!twice");
    ck_assert_str_eq(diagnostic_counts(bench.profile), "");
    ck_assert_str_eq(bench_name(&bench, 0x1010, 0), "App!A.Second()");
    ck_assert_str_eq(bench_name(&bench, 0x100F, 0), "App!A.First()");
    ck_assert_str_eq(bench_name(&bench, 0x1020, 0), "App!A.First()");
    ck_assert_str_eq(diagnostic_counts(bench.profile), "symbol-overlap*2");
    bench_close(&bench);
}

TEST(a_symbol_that_spans_all_memory_is_skipped) {
    struct side_bench bench = {0};
    open_perf_map(&bench, "1000 10 " FIRST "\n0 ffffffffffffffff all\n0 ffffffff all32\n"
                          "fffffffffffffff0 20 wraps\n10000000000000000 1 overflows\n");
    ck_assert_str_eq(bench_name(&bench, 0x1000, 0), "App!A.First()");
    ck_assert_str_eq(bench_name(&bench, 0x8, 0), "?!?");
    ck_assert_str_eq(diagnostic_counts(bench.profile), "symbol-bad-range*3 symbol-bad-line*1");
    bench_close(&bench);
}

/* Lines 357 and 359 are garbled, and each has a stub's entry glued on. */
TEST(a_real_garbled_map_gives_every_sound_entry_and_one_diagnostic) {
    struct side_bench bench = {0};
    bench_add_capture(&bench, SIDE_PERF_MAP, "names-net10.perf.map");
    bench_open(&bench);
    ck_assert_str_eq(diagnostic_counts(bench.profile), "symbol-bad-line*2");
    assert_contains(bench.profile->diagnostics.items[0].message, "line 357 is garbled");
    ck_assert_str_eq(bench_name(&bench, 0x7F1F6B885210, 0), "Names!NoNamespace.Run()");
    ck_assert_str_eq(bench_name(&bench, 0x7F1F6B885240, 0), "?!?");
    ck_assert_str_eq(bench_name(&bench, 0x7F1FE9F34F30, 0),
                     "stub!CreateReturnConst<DynamicHelper>");
    ck_assert_str_eq(bench_name(&bench, 0x7F1FEA094F68, 0), "stub!CreateHelper<DynamicHelper>");
    ck_assert_str_eq(bench_name(&bench, 0x7F1FEA094FB8, 0),
                     "stub!CreateReturnConst<DynamicHelper>");
    bench_close(&bench);
}

/* Each newline ends a sound entry, on the garbled lines too. */
TEST(a_real_garbled_map_has_as_many_symbols_as_newlines) {
    struct error error = {0};
    struct symbol_file file = {.file.kind = SIDE_PERF_MAP, .module = UNNAMED_MODULE};
    file.profile = profile_create(&error);
    file.input = input_open("tests/data/captured/names-net10.perf.map.gz", NULL, &error);
    ck_assert(read_symbol_map(&file, &error));
    ck_assert_uint_eq(file.symbols.count, 364);
    symbol_file_release(&file);
    input_close(file.input);
    profile_destroy(file.profile);
}

TEST(a_sound_name_that_is_not_ascii_is_kept) {
    struct side_bench bench = {0};
    open_perf_map(&bench, "1000 10 void [App] Größe::M(S /* MT: 0x7f1f6b939248 */)[Optimized]\n");
    ck_assert_str_eq(bench_name(&bench, 0x1000, 0), "App!Größe.M(S /* MT: 0x7f1f6b939248 */)");
    ck_assert_str_eq(diagnostic_counts(bench.profile), "");
    bench_close(&bench);
}

static const char r2r_map[] = "FFFFFFFF 00 57E205654BF03DC0D5B096E610479617\nFFFFFFFE 00 1\n"
                              "FFFFFFFD 00 2\nFFFFFFFC 00 3\nFFFFFFFB 00 1\n"
                              "00010C00 04 System.Int32 Shop.Cart::Total(System.Int32)\n"
                              "00020000 10 System.Int32 Shop.Cart::Total(System.Int32)\n";

static void add_r2r_map(struct side_bench *bench, const char *name, uint64_t base) {
    bench_add(bench, (struct side_file){.kind = SIDE_R2R_MAP, .name = name, .base = base},
              (struct bytes){(const uint8_t *)r2r_map, strlen(r2r_map)});
}

static const char *const r2r_names[] = {"My.Shop.ni.r2rmap", "app.My.Shop.ni.r2rmap",
                                        "My.Shop.NI.R2RMAP.gz", "My.Shop.r2rmap"};

TEST_EACH(an_r2r_map_names_hot_and_cold_parts_at_its_base, COUNT_OF(r2r_names)) {
    struct side_bench bench = {0};
    add_r2r_map(&bench, r2r_names[index], 0x70000000);
    bench_open(&bench);
    ck_assert_str_eq(bench_name(&bench, 0x70010C00, 0), "My.Shop!Shop.Cart.Total(int32)");
    ck_assert_str_eq(bench_name(&bench, 0x70010C04, 0), "?!?");
    ck_assert_str_eq(bench_name(&bench, 0x7002000F, 0), "My.Shop!Shop.Cart.Total(int32)");
    ck_assert_str_eq(bench_name(&bench, 0x10C00, 0), "?!?");
    ck_assert_str_eq(diagnostic_counts(bench.profile), "");
    bench_close(&bench);
}

TEST(a_module_whose_name_starts_like_the_trace_s_keeps_it) {
    struct side_bench bench = {0};
    const char *map = "00001000 04 app.Core.Cart::Total()\n";
    struct side_file file = {.kind = SIDE_R2R_MAP, .name = "app.Core.ni.r2rmap", .base = 0x10000};
    bench_add(&bench, file, (struct bytes){(const uint8_t *)map, strlen(map)});
    bench_open(&bench);
    ck_assert_str_eq(bench_name(&bench, 0x11000, 0), "app.Core!app.Core.Cart.Total()");
    bench_close(&bench);
}

TEST(a_real_perfinfo_file_gives_the_base_of_precompiled_images_only) {
    struct side_bench bench = {0};
    add_r2r_map(&bench, "System.Private.CoreLib.ni.r2rmap", 0);
    add_r2r_map(&bench, "Unload.ni.r2rmap", 0);
    bench_add_capture(&bench, SIDE_PERF_INFO, "unload-net8.perfinfo.map");
    bench_open(&bench);
    bench_finish(&bench);
    ck_assert_str_eq(bench_name(&bench, 0x7F8FC1480000 + 0x10C00, 0),
                     "System.Private.CoreLib!Shop.Cart.Total(int32)");
    ck_assert_str_eq(bench_name(&bench, 0x10C00, 0), "?!?");
    ck_assert_str_eq(diagnostic_counts(bench.profile), "r2r-map-no-base*1");
    assert_contains(bench.profile->diagnostics.items[0].message, "where Unload was loaded");
    ck_assert_uint_eq(bench.profile->side_files.items[0].base, 0x7F8FC1480000);
    bench_close(&bench);
}

TEST(an_image_s_last_base_counts_whatever_the_case_of_its_name) {
    struct side_bench bench = {0};
    add_r2r_map(&bench, "Shop.ni.r2rmap", 0);
    bench_add_text(&bench, SIDE_PERF_INFO, "app.perfinfo.map",
                   "ImageLoad;Shop.dll;{0};0x10000;\nImageLoad;SHOP.dll;{0};0x20000;\n"
                   "ImageLoad;Other.dll;{0};0x30000;\n");
    bench_open(&bench);
    bench_finish(&bench);
    ck_assert_uint_eq(bench.profile->side_files.items[0].base, 0x20000);
    bench_close(&bench);
}

TEST(a_wrong_base_is_noticed) {
    struct side_bench bench = {0};
    add_r2r_map(&bench, "Shop.ni.r2rmap", 0x70000000);
    bench_open(&bench);
    side_files_witness(bench.files, 0x70010C00 + 0x200, 4, "Total", false);
    bench_finish(&bench);
    ck_assert_str_eq(bench_name(&bench, 0x70010C00, 0), "?!?");
    assert_contains(bench.profile->diagnostics.items[0].message, "its base is wrong");
    bench_close(&bench);
}

static const struct {
    const char *name;
    uint64_t witnessed_start; /* of First */
    const char *diagnostics;
} origins[] = {
    {"perf-4000.map", 0x1000, ""},
    {"perf-1.map", 0x1000, ""},
    {"perf-1.map", 0, "side-file-foreign*1"},
    {"app.perf.map", 0, ""},
    {"app.perf.map", 0x9000, "side-file-foreign*1"},
    {"perf-4000.map", 0x1030, "side-file-foreign*1"},
};

TEST_EACH(a_map_from_another_process_names_nothing, COUNT_OF(origins)) {
    struct side_bench bench = {0};
    bench_add_text(&bench, SIDE_PERF_MAP, origins[index].name, spellings[0]);
    bench_open(&bench);
    side_files_witness(bench.files, 0x5000, 0x20, "NotInTheMap", true);
    if (origins[index].witnessed_start)
        side_files_witness(bench.files, origins[index].witnessed_start, 0x1A, "First", true);
    bench_finish(&bench);
    ck_assert_str_eq(diagnostic_counts(bench.profile), origins[index].diagnostics);
    ck_assert_str_eq(bench_name(&bench, 0x1030, 0),
                     *origins[index].diagnostics ? "?!?" : "App!A.Second()");
    bench_close(&bench);
}

static const struct {
    enum side_file_kind kind;
    const char *text, *message;
} refusals[] = {
    {SIDE_PERF_MAP, "\nversion: 1\n", "x:2: not a perf-map file: no line is ADDRESS SIZE NAME"},
    {SIDE_PERF_MAP, r2r_map, "x:1: this is an R2R map"},
    {SIDE_R2R_MAP, "0x7f0000001000 10 " FIRST, "is this a perf map?"},
    {SIDE_R2R_MAP, "FFFFFFFE 00 2\n", "x:1: R2R map version 2 is not supported"},
    {SIDE_PERF_INFO, "ImageLoad;/a.dll;\n", "x:1: not a perfinfo file"},
    {SIDE_JITDUMP, "", "x: byte 0: not a jitdump: the file is empty"},
    {SIDE_JITDUMP, "1000 10 f\n", "x: byte 0: not a jitdump"},
    {SIDE_JITDUMP, "DTiJ1", "ends inside its header's version"},
    {SIDE_WALKS, "", "x: not a file of walks: it is empty"},
    {SIDE_WALKS, "{}\n", "x:1: not a file of walks"},
    {SIDE_WALKS, "{\"format\":\"tracesmith-walks\",\"version\":2}", "version 2 is not supported"},
};

TEST_EACH(a_file_of_another_kind_is_refused, COUNT_OF(refusals)) {
    struct side_bench bench = {0};
    bench_add_text(&bench, refusals[index].kind, "x", refusals[index].text);
    ck_assert(!bench_try_open(&bench));
    assert_contains(described(&bench.error), refusals[index].message);
    bench_close(&bench);
}
