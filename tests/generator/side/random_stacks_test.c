/* Random mixed stacks, one to a thread, go through the machine, the walks file and the merge. */
#include "spec/base/pcg.h"
#include "spec/base/text.h"
#include "tests/support/test.h"
#include "tools/lib/fixture.h"

enum { SCENARIOS = 20, THREADS = 100, DEEPEST = 12 };
enum link_kind { LINK_MANAGED, LINK_DYNAMIC, LINK_NATIVE, LINK_KIND_COUNT };

struct link {
    enum link_kind kind;
    bool frame_pointer, marshalled, replaced, recursive;
};

/* The name tells the test which frames have no frame pointer. */
static void write_name(struct buffer *text, uint32_t thread, uint32_t depth, struct link link) {
    buffer_format(text, "%sf%" PRIu32 "_%" PRIu32 "%s", link.kind == LINK_MANAGED ? "T." : "",
                  thread, depth, link.frame_pointer ? "" : "_bare");
}

static uint32_t draw_chain(struct pcg *random, struct link *chain) {
    uint32_t count = 1 + (uint32_t)pcg_below(random, DEEPEST);
    for (uint32_t i = 0; i < count; i++) {
        struct link *link = &chain[i];
        link->kind = i ? (enum link_kind)pcg_below(random, LINK_KIND_COUNT) : LINK_MANAGED;
        link->frame_pointer = pcg_below(random, 4) != 0;
        bool crosses = i && (link->kind == LINK_NATIVE) != (chain[i - 1].kind == LINK_NATIVE);
        link->marshalled = pcg_below(random, 2) && crosses;
        link->replaced = pcg_below(random, 4) == 0 && link->kind == LINK_MANAGED;
        link->recursive = pcg_below(random, 6) == 0;
    }
    return count;
}

static void write_method(struct buffer *text, uint32_t thread, const struct link *chain,
                         uint32_t depth, uint32_t count) {
    struct link link = chain[depth];
    buffer_text(text, "      ");
    write_name(text, thread, depth, link);
    buffer_format(text, ": {%s%s%sdo: [", link.kind == LINK_DYNAMIC ? "dynamic: true, " : "",
                  link.frame_pointer ? "" : "frame-pointer: false, ",
                  link.marshalled ? "marshalled: true, " : "");
    if (link.replaced) {
        buffer_text(text, "{to: osr, promote: ");
        write_name(text, thread, depth, link);
        buffer_text(text, "}, ");
    }
    if (depth + 1 < count) {
        buffer_format(text, "{depth: %d, call: ", chain[depth + 1].recursive ? 3 : 1);
        write_name(text, thread, depth + 1, chain[depth + 1]);
    } else {
        buffer_text(text, "{work: 1ms");
    }
    buffer_text(text, "}]}\n");
}

static struct scenario *draw_scenario(uint64_t seed, const char *walker, struct error *error) {
    struct pcg random = pcg_seed(seed, 4);
    struct buffer managed = {.error = error}, native = {.error = error}, threads = {.error = error};
    for (uint32_t thread = 0; thread < THREADS; thread++) {
        struct link chain[DEEPEST];
        uint32_t count = draw_chain(&random, chain);
        for (uint32_t depth = 0; depth < count; depth++)
            write_method(chain[depth].kind == LINK_NATIVE ? &native : &managed, thread, chain,
                         depth, count);
        buffer_text(&threads, "  - run: ");
        write_name(&threads, thread, 0, chain[0]);
        buffer_byte(&threads, '\n');
    }
    const char *text =
        formatted("version: 1\ntrace: {side-files: [walks], native-walker: %s}\nmodules:\n  App:\n"
                  "    methods:\n%s  lib.so:\n    code: native\n    methods:\n%sthreads:\n%s",
                  walker, buffer_string(&managed), buffer_string(&native), buffer_string(&threads));
    struct input *input = input_from_memory("random.yaml", text, strlen(text), NULL, error);
    struct scenario *scenario = input ? scenario_read(input, error) : NULL;
    assert_no_error(error);
    input_close(input);
    buffer_release(&managed);
    buffer_release(&native);
    buffer_release(&threads);
    return scenario;
}

/* Spells the stack of a thread. With `lost`, it leaves out and counts each dynamic frame whose
 * callee is managed and has no frame pointer. */
static void spell_stack(const struct profile *profile, uint64_t thread, uint32_t *lost,
                        struct buffer *text) {
    const struct row *row = profile->views[VIEW_SAMPLES].rows.items;
    while (row->thread != thread)
        row++;
    struct stack stack = profile_stack(profile, row->stack);
    text->size = 0;
    for (uint32_t i = 0; i < stack.count; i++) {
        const struct frame *frame = &profile->frames.items[stack.frames[i]];
        const struct frame *callee =
            i + 1 < stack.count ? &profile->frames.items[stack.frames[i + 1]] : NULL;
        if (lost && text_equal(frame->type, DYNAMIC_TYPE) && callee &&
            callee->kind != FRAME_NATIVE && text_ends_with(callee->method, "_bare"))
            ++*lost;
        else
            buffer_format(text, "%s;", frame->name);
    }
}

static uint32_t compare_with_truth(const struct fixture *fixture, struct error *error) {
    const struct profile *truth = fixture->generated.truth;
    struct buffer expected = {.error = error}, merged = {.error = error};
    uint32_t lost = 0;
    for (uint32_t i = 0; i < THREADS; i++) {
        uint64_t thread = truth->views[VIEW_SAMPLES].rows.items[i].thread;
        spell_stack(truth, thread, &lost, &expected);
        spell_stack(fixture->golden, thread, NULL, &merged);
        ck_assert_str_eq(buffer_string(&merged), buffer_string(&expected));
    }
    buffer_release(&expected);
    buffer_release(&merged);
    return lost;
}

static const char *const walkers[] = {"unwind", "frame-pointer", "garbage"};

TEST_EACH(the_merge_gives_the_true_stack_but_for_its_limit, COUNT_OF(walkers)) {
    uint32_t lost = 0;
    for (uint64_t seed = 0; seed < SCENARIOS; seed++) {
        struct error error = {0};
        struct buffer report = {.error = &error};
        struct file_set files = {.name = "random"};
        struct fixture fixture;
        struct scenario *scenario = draw_scenario(seed, walkers[index], &error);
        fixture_build(scenario, &files, NULL, &fixture, &error);
        assert_no_error(&error);
        ck_assert(fixture.generated.observable->views[VIEW_SAMPLES].carried);
        ck_assert_uint_eq(profile_total(fixture.golden, VIEW_SAMPLES), THREADS);
        ck_assert_uint_eq(fixture.golden->diagnostics.count, 0);
        bool verified = fixture_verify(scenario, &fixture, &report);
        ck_assert_msg(verified, "seed %" PRIu64 ": %.1500s", seed, buffer_string(&report));
        if (index == WALKER_UNWIND)
            lost += compare_with_truth(&fixture, &error);
        buffer_release(&report);
        fixture_release(&fixture);
        file_set_release(&files);
        scenario_destroy(scenario);
    }
    ck_assert_msg(index != WALKER_UNWIND || lost > 100, "the limit was hardly met");
}
