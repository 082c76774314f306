#include "tools/fuzz/campaign.h"

#include "golden/identical.h"
#include "golden/read.h"
#include "spec/base/files.h"
#include "spec/base/text.h"
#include "tools/fuzz/mutations.h"
#include "tools/runner/command_line.h"
#include "tools/runner/system.h"

#define OUTPUT_NAME "tool-output"

/* A running command. Its files are one folder below `outer`, which catches a name that leads up.
 * It is free while `outer` is NULL. */
struct slot {
    uint64_t seed;
    const char *outer, *inner;
    struct arena arena;
};

/* What the command made of an input as it is. */
struct baseline {
    bool accepted;
    struct profile *profile; /* NULL if there is nothing to compare */
};

struct session {
    struct campaign *campaign;
    struct batch *batch;
    struct runner *runner;
    struct slot *slots;
    struct baseline *baselines;
    struct intern_table causes; /* indexed like the findings */
    struct error *error;
};

static void free_slot(struct slot *slot) {
    if (slot->outer)
        tree_remove(slot->outer);
    slot->outer = NULL;
    arena_release(&slot->arena);
}

static bool start(struct session *session, const struct mutant *mutant) {
    struct error *error = session->error;
    const char *command = session->campaign->command;
    struct slot *slot = session->slots;
    while (slot->outer)
        slot++;
    slot->seed = mutant->seed;
    const char *name = arena_format(&slot->arena, error, ".running-%" PRIu64, mutant->seed);
    slot->outer = name ? path_join(session->batch->folder, name, &slot->arena, error) : NULL;
    slot->inner = slot->outer ? path_join(slot->outer, "files", &slot->arena, error) : NULL;
    if (!slot->inner)
        return false;
    tree_remove(slot->outer); /* of a run that was killed */
    if (!folder_create(slot->inner, error))
        return false;
    struct placeholder paths[] = {{.name = "trace"}, {.name = "out"}};
    paths[0].value = batch_write(session->batch, mutant, slot->inner, &slot->arena);
    paths[1].value = path_join(slot->inner, OUTPUT_NAME, &slot->arena, error);
    struct buffer line = {.error = error};
    if (!failed(error))
        command_expand(&line, command, paths, COUNT_OF(paths));
    struct job job = {buffer_string(&line), slot->outer,
                      command_uses(command, "out") ? NULL : paths[1].value,
                      (uint64_t)(slot - session->slots)};
    bool started = !failed(error) && runner_start(session->runner, &job, error);
    buffer_release(&line);
    return started;
}

/* The first file there with such a name that is at least that large, or NULL. */
static const char *find_file(struct slot *slot, const char *folder, const char *prefix,
                             uint64_t least_size, struct error *error) {
    struct path_list files = {0};
    const char *found = NULL;
    if (file_kind(folder) == FILE_FOLDER)
        folder_list(folder, &files, error);
    for (uint32_t i = 0; !found && i < files.paths.count; i++)
        if (text_starts_with(path_name(files.paths.items[i]), prefix) &&
            file_size(files.paths.items[i]) >= least_size)
            found = arena_text(&slot->arena, files.paths.items[i], error);
    path_list_release(&files);
    return found;
}

/* NULL if the command left no profile that can be read. */
static struct profile *read_output(struct session *session, struct slot *slot) {
    struct error trouble = {0};
    const char *path = find_file(slot, slot->inner, OUTPUT_NAME, 1, session->error);
    struct input *input = path ? input_open(path, session->batch->bounds, &trouble) : NULL;
    struct profile *profile = input ? profile_read(input, &trouble) : NULL;
    input_close(input);
    if (trouble.kind == FAILURE_MEMORY || trouble.kind == FAILURE_INTERRUPTED)
        fail(session->error, trouble.kind, "%s", trouble.message);
    return profile;
}

static bool output_is(struct session *session, struct slot *slot, const struct profile *expected,
                      struct buffer *report) {
    struct profile *actual = read_output(session, slot);
    bool same = actual && rows_identical(expected, actual, report) &&
                rows_identical(actual, expected, report);
    if (!actual)
        buffer_text(report, "the command wrote no profile that can be read\n");
    profile_destroy(actual);
    return same;
}

