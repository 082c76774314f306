#include "golden/formats/read.h"
#include "tests/spec/scenario/scenario_support.h"
#include "tools/commands/import/import.h"

/* Generates the scenario, and holds its import to the same rows. Gives the imported text. */
static const char *imported_from(const char *scenario) {
    scratch_text("first.yaml", scenario);
    struct outcome trip = shell("tracesmith generate first.yaml -o made && "
                                "sh \"$SOURCE/tools/dev/corpus/round-trip.sh\" made tracesmith");
    assert_exit(trip, 0);
    struct outcome import = shell("tracesmith import made/first.nettrace");
    assert_exit(import, 0);
    return import.out;
}

TEST(a_frame_that_does_two_things_is_two_methods) {
    const char *text = imported_from(
        "modules: {A: {methods: {T.Main: [call: T.B, {call: x, depth: 3}, call: T.C],\n"
        "  T.B: [work: 2ms], x: {type: T, name: B, do: [call: T.C]}, T.C: [block: 1ms]}}}\n"
        "threads: [{run: T.Main, count: 2}]");
    ck_assert_str_eq(text, "version: 2\n"
                           "about: The stacks of a capture, imported.\n\n"
                           "modules:\n  A:\n    methods:\n"
                           "      T.Main:\n        - call: T.B\n        - call: T.C\n"
                           "      T.B:\n        - work: 2ms\n        - call: \"T.B#2\"\n"
                           "          depth: 2\n"
                           "      \"T.B#2\":\n        name: B\n        do:\n          - call: T.C\n"
                           "      T.C:\n        - block: 1ms\n\n"
                           "threads:\n  - run: T.Main\n    id: 4001\n"
                           "  - run: T.Main\n    id: 4002\n\n"
                           "expect:\n  - samples: 8\n");
}

TEST(cut_empty_and_unknown_stacks_come_back) {
    const char *text = imported_from(
        "modules: {A: {methods: {\n"
        "  T.Main: [{work: 2ms, max-frames: 0}, {call: T.Deep, depth: 150}, call: T.Hidden],\n"
        "  T.Deep: [work: 3ms], T.Hidden: {listed: false, do: [work: 1ms, call: lambda]},\n"
        "  lambda: {dynamic: true, name: \"a.b(\\n\\uD800\", do: [work: 1ms]}}}}\n"
        "threads: [run: T.Main]\ntrace: {interval: 500us}");
    assert_contains(text, "depth: 99");
    assert_contains(text, "listed: false");
    assert_contains(text, "max-frames: 0");
}

TEST(native_frames_and_processes_need_version_6) {
    const char *text = imported_from(
        "modules: {A: {methods: {T.Main: [call: f(int)], T.Back: [work: 1ms]}},\n"
        "  z.so: {code: native, methods: {f(int): {marshalled: true, do: [work: 2ms, call: "
        "T.Back]}}}}\n"
        "threads: [run: T.Main, {run: T.Main, process: 9}]\ntrace: {format: nettrace-6}");
    assert_contains(text, "format: nettrace-6");
}

TEST(real_captures_come_back) {
    struct outcome trip =
        shell("mkdir some && for name in names-net10 alloc-tick-net8 killed-net10; "
              "do cp \"$SOURCE/tests/data/captured/$name.nettrace.gz\" some; done && "
              "sh \"$SOURCE/tools/dev/corpus/round-trip.sh\" some tracesmith");
    assert_exit(trip, 0);
    assert_contains(trip.out, "3 traces");
}

TEST(real_exceptions_come_back_and_waits_are_named_as_lost) {
    struct outcome trip = shell(
        "gate=\"$SOURCE/tests/data/captured/gate-net10.nettrace.gz\" && "
        "tracesmith import \"$gate\" -o a.yaml && tracesmith generate a.yaml -o a >&2 && "
        "tracesmith replay \"$gate\" --view exceptions --format folded > before && "
        "tracesmith replay a/a.nettrace --view exceptions --format folded | cmp - before && "
        "tracesmith import \"$gate\" --anonymize -o b.yaml && tracesmith generate b.yaml -o b >&2 "
        "&& "
        "tracesmith replay b/b.nettrace --view exceptions --format folded | tr -cd ';' > depths && "
        "tr -cd ';' < before | cmp - depths && cat before");
    assert_exit(trip, 0);
    assert_contains(trip.out, "DispatchEx");
    assert_contains(trip.err, "its waits for locks and its awaits are not imported");
}

TEST_EACH(a_row_with_no_type_gets_a_question_mark, 2) {
    const char *json =
        formatted("{\"%s\": [{\"count\": 1, \"stack\": [\"A!T.Main()\"]%s}]}",
                  index ? "allocations" : "exceptions", index ? ", \"bytes\": 102416" : "");
    struct error error = {0};
    struct input *input = input_from_memory("a.json", json, strlen(json), NULL, &error);
    struct profile *profile = profile_read(input, &error);
    assert_no_error(&error);
    struct scenario *scenario = import_profile(profile, &(struct import_losses){0}, &error);
    struct output yaml = {.buffer.error = &error};
    ck_assert(scenario && scenario_write(scenario, &yaml));
    assert_contains(buffer_string(&yaml.buffer), index ? "type: \"?\"" : "throw: \"?\"");
    output_close(&yaml);
    scenario_destroy(scenario);
    profile_destroy(profile);
    input_close(input);
}

TEST(anonymizing_keeps_the_counts_and_no_name) {
    imported_from("modules: {Secret: {methods: {\n"
                  "  Secret.Main: [call: Secret.F(Secret), call: Secret.F, call: secret],\n"
                  "  Secret.F(Secret): [work: 1ms], Secret.F: [work: 2ms],\n"
                  "  secret: {dynamic: true, do: [alloc: {type: Secret, size: 200000}]}}}}\n"
                  "threads: [{run: Secret.Main, name: secret}]");
    struct outcome named =
        shell("tracesmith import made/first.nettrace --anonymize -o a.yaml && "
              "! grep -i secret a.yaml && tracesmith generate a.yaml -o a >&2 && "
              "tracesmith replay a/a.nettrace --format folded");
    assert_exit(named, 0);
    ck_assert_str_eq(named.out, "Module1!Type1.Method1();Module1!Type1.Method2() 2\n"
                                "Module1!Type1.Method1();Module1!Type1.Method2(Parameters1) 1\n");
}

TEST(a_name_that_is_too_long_is_cut_and_counted) {
    struct error error = {0};
    struct profile *profile = profile_create(&error);
    struct frame frame = {.module = "A",
                          .type = formatted("%05000d", 0),
                          .method = "M",
                          .parameters = formatted("(%05000d)", 0)};
    uint32_t leaf = profile_add_frame(profile, &frame, &error);
    struct row row = {.stack = profile_add_stack(profile, &leaf, 1, &error), .count = 1};
    profile_add_row(profile, VIEW_SAMPLES, &row, &error);
    struct import_losses losses;
    struct scenario *draft = import_profile(profile, &losses, &error);
    assert_no_error(&error);
    ck_assert_uint_eq(losses.frames, 1);
    assert_survives_writing(draft);
    scenario_destroy(draft);
    profile_destroy(profile);
}

TEST(a_file_that_is_no_trace_leaves_no_output) {
    scratch_text("notes.txt", "some words\n");
    struct outcome import = shell("tracesmith import notes.txt -o out.yaml; "
                                  "code=$?; test ! -e out.yaml && exit $code");
    assert_exit(import, 2);
    assert_contains(import.err, "notes.txt");
}
