#include "simulator/notes.h"

#include "spec/base/arithmetic.h"
#include "spec/base/text.h"
#include "spec/profile/phrases.h"

enum {
    MANY_UNKNOWN_PERCENT = 10,
    FEWEST_SAMPLES_TO_TIME = 100, /* of one thread */
    INTERVAL_TOLERANCE = 3,       /* a factor: a busy machine delays the sampler */
};

#define SAMPLER_ADVICE "enable the provider Microsoft-DotNETCore-SampleProfiler"
#define RUNDOWN_ADVICE "stop the session before the process ends, with its rundown on"
#define CORECLR_RUNDOWN_ADVICE                                                                     \
    "let the session end in order with its rundown on (DOTNET_EventPipeRundown=1), or on Linux "   \
    "and macOS record a jitdump too (DOTNET_PerfMapEnabled=1)"
#define NATIVE_ADVICE                                                                              \
    "native code and stubs have no events; a perf map (DOTNET_PerfMapEnabled=1) names the stubs, " \
    "and the keywords 0x18 at level 5 name code that is freed before the rundown"

/* What to do about each lack, by the runtime. */
static const struct {
    const char *samples, *rundown, *unknown;
} advice[] = {
    [FAMILY_UNKNOWN] = {SAMPLER_ADVICE, CORECLR_RUNDOWN_ADVICE, NATIVE_ADVICE},
    [FAMILY_CORECLR] = {SAMPLER_ADVICE, CORECLR_RUNDOWN_ADVICE, NATIVE_ADVICE},
    [FAMILY_MONO] = {SAMPLER_ADVICE ", and in a browser set "
                                    "DOTNET_WasmPerformanceInstrumentation=eventpipe,callspec=all",
                     RUNDOWN_ADVICE,
                     "Mono's rundown lists only the last body of a method; record from the start, "
                     "with the runtime's keywords 0x18 at level 5"},
    [FAMILY_NATIVE_AOT] = {SAMPLER_ADVICE, NULL,
                           "they are outside the image, or its symbols do not tell their names"},
};

void sample_weights_add(struct sample_weights *weights, struct cursor payload) {
    uint64_t weight = cursor_varint(&payload, "Value");
    if (payload.bad_field)
        return;
    weights->least = weights->any ? min_u64(weights->least, weight) : weight;
    weights->most = max_u64(weights->most, weight);
    weights->any = true;
}

static struct diagnostic note(const char *code) {
    return (struct diagnostic){code, .offset = UINT64_MAX};
}

/* Each event counts every frame of its stack. */
struct frame_counts {
    uint64_t events, frames, unknown;
};

static struct frame_counts count_frames(const struct profile *profile, struct error *error) {
    struct frame_counts counts = {0};
    uint64_t *events = allocate(profile->stacks.keys.count, sizeof *events, error);
    for (uint32_t view = 0; events && view < VIEW_COUNT; view++)
        for (uint32_t i = 0; i < profile->views[view].rows.count; i++) {
            const struct row *row = &profile->views[view].rows.items[i];
            events[row->stack] += row->count;
        }
    for (uint32_t i = 0; events && i < profile->stacks.keys.count; i++) {
        struct stack stack = profile_stack(profile, i);
        counts.events += events[i];
        counts.frames += events[i] * stack.count;
        for (uint32_t depth = 0; depth < stack.count; depth++)
            counts.unknown += stack.frames[depth] == UNKNOWN_FRAME ? events[i] : 0;
    }
    free(events);
    return counts;
}

static bool note_no_samples(struct profile *profile, enum traced_family family,
                            struct error *error) {
    /* Other damage is the cause, and has been reported. */
    for (uint32_t i = 0; i < profile->diagnostics.count; i++)
        if (profile->diagnostics.items[i].damage &&
            !text_equal(profile->diagnostics.items[i].code, "trace-truncated"))
            return true;
    if (profile->trace.truncated)
        return profile_diagnose(profile, note("samples-missing"), error,
                                "the trace ends before any sample or allocation: its process may "
                                "have been killed before it wrote them; stop the session first, "
                                "or set DOTNET_EventPipeOutputStreaming=1");
    return profile_diagnose(profile, note("samples-missing"), error, "the trace has no %s; %s",
                            profile->trace.events ? "samples or allocations" : "events at all",
                            advice[family].samples);
}

static bool has_symbols(const struct profile *profile) {
    for (uint32_t i = 0; i < profile->side_files.count; i++)
        if (profile->side_files.items[i].kind == SIDE_SYMBOLS)
            return true;
    return false;
}

static bool note_many_unknown(struct profile *profile, struct frame_counts counts, const char *why,
                              struct error *error) {
    uint64_t percent = counts.frames ? multiply_divide(counts.unknown, 100, counts.frames) : 0;
    return percent < MANY_UNKNOWN_PERCENT ||
           profile_diagnose(profile, note("frames-unknown"), error,
                            "%" PRIu64 "%% of the frames are unknown: %s", percent, why);
}