static const struct run_result *run_original(struct session *session,
                                             const struct batch_input *input) {
    struct mutant original = {session->batch->first_seed, input, .file = NONE};
    free_slot(session->slots);
    return start(session, &original) ? runner_wait(session->runner, session->error) : NULL;
}

static bool take_baseline(struct session *session, const struct batch_input *input,
                          struct baseline *baseline) {
    const struct campaign *campaign = session->campaign;
    struct error *error = session->error;
    const struct run_result *result = run_original(session, input);
    if (!result)
        return false;
    if (run_never_started(result))
        return fail(error, FAILURE_USAGE,
                    "the shell cannot run the command of --with (code %d): %.*s", result->code,
                    (int)strcspn(result->err, "\n"), result->err);
    if (run_is_finding(result, campaign->fail_on)) {
        fail(error, FAILURE_USAGE, "the command fails on this file before any mutation (%s)",
             cause_of(result, campaign->fail_on).text);
        return error_in_file(error, input->path);
    }
    baseline->accepted = result->code == 0;
    if (!baseline->accepted) {
        campaign->say("warning: %s: the command %s before any mutation: %.*s", input->path,
                      result->description, (int)strcspn(result->err, "\n"), result->err);
        return true;
    }
    baseline->profile = read_output(session, session->slots);
    struct buffer report = {.error = error};
    if (baseline->profile && run_original(session, input) &&
        !output_is(session, session->slots, baseline->profile, &report)) {
        campaign->say("warning: %s: the command's profile differs from run to run", input->path);
        profile_destroy(baseline->profile);
        baseline->profile = NULL;
    }
    buffer_release(&report);
    return !failed(error);
}

/* The cause is empty if nothing is wrong. */
static struct cause judge(struct session *session, struct slot *slot, const struct mutant *mutant,
                          const struct run_result *result, struct buffer *details) {
    struct campaign *campaign = session->campaign;
    const struct baseline *baseline =
        &session->baselines[mutant->input - session->batch->inputs.items];
    const char *mutation = session->batch->mutator.mutation->name;
    struct cause cause = {""};
    if (run_is_finding(result, campaign->fail_on))
        return cause_of(result, campaign->fail_on);
    if (find_file(slot, slot->outer, ESCAPE_NAME, 0, session->error) ||
        find_file(slot, slot->inner, ESCAPE_NAME, 0, session->error))
        return (struct cause){"a name in the input was used as a path"};
    if (mutant->verdict != MUTANT_SAME || !baseline->accepted) {
        campaign->refused += result->code != 0;
    } else if (result->code) {
        snprintf(cause.text, sizeof cause.text, "a valid input was refused: %s", mutation);
    } else if (baseline->profile) {
        campaign->compared++;
        if (!output_is(session, slot, baseline->profile, details))
            snprintf(cause.text, sizeof cause.text, "the profile changed: %s", mutation);
    }
    return cause;
}

static void append_lines(struct buffer *report, const char *text) {
    struct buffer line = {.error = report->error};
    while (*text) {
        size_t size = strcspn(text, "\n");
        line.size = 0;
        buffer_bytes(&line, text, size);
        buffer_printable(report, buffer_string(&line));
        buffer_byte(report, '\n');
        text += size + (text[size] != 0);
    }
    buffer_release(&line);
}

