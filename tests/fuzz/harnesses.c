/* What each harness does with its input, and the promises that it holds the code to. */
#include "golden/compare/compare.h"
#include "golden/compare/expect.h"
#include "golden/compare/identical.h"
#include "golden/formats/foreign/foreign.h"
#include "golden/formats/own/read_json.h"
#include "golden/formats/read.h"
#include "golden/formats/write.h"
#include "simulator/dump/dump.h"
#include "simulator/replay.h"
#include "spec/base/text.h"
#include "spec/wire/mangled_name.h"
#include "tests/fuzz/harness.h"
#include "tools/commands/import/import.h"

/* Small enough that no input is slow merely because it asks for much. */
static const struct bounds small = {.limits = {[LIMIT_SCENARIO_NODES] = 20000,
                                               [LIMIT_STEPS] = 5000,
                                               [LIMIT_SAMPLES] = 2000,
                                               [LIMIT_DEPTH] = 300,
                                               [LIMIT_THREADS] = 50,
                                               [LIMIT_TASKS] = 300,
                                               [LIMIT_OUTPUT_BYTES] = 1 << 20,
                                               [LIMIT_HELD_BYTES] = 16 << 20}};

void break_promise(const char *promise, const struct error *error) {
    char text[ERROR_TEXT_SIZE];
    error_describe(error, text);
    (void)fprintf(stderr, "broken promise: %s: %s\n", promise, text);
    abort();
}

/* Work either succeeds or says why not, and the reason is never a fault of ours. */
static void require_outcome(bool succeeded, const struct error *error) {
    require(succeeded != failed(error), "success or an error, and not both", error);
    require(error->kind != FAILURE_INTERNAL && error->kind != FAILURE_MEMORY,
            "the error is about the input", error);
}

static struct input *open_bytes(const char *name, const uint8_t *data, size_t size) {
    struct error error = {0};
    struct input *input = input_from_memory(name, data, size, &small, &error);
    require(input != NULL, "there is memory", &error);
    return input;
}

static void require_json_reads_back(const struct profile *profile) {
    struct error error = {0};
    struct output json = {.buffer.error = &error};
    require(profile_write_json(profile, &json), "a profile can be written", &error);
    struct input *input = open_bytes("json", json.buffer.data, json.buffer.size);
    struct profile *again = profile_read(input, &error);
    require(again != NULL, "a golden reads back", &error);
    profile_destroy(again);
    input_close(input);
    output_close(&json);
}

/* Does one of the things that commands do with a replay, and destroys it. */
static void use_replay(struct profile *profile, size_t choice) {
    struct error error = {0};
    struct output output = {.buffer.error = &error};
    uint32_t format = (uint32_t)(choice % (profile_format_count + 2));
    if (!profile)
        return;
    if (format < profile_format_count) {
        struct write_request request = {"fuzz", (enum view)(choice % VIEW_COUNT), false};
        require_outcome(profile_formats[format].write(profile, &request, &output), &error);
    } else if (format == profile_format_count) {
        require_json_reads_back(profile);
    } else {
        struct scenario *draft = import_profile(profile, &(struct import_losses){0}, &error);
        require_outcome(draft && scenario_write(draft, &output), &error);
        scenario_destroy(draft);
    }
    output_close(&output);
    profile_destroy(profile);
}

static void run_generator(const struct scenario *scenario) {
    struct error error = {0};
    struct file_set files = {.name = "fuzz"};
    struct fixture fixture;
    struct buffer report = {.error = &error};
    bool is_built = fixture_build(scenario, &files, &small, &fixture, &error);
    require_outcome(is_built, &error);
    if (is_built) {
        bool agrees = rows_identical(fixture.generated.observable, fixture.golden, &report);
        require(agrees, buffer_string(&report), &error);
        expectations_hold(scenario, fixture.golden, fixture.generated.truth, &report);
    }
    buffer_release(&report);
    fixture_release(&fixture);
    file_set_release(&files);
}

static void run_scenario(const struct harness *harness, const struct base *base,
                         const uint8_t *data, size_t size) {
    (void)harness, (void)base;
    struct error error = {0};
    struct input *input = open_bytes("fuzz.yaml", data, size);
    struct scenario *scenario = scenario_read(input, &error);
    input_close(input);
    require_outcome(scenario != NULL, &error);
    if (!scenario)
        return;
    struct scenario *again = scenario_reread(scenario, NULL, &error);
    require(again != NULL, "a written scenario reads back", &error);
    run_generator(scenario);
    scenario_destroy(again);
    scenario_destroy(scenario);
}

