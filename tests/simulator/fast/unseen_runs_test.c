/* Random scripts of short runs, with and without the shortcut. Times are close, so that samples,
 * flushes and records often fall on one tick. */
#include "simulator/fast/unseen_runs.h"

#include "golden/formats/own/writers.h"
#include "spec/base/pcg.h"
#include "tests/simulator/async/script_support.h"

#define PICK(pcg, list) (list)[pcg_below(pcg, COUNT_OF(list))]

/* Every id that the scripts use, with the size of its length. */
#define MANIFEST                                                                                   \
    "010101 030100 040100 050101 060102 070102 090100 0a0100 0b0101 0d0100 0e0100 0f0101 100102 "  \
    "110100 120100 130102 140100 150100"

static const struct family_commands {
    const char *resume, *create, *stack, *inside[6], *closes[3];
} families[] = {
    {"v1",
     "r11 00",
     "Leaf V1 Pool",
     {"r18", "r18", "r17", "r10", "r15 01", "append Root"},
     {"r13", "r14", "r3"}},
    {"v2",
     "r1 00",
     "Leaf stub W0 pair Pool",
     {"r10", "r10", "r9", "r18", "r5 01", "r21"},
     {"r3", "r4", "r13"}},
    {"v2",
     "r6 00 00 00 00",
     "Mid stub W1 pair Pool",
     {"r10", "r9", "r9", "r10", "r1 80", "r20"},
     {"r3", "r4", "r14"}},
};

struct drawing {
    struct pcg pcg;
    struct buffer script;
    uint64_t now;
    uint64_t idleness; /* one run in so many has more than creates in it */
};

static bool once_in(struct drawing *drawing, uint64_t times) {
    return pcg_below(&drawing->pcg, times) == 0;
}

/* A buffer may be flushed, or say that it ends, before the time of its last record. */
static void draw_flush(struct drawing *drawing) {
    static const char *const verbs[] = {"flush", "flush", "flush", "end"};
    uint64_t early = once_in(drawing, 3) ? pcg_below(&drawing->pcg, 30) : 0;
    drawing->now -= min_u64(early, drawing->now - 2);
    buffer_format(&drawing->script, "%" PRIu64 " %s;", drawing->now, PICK(&drawing->pcg, verbs));
    drawing->now += once_in(drawing, 4) ? 0 : early;
}

/* Says a command, and now and then a sample or a flush after it. */
static void say(struct drawing *drawing, const char *command, const char *stack) {
    drawing->now += pcg_below(&drawing->pcg, 3);
    buffer_format(&drawing->script, "%" PRIu64 " %s;", drawing->now, command);
    if (once_in(drawing, 12)) {
        drawing->now += pcg_below(&drawing->pcg, 2);
        buffer_format(&drawing->script, "%" PRIu64 " sample %s;", drawing->now, stack);
    }
    if (once_in(drawing, 50))
        draw_flush(drawing);
}

static void draw_run(struct drawing *drawing, const struct family_commands *family) {
    static const char *const chains[] = {"Leaf Mid", "Leaf Root", "Leaf Mid Root", "Leaf", ""};
    struct pcg *pcg = &drawing->pcg;
    const char *chain = PICK(pcg, chains);
    uint64_t dispatcher = pcg_below(pcg, 12);
    say(drawing, formatted("%s #%" PRIu64 " %s", family->resume, dispatcher, chain), family->stack);
    for (uint64_t left = once_in(drawing, drawing->idleness) ? 2 : 0; left; left--)
        say(drawing, family->inside[pcg_below(pcg, once_in(drawing, 4) ? 6 : 3)], family->stack);
    for (uint64_t left = once_in(drawing, 30) ? 5 : pcg_below(pcg, 2); left; left--)
        say(drawing, formatted("%s %02" PRIx64, family->create, pcg_below(pcg, 11)), family->stack);
    if (once_in(drawing, 15)) {
        say(drawing, once_in(drawing, 2) ? "r20" : "r9", family->stack);
        draw_run(drawing, &PICK(pcg, families));
    }
    say(drawing, family->closes[pcg_below(pcg, once_in(drawing, 20) ? 3 : 2)], family->stack);
}

static const char *draw_script(uint64_t seed) {
    struct error error = {0};
    struct drawing drawing = {pcg_seed(seed, 0), {.error = &error}, 2, seed % 2 ? 2 : 40};
    buffer_text(&drawing.script, "1 meta " MANIFEST "; 1 flush; 2 r20;");
    for (uint32_t i = 0; i < 60; i++) {
        draw_run(&drawing, &families[(seed + once_in(&drawing, 10)) % COUNT_OF(families)]);
        if (once_in(&drawing, 60))
            say(&drawing, "freed", "Idle");
    }
    const char *script = formatted("%s", buffer_string(&drawing.script));
    buffer_release(&drawing.script);
    return script;
}