static bool save_report(struct session *session, const struct finding *finding,
                        const struct mutant *mutant, const struct run_result *result,
                        const char *details) {
    struct batch *batch = session->batch;
    const struct mutator *mutator = &batch->mutator;
    struct buffer report = {.error = session->error};
    const char *name = arena_format(&batch->arena, report.error, "%s-%" PRIu64 ".txt",
                                    mutant->input->stem, mutant->seed);
    struct placeholder paths[] = {{"trace", finding->reproducer}, {"out", OUTPUT_NAME}};
    buffer_format(&report, "cause: %s\nverdict: %s\nmutation: %s, %s%s%s at byte %" PRIu64 ": %s\n",
                  finding->cause, mutant_verdict_names[mutant->verdict], mutator->mutation->name,
                  mutator->owner, *mutator->owner ? " " : "", mutator->field, mutator->offset,
                  mutator->change);
    buffer_text(&report, "command: ");
    command_expand(&report, session->campaign->command, paths, COUNT_OF(paths));
    buffer_format(&report, "\nit %s\n\n%s", result->description, details);
    append_lines(&report, result->err);
    if (!failed(report.error))
        save_bytes(path_join(batch->folder, name, &batch->arena, report.error),
                   (struct span){report.data, report.size}, report.error);
    buffer_release(&report);
    return !failed(session->error);
}

static bool keep(struct session *session, const struct cause *cause, const struct mutant *mutant,
                 const struct run_result *result, const char *details) {
    struct campaign *campaign = session->campaign;
    struct batch *batch = session->batch;
    uint32_t index = intern(&session->causes, cause->text, strlen(cause->text), session->error);
    if (index < campaign->findings.count)
        campaign->findings.items[index].count++;
    if (index != campaign->findings.count)
        return index != NONE;
    struct finding finding = {arena_text(&batch->arena, cause->text, session->error), .count = 1};
    finding.reproducer = batch_write(batch, mutant, batch->folder, &batch->arena);
    if (failed(session->error) || !ARRAY_APPEND(&campaign->findings, finding, session->error))
        return false;
    campaign->say("found %s: %s", finding.reproducer, finding.cause);
    return save_report(session, &finding, mutant, result, details);
}

/* The mutant is made again from its seed: the command may have changed its file. */
static void finish(struct session *session, const struct run_result *result) {
    struct slot *slot = &session->slots[result->ticket];
    struct buffer details = {.error = session->error};
    struct mutant mutant;
    if (batch_make(session->batch, slot->seed, &mutant)) {
        struct cause cause = judge(session, slot, &mutant, result, &details);
        if (!failed(session->error) &&
            (!*cause.text || keep(session, &cause, &mutant, result, buffer_string(&details))))
            batch_record(session->batch, &mutant, cause.text);
    }
    buffer_release(&details);
    free_slot(slot);
}

static void run_mutants(struct session *session) {
    struct batch *batch = session->batch;
    for (uint32_t i = 0; i < batch->inputs.count; i++)
        if (!take_baseline(session, &batch->inputs.items[i], &session->baselines[i]))
            return;
    free_slot(session->slots);
    runner_expect(session->runner, batch->count);
    for (uint64_t started = 0;
         !failed(session->error) && (started < batch->count || runner_is_busy(session->runner));) {
        struct mutant mutant;
        if (started == batch->count || !runner_has_room(session->runner)) {
            const struct run_result *result = runner_wait(session->runner, session->error);
            if (result)
                finish(session, result);
        } else if (batch_make(batch, batch->first_seed + started++, &mutant)) {
            start(session, &mutant);
        }
    }
}

bool campaign_run(struct campaign *campaign) {
    struct batch *batch = campaign->batch;
    struct error *error = batch->error;
    struct session session = {campaign, batch, .error = error};
    uint32_t jobs = (uint32_t)max_u64(campaign->settings.jobs, 1), inputs = batch->inputs.count;
    session.slots = arena_array(&batch->arena, jobs, sizeof *session.slots, error);
    session.baselines = arena_array(&batch->arena, inputs, sizeof *session.baselines, error);
    if (!session.slots || !session.baselines)
        return false;
    session.runner = runner_create(campaign->settings, batch->bounds, "fuzzing", error);
    if (session.runner)
        run_mutants(&session);
    runner_destroy(session.runner);
    for (uint32_t i = 0; i < jobs; i++)
        free_slot(&session.slots[i]);
    for (uint32_t i = 0; i < inputs; i++)
        profile_destroy(session.baselines[i].profile);
    intern_release(&session.causes);
    return !failed(error);
}

void campaign_release(struct campaign *campaign) {
    ARRAY_RELEASE(&campaign->findings);
}