static bool note_image(struct profile *profile, const struct traced_runtime *runtime,
                       struct frame_counts counts, struct error *error) {
    if (has_symbols(profile))
        return profile_has_diagnostic(profile, "side-file-foreign") ||
               note_many_unknown(profile, counts, advice[FAMILY_NATIVE_AOT].unknown, error);
    return !counts.events ||
           profile_diagnose(profile, note("symbols-missing"), error,
                            "a NativeAOT trace names no code and no types; give --symbols the "
                            "output of `nm -n -S` for %s%s%s",
                            runtime->image_name, *runtime->build_id ? ", whose build id is " : "",
                            runtime->build_id);
}

static bool note_names(struct profile *profile, const struct code_names *names,
                       struct frame_counts counts, struct error *error) {
    const bool *seen = names->seen;
    enum traced_family family = names->runtime.family;
    if (family == FAMILY_NATIVE_AOT)
        return note_image(profile, &names->runtime, counts, error);
    bool listed =
        seen[EVENT_RUNDOWN_METHOD] || seen[EVENT_OPENING_METHOD] || seen[EVENT_RUNDOWN_COMPLETE];
    bool of_runtime = seen[EVENT_SAMPLE] || seen[EVENT_ALLOCATION_TICK] ||
                      seen[EVENT_ALLOCATION_SAMPLED] || seen[EVENT_EXCEPTION_THROWN] ||
                      seen[EVENT_CONTENTION_START];
    if (seen[EVENT_RUNDOWN_BEGIN] && !seen[EVENT_RUNDOWN_COMPLETE])
        return profile_diagnose(profile, note("rundown-partial"), error,
                                "the rundown stops before its end, so some code may have no name; "
                                "keep the process and the recorder running until it is written");
    if (!listed && of_runtime && counts.unknown)
        return profile_diagnose(profile, note("rundown-missing"), error,
                                "there is no rundown, so precompiled code, and code compiled "
                                "before the session, is unknown; %s",
                                advice[family].rundown);
    const char *why = advice[family].unknown;
    if (!of_runtime)
        why = "the recorder had no symbols for them; for managed code, run the program with "
              "DOTNET_PerfMapEnabled=1";
    else if (seen[EVENT_RUNDOWN_COMPLETE] && !seen[EVENT_RUNDOWN_METHOD] &&
             !seen[EVENT_OPENING_METHOD])
        why = "the rundown names no method; record it with the keywords 0x38 at level 5";
    return note_many_unknown(profile, counts, why, error);
}

struct thread_time {
    uint64_t samples, elapsed_ns;
};

/* The mean time between samples, on the thread where that is least. 0 if none has enough. */
static uint64_t measure_interval(const struct profile *profile, struct error *error) {
    const struct row_table *view = &profile->views[VIEW_SAMPLES];
    struct intern_table ids = {0};
    struct thread_time *threads = allocate(view->rows.count, sizeof *threads, error);
    for (uint32_t i = 0; threads && i < view->rows.count; i++) {
        const struct row *row = &view->rows.items[i];
        uint64_t key[] = {row->process, row->thread};
        uint32_t index = intern(&ids, key, sizeof key, error);
        if (index == NONE)
            break;
        threads[index].samples += row->count;
        threads[index].elapsed_ns = add_saturating(threads[index].elapsed_ns, row->elapsed_ns);
    }
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; threads && i < ids.keys.count; i++)
        if (threads[i].samples >= FEWEST_SAMPLES_TO_TIME)
            least = min_u64(least, threads[i].elapsed_ns / (threads[i].samples - 1));
    intern_release(&ids);
    free(threads);
    return least == UINT64_MAX ? 0 : least;
}

/* Long gaps are no contradiction where samples were lost, or where only running code is sampled. */
static bool note_interval(struct profile *profile, const struct code_names *names,
                          struct error *error) {
    uint64_t stated = profile->trace.interval_ns;
    uint64_t measured = stated ? measure_interval(profile, error) : 0;
    bool has_gaps =
        profile->trace.lost || names->seen[EVENT_CPU] || names->runtime.family == FAMILY_MONO;
    bool contradicted = measured < stated / INTERVAL_TOLERANCE ||
                        (!has_gaps && measured / INTERVAL_TOLERANCE > stated);
    if (!measured || !contradicted)
        return !failed(error);
    return profile_diagnose(profile, note("interval-contradicted"), error,
                            "the header gives a sample every %s, but they came every %" PRIu64
                            " us on average, so a count times that interval is not a time",
                            phrase_duration(stated).text, measured / 1000);
}

bool note_missing_evidence(struct profile *profile, const struct code_names *names,
                           const struct sample_weights *weights, struct error *error) {
    struct frame_counts counts = count_frames(profile, error);
    if (failed(error) ||
        (!counts.events && !note_no_samples(profile, names->runtime.family, error)))
        return false;
    if (weights->least != weights->most)
        profile_diagnose(profile, note("sample-weights-ignored"), error,
                         "the cpu events weigh from %" PRIu64 " to %" PRIu64
                         ", but each is counted once; record at a fixed period",
                         weights->least, weights->most);
    return note_names(profile, names, counts, error) && note_interval(profile, names, error);
}