static void require_same_when_plain(const struct profile *profile, const uint8_t *data,
                                    size_t size) {
    struct error error = {0};
    struct output quick = {.buffer.error = &error}, plain = {.buffer.error = &error};
    struct input *input = open_bytes("fuzz.nettrace", data, size);
    struct profile *plainly = replay_trace_plainly(input, NULL, 0, &error);
    require((plainly != NULL) == (profile != NULL), "shortcuts change no outcome", &error);
    if (profile && profile_write_json(profile, &quick) && profile_write_json(plainly, &plain))
        require(text_equal(buffer_string(&quick.buffer), buffer_string(&plain.buffer)),
                "shortcuts change no profile", &error);
    output_close(&quick);
    output_close(&plain);
    profile_destroy(plainly);
    input_close(input);
}

static void run_nettrace(const struct harness *harness, const struct base *base,
                         const uint8_t *data, size_t size) {
    (void)harness, (void)base;
    struct error error = {0};
    struct input *input = open_bytes("fuzz.nettrace", data, size);
    struct profile *profile = replay_trace(input, NULL, 0, &error);
    input_close(input);
    require_outcome(profile != NULL, &error);
    if (size % 4 > 1)
        require_same_when_plain(profile, data, size);
    use_replay(profile, size / 8);
    if (size % 4 > 1)
        return; /* a dump takes longer than a replay */

    bool damaged = false;
    struct output output = {.buffer.error = &error};
    error = (struct error){0};
    input = open_bytes("fuzz.nettrace", data, size);
    require_outcome(dump_trace(input, size % 2, &output, &damaged), &error);
    input_close(input);
    output_close(&output);
}

static void run_async(const struct harness *harness, const struct base *base, const uint8_t *data,
                      size_t size) {
    struct error error = {0};
    struct output trace = {.buffer.error = &error};
    async_payloads_replace(base->trace, data, size, &trace);
    require(!failed(&error), "a trace can be written", &error);
    run_nettrace(harness, NULL, trace.buffer.data, trace.buffer.size);
    output_close(&trace);
}

/* The input takes the place of the base's first side file of the harness's kind. */
static void run_side_file(const struct harness *harness, const struct base *base,
                          const uint8_t *data, size_t size) {
    struct error error = {0};
    uint32_t count = base->fixture.generated.side_files.count;
    struct side_input *sides = allocate(count, sizeof *sides, &error);
    require(sides != NULL, "there is memory", &error);
    bool is_placed = false;
    for (uint32_t i = 0; i < count; i++) {
        struct side_file file = base->fixture.generated.side_files.items[i];
        const struct buffer *own = base_file(base, file.name);
        bool is_replaced = !is_placed && file.kind == harness->side_file;
        is_placed |= is_replaced;
        sides[i].file = file;
        sides[i].input = is_replaced ? open_bytes(file.name, data, size)
                                     : open_bytes(file.name, own->data, own->size);
    }
    struct input *trace = open_bytes("base.nettrace", base->trace->data, base->trace->size);
    struct profile *profile = replay_trace(trace, sides, count, &error);
    require_outcome(profile != NULL, &error);
    use_replay(profile, size);
    input_close(trace);
    for (uint32_t i = 0; i < count; i++)
        input_close(sides[i].input);
    free(sides);
}

/* The generator writes no symbols, so the input joins a trace that has other side files. Its names
 * are split only when a NativeAOT trace uses them, so it is also split as one name. */
static void run_symbols(const struct harness *harness, const struct base *base, const uint8_t *data,
                        size_t size) {
    (void)harness;
    struct error error = {0};
    struct side_input side = {.file = {.kind = SIDE_SYMBOLS, .name = "fuzz.symbols"},
                              .input = open_bytes("fuzz.symbols", data, size)};
    struct input *trace = open_bytes("base.nettrace", base->trace->data, base->trace->size);
    struct profile *profile = replay_trace(trace, &side, 1, &error);
    require_outcome(profile != NULL, &error);
    use_replay(profile, size);
    input_close(trace);
    input_close(side.input);

    error = (struct error){0};
    struct buffer text = {.error = &error};
    struct arena arena = {0};
    struct frame frame = {0};
    buffer_from_utf8(&text, data, size);
    require(mangled_name_parse(buffer_string(&text), "fuzz", &arena, &frame, &error),
            "any text gives a frame", &error);
    arena_release(&arena);
    buffer_release(&text);
}