static struct unseen_runs *attached;

static void attach(struct chains *chains) {
    struct error error = {0};
    attached = unseen_runs_attach(chains, &error);
    assert_no_error(&error);
}

/* The profile as JSON, or NULL if it passes the limit. */
static const char *result_of(const char *script, bool plainly, uint64_t held_bytes) {
    struct error error = {0};
    struct bounds bounds = {.limits[LIMIT_HELD_BYTES] = held_bytes};
    struct profile *profile =
        script_profile_after(plainly ? NULL : attach, script, &bounds, &error);
    if (!plainly)
        free(attached);
    if (error.kind == FAILURE_LIMIT)
        return NULL;
    assert_no_error(&error);
    struct output json = {.buffer.error = &error};
    ck_assert(profile_write_json(profile, &json));
    const char *result = formatted("%s", buffer_string(&json.buffer));
    buffer_release(&json.buffer);
    profile_destroy(profile);
    return result;
}

TEST(short_runs_give_the_same_profile_both_ways) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        const char *script = draw_script(seed);
        if (strcmp(result_of(script, true, 1 << 20), result_of(script, false, 1 << 20)) != 0)
            ck_abort_msg("seed %" PRIu64 " differs: %.8000s", seed, script);
    }
}

/* The first run of a thread and the last bytes of a buffer are never skipped. */
#define BEGUN "1 meta " MANIFEST "; 1 flush; 2 r20; 3 v1 Leaf; 4 r14; 5 flush;"
#define TAIL(time)                                                                                 \
    time " r9;" time " r21;" time " r1 00 07;" time " r6 00 00 00 00 08 00 00 00 00 00 00 00 00;"

static const char *const edges[] = {
    /* A chain is appended to in a later buffer. */
    BEGUN "10 v1 Leaf; 11 r14; 12 v1 Leaf;" TAIL(
        "13") "14 flush; 15 sample Leaf V1 Pool; 16 append Root; 17 r14;",
    /* The buffer ends at the tick of a close, and a sample of that run comes late. */
    BEGUN
    "10 v1 Mid Root; 11 r14; 12 v1 Mid Root; 14 r14;" TAIL("14") "20 flush; 13 sample Mid V1 Pool;",
    /* The flush bears a time inside a run, and a sample follows it. */
    BEGUN
    "10 v1 Mid Root; 11 r14; 12 v1 Mid Root; 18 r14;" TAIL("19") "14 flush; 15 sample Mid V1 Pool;",
    /* Only a skipped run shows that runtime async is closed by records. */
    BEGUN "8 v2 Leaf; 9 r20; 9 r9; 10 v2 Leaf; 12 r4; 13 v2 Leaf; 20 sample Idle Pool;" TAIL("30"),
};

TEST_EACH(skipped_runs_leave_what_later_records_need, COUNT_OF(edges)) {
    ck_assert_str_eq(result_of(edges[index], false, 1 << 20),
                     result_of(edges[index], true, 1 << 20));
}

/* Of 243 chains, some must share a slot of the cache. Each waits for a time of its own. */
TEST(chains_that_share_a_slot_are_told_apart) {
    static const char *const callers[] = {" Mid", " Root", " Leaf"};
    struct error error = {0};
    struct buffer script = {.error = &error};
    buffer_text(&script, BEGUN);
    for (uint32_t i = 0, now = 10; i < 2 * 243; now += ++i) {
        buffer_format(&script, "%" PRIu32 " v1 Leaf", now);
        for (uint32_t digit = 1; digit < 243; digit *= 3)
            buffer_text(&script, callers[i / digit % 3]);
        buffer_format(&script, "; %" PRIu32 " r11 00 06; %" PRIu32 " r13;", now, now);
    }
    const char *text = buffer_string(&script);
    ck_assert(strcmp(result_of(text, false, 1 << 20), result_of(text, true, 1 << 20)) == 0);
    buffer_release(&script);
}

TEST_EACH(short_runs_meet_the_limit_at_the_same_byte_both_ways, 4) {
    const char *script =
        index ? draw_script((uint64_t)index)
              : BEGUN
            "6 v1 Leaf; 6 r18; 6 r18; 6 r18; 6 r18; 6 r18; 6 r18; 6 r18; 6 r18; 7 r14;" TAIL("8");
    uint64_t too_low = 1, enough = 1 << 20;
    while (too_low + 1 < enough) {
        uint64_t middle = (too_low + enough) / 2;
        *(result_of(script, true, middle) ? &enough : &too_low) = middle;
    }
    ck_assert(result_of(script, false, enough) && !result_of(script, false, too_low));
}
