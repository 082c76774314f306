#include "tools/commands/shrink/shrink.h"

#include <xxhash.h>

#include "spec/base/map.h"

struct search {
    struct shrinking *shrinking;
    struct error *error;
    struct map settled; /* the digests of inputs that have been the best, or did not fail so */
    uint32_t jobs, count;
    struct buffer *candidates; /* these three have one for each job */
    struct symptom *symptoms;
    uint32_t *first_sites;
};

static void run_repeatedly(struct shrinking *shrinking, struct symptom symptoms[CONFIRMING_RUNS],
                           struct error *error) {
    struct buffer inputs[CONFIRMING_RUNS];
    for (uint32_t i = 0; i < CONFIRMING_RUNS; i++)
        inputs[i] = shrinking->best;
    trials_run(&shrinking->trials, inputs, CONFIRMING_RUNS, symptoms, error);
}

/* A command that only reads traces writes no profile whatever the scenario, and has not failed. */
static bool never_writes_profile(struct shrinking *shrinking, struct error *error) {
    struct buffer plainest = {.error = error};
    struct symptom symptom;
    buffer_text(&plainest, "modules: {App: {methods: {Program.Main: [work: 5ms]}}}\n"
                           "threads: [run: Program.Main]\n");
    bool never = trials_run(&shrinking->trials, &plainest, 1, &symptom, error) &&
                 symptom.kind == SYMPTOM_NO_PROFILE;
    buffer_release(&plainest);
    return never;
}

static const char *describe(const struct symptom *symptom) {
    return symptom->kind == SYMPTOM_NONE ? "no failure" : symptom->cause.text;
}

bool shrink_diagnose(struct shrinking *shrinking, struct error *error) {
    struct symptom symptoms[CONFIRMING_RUNS];
    shrinking->best_size = shrinking->subject->measure(&shrinking->best);
    run_repeatedly(shrinking, symptoms, error);
    if (failed(error))
        return false;
    shrinking->symptom = symptoms[0];
    for (uint32_t i = 1; i < CONFIRMING_RUNS; i++)
        if (!symptoms_equal(&symptoms[0], &symptoms[i]))
            return fail(error, FAILURE_USAGE,
                        "it fails only sometimes, so it cannot be shrunk: one run gave \"%.180s\" "
                        "and another \"%.180s\"",
                        describe(&symptoms[0]), describe(&symptoms[i]));
    if (symptoms[0].kind == SYMPTOM_UNTRIED)
        return fail(error, FAILURE_SCENARIO, "%s", symptoms[0].cause.text);
    if (symptoms[0].kind == SYMPTOM_NONE)
        return fail(error, FAILURE_USAGE, "it does not fail%s, so there is nothing to shrink",
                    shrinking->trials.fail_on ? " with a crash or a match of --fail-on" : "");
    if (symptoms[0].kind == SYMPTOM_NO_PROFILE && never_writes_profile(shrinking, error))
        return fail(error, FAILURE_USAGE,
                    "it does not fail: the command exits with 0, and gives no profile to check "
                    "for the plainest scenario either");
    return !failed(error);
}

uint32_t shrink_confirm(struct shrinking *shrinking, struct error *error) {
    struct symptom symptoms[CONFIRMING_RUNS];
    uint32_t same = 0;
    run_repeatedly(shrinking, symptoms, error);
    for (uint32_t i = 0; i < CONFIRMING_RUNS && !failed(error); i++)
        same += symptoms_equal(&symptoms[i], &shrinking->symptom);
    return same;
}

static uint64_t digest_of(const struct buffer *input) {
    return XXH3_64bits(input->data, input->size);
}

/* Adds the edited input to the candidates if it is worth a run. Returns the number of sites. */
static uint32_t propose(struct search *search, uint32_t pass, uint32_t first, uint32_t count) {
    const struct shrinking *shrinking = search->shrinking;
    const struct shrink_subject *subject = shrinking->subject;
    struct edit edit = {first, count, .bounds = shrinking->trials.bounds, .error = search->error};
    struct output result = {.buffer.error = search->error};
    if (bounds_progress(edit.bounds, "shrinking", 0, 0, search->error) &&
        subject->apply(pass, &shrinking->best, &edit, &result) &&
        subject->measure(&result.buffer) <= shrinking->best_size &&
        map_get(&search->settled, digest_of(&result.buffer)) == NONE) {
        search->first_sites[search->count] = first;
        search->candidates[search->count++] = result.buffer;
    } else {
        output_close(&result);
    }
    return edit.sites;
}

/* Runs the candidates and releases them. Returns the first site of the one that won, or NONE. */
static uint32_t try_candidates(struct search *search) {
    struct shrinking *shrinking = search->shrinking;
    uint32_t won = NONE;
    if (search->count)
        trials_run(&shrinking->trials, search->candidates, search->count, search->symptoms,
                   search->error);
    for (uint32_t i = 0; i < search->count; i++) {
        struct buffer *candidate = &search->candidates[i];
        if (won == NONE && !failed(search->error)) {
            map_put(&search->settled, digest_of(candidate), 0, search->error);
            if (symptoms_equal(&search->symptoms[i], &shrinking->symptom)) {
                struct buffer earlier = shrinking->best;
                shrinking->best = *candidate;
                shrinking->best_size = shrinking->subject->measure(candidate);
                *candidate = earlier;
                won = search->first_sites[i];
            }
        }
        buffer_release(candidate);
    }
    search->count = 0;
    return won;
}

/* From the last site to the first, since an edit leaves the sites before it as they were. */
static bool sweep(struct search *search, uint32_t pass, uint32_t sites, uint32_t width) {
    bool helped = false;
    for (uint32_t end = sites; end && !failed(search->error);) {
        while (end && search->count < search->jobs && !failed(search->error)) {
            uint32_t count = (uint32_t)min_u64(width, end);
            end -= count;
            propose(search, pass, end, count);
        }
        uint32_t won = try_candidates(search);
        helped |= won != NONE;
        end = won == NONE ? end : won;
    }
    return helped;
}

static bool run_pass(struct search *search, uint32_t pass) {
    bool helped = false;
    for (uint32_t width = NONE; !failed(search->error); width = (width + 1) / 2) {
        uint32_t sites = propose(search, pass, 0, 0);
        width = (uint32_t)min_u64(width, sites);
        helped |= sweep(search, pass, sites, width);
        if (width <= 1)
            break;
    }
    return helped;
}

bool shrink_reduce(struct shrinking *shrinking, struct error *error) {
    uint32_t jobs = (uint32_t)max_u64(shrinking->trials.consumer.settings.jobs, 1);
    struct search search = {shrinking,
                            error,
                            .jobs = jobs,
                            .candidates = allocate(jobs, sizeof *search.candidates, error),
                            .symptoms = allocate(jobs, sizeof *search.symptoms, error),
                            .first_sites = allocate(jobs, sizeof *search.first_sites, error)};
    map_put(&search.settled, digest_of(&shrinking->best), 0, error);
    uint32_t passes = shrinking->subject->pass_count;
    for (uint32_t pass = 0, idle = 0; idle < passes && !failed(error); pass = (pass + 1) % passes) {
        while (run_pass(&search, pass))
            idle = 0;
        idle++;
    }
    map_release(&search.settled);
    free(search.candidates);
    free(search.symptoms);
    free(search.first_sites);
    return !failed(error);
}

void shrinking_release(struct shrinking *shrinking) {
    trials_release(&shrinking->trials);
    buffer_release(&shrinking->best);
}
