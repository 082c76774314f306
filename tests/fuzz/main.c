/* The libFuzzer program. Its own options start with two dashes, which libFuzzer leaves alone:
 *
 *     fuzz-parsers --parser=NAME [LIBFUZZER OPTIONS] [CORPUS...]
 *     fuzz-parsers --seeds=FOLDER      writes each parser's seeds into FOLDER/NAME */
#include "spec/base/files.h"
#include "spec/base/text.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct harness *chosen;
static struct bases own_bases[32], all_bases;

static void write_seeds(const struct harness *harness, const struct bases *bases,
                        const char *parent) {
    struct error error = {0};
    struct arena arena = {0};
    const char *folder = path_join(parent, harness->name, &arena, &error);
    require(folder && folder_create(folder, &error), "the seeds have a folder", &error);
    for (uint32_t i = 0; harness->seed && i < bases->list.count; i++) {
        struct error refusal = {0}; /* a format may refuse a profile, such as an empty one */
        struct output seed = {0};
        const char *path = arena_format(&arena, &error, "%s/%03" PRIu32, folder, i);
        require(path && output_to_file(&seed, path, &refusal), "a seed is written", &refusal);
        if (harness->builds_on)
            buffer_byte(&seed.buffer, (uint8_t)i);
        harness->seed(harness, bases->list.items[i], &seed);
        require(output_commit(&seed) || refusal.kind != FAILURE_IO, "a seed is written", &refusal);
        output_close(&seed);
    }
    arena_release(&arena);
}

static void write_all_seeds(const char *folder) {
    for (uint32_t i = 0; i < harness_count; i++) {
        struct bases *bases = harnesses[i].builds_on ? &own_bases[i] : &all_bases;
        if (!bases->list.count)
            bases_generate(bases, &harnesses[i]);
        write_seeds(&harnesses[i], bases, folder);
    }
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    for (int i = 1; i < *count; i++) {
        const char *argument = (*arguments)[i];
        if (text_starts_with(argument, "--seeds=")) {
            write_all_seeds(argument + strlen("--seeds="));
            exit(0);
        }
        for (uint32_t k = 0; k < harness_count; k++)
            if (text_starts_with(argument, "--parser=") &&
                text_equal(argument + strlen("--parser="), harnesses[k].name))
                chosen = &harnesses[k];
    }
    if (!chosen) {
        (void)fputs("give --seeds=FOLDER, or --parser=NAME with one of:\n", stderr);
        for (uint32_t k = 0; k < harness_count; k++)
            (void)fprintf(stderr, "  %s\n", harnesses[k].name);
        exit(2);
    }
    if (chosen->builds_on)
        bases_generate(&own_bases[0], chosen);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const struct bases *bases = &own_bases[0];
    if (!chosen->builds_on)
        chosen->run(chosen, NULL, data, size);
    else if (size)
        chosen->run(chosen, bases->list.items[data[0] % bases->list.count], data + 1, size - 1);
    return 0;
}