/* Every other input is read as `check` reads it, with its format told by content. */
static void run_importer(const struct harness *harness, const struct base *base,
                         const uint8_t *data, size_t size) {
    (void)base;
    struct error error = {0};
    struct input *input = open_bytes("fuzz", data, size);
    struct profile *profile = NULL;
    if (size % 2)
        profile = profile_read(input, &error);
    else if (harness->read == read_pprof || harness->read == read_otlp_protobuf ||
             input_use_text(input, &error))
        profile = harness->read(input, &error);
    input_close(input);
    require_outcome(profile != NULL, &error);
    if (!profile)
        return;
    struct buffer report = {.error = &error};
    struct comparison comparison = {0};
    struct compare_options options = {.statistical = size % 8 > 5};
    require_outcome(compare_profiles(profile, profile, &options, &comparison, &report), &error);
    comparison_release(&comparison);
    buffer_release(&report);
    profile_destroy(profile);
}

static void seed_scenario(const struct harness *harness, const struct base *base,
                          struct output *seed) {
    (void)harness;
    scenario_write(base->scenario, seed);
}

static void seed_nettrace(const struct harness *harness, const struct base *base,
                          struct output *seed) {
    (void)harness;
    buffer_bytes(&seed->buffer, base->trace->data, base->trace->size);
}

static void seed_async(const struct harness *harness, const struct base *base,
                       struct output *seed) {
    (void)harness;
    async_payloads_extract(base->trace, &seed->buffer);
}

static void seed_side_file(const struct harness *harness, const struct base *base,
                           struct output *seed) {
    for (uint32_t i = 0; i < base->fixture.generated.side_files.count; i++) {
        const struct side_file *file = &base->fixture.generated.side_files.items[i];
        if (file->kind == harness->side_file) {
            const struct buffer *own = base_file(base, file->name);
            buffer_bytes(&seed->buffer, own->data, own->size);
            return;
        }
    }
}

/* The golden, in the format that the harness is named after. */
static void seed_importer(const struct harness *harness, const struct base *base,
                          struct output *seed) {
    for (uint32_t i = 0; i < profile_format_count; i++)
        if (text_equal(profile_formats[i].name, harness->name))
            profile_formats[i].write(base->fixture.golden, &(struct write_request){.title = "seed"},
                                     seed);
}

static bool has_async_events(const struct harness *harness, const struct scenario *scenario) {
    (void)harness;
    bool has_async_method = false;
    for (uint32_t i = 0; i < scenario->method_count; i++)
        has_async_method |= scenario->methods[i].async != ASYNC_NONE;
    return has_async_method && scenario->trace.format == FORMAT_NETTRACE_4 &&
           scenario->trace.async.source != ASYNC_SOURCE_NONE;
}

static bool has_side_file(const struct harness *harness, const struct scenario *scenario) {
    if (harness->side_file == SIDE_PERF_INFO)
        return scenario->trace.side_files[SIDE_PERF_MAP] &&
               text_equal(scenario->runtime->name, "coreclr-8");
    return scenario->trace.side_files[harness->side_file];
}

#define SIDE_FILE(text, kind)                                                                      \
    { .name = (text), run_side_file, seed_side_file, has_side_file, .side_file = (kind) }
#define IMPORTER(text, seeder, reader)                                                             \
    { .name = (text), run_importer, (seeder), .read = (reader) }

const struct harness harnesses[] = {
    {.name = "scenario", run_scenario, seed_scenario},
    {.name = "nettrace", run_nettrace, seed_nettrace},
    {.name = "async", run_async, seed_async, has_async_events},
    {.name = "diagnostics", run_diagnostics_message},
    SIDE_FILE("perf-map", SIDE_PERF_MAP),
    SIDE_FILE("perfinfo", SIDE_PERF_INFO),
    SIDE_FILE("jitdump", SIDE_JITDUMP),
    SIDE_FILE("r2r-map", SIDE_R2R_MAP),
    SIDE_FILE("walks", SIDE_WALKS),
    {.name = "symbols", run_symbols, NULL, has_side_file, .side_file = SIDE_R2R_MAP},
    IMPORTER("json", seed_importer, profile_read_json),
    IMPORTER("speedscope", seed_importer, read_speedscope),
    IMPORTER("folded", seed_importer, read_folded),
    IMPORTER("pprof", seed_importer, read_pprof),
    IMPORTER("chromium", NULL, read_chromium),
    IMPORTER("firefox", NULL, read_firefox),
    IMPORTER("otlp", NULL, read_otlp_protobuf),
    IMPORTER("otlp-json", NULL, read_otlp_json),
    IMPORTER("sentry", NULL, read_sentry),
    IMPORTER("envelope", NULL, read_sentry_envelope),
    IMPORTER("perf-script", NULL, read_perf_script),
    IMPORTER("cpuprofile", NULL, read_cpuprofile),
};

const uint32_t harness_count = COUNT_OF(harnesses);
