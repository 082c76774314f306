#include "simulator/mixed/walks.h"

#include "simulator/mixed/walks_line.h"
#include "spec/base/text.h"
#include "spec/wire/side_formats.h"

struct code {
    enum walk_frame_kind kind;
    struct frame frame; /* its method is "" if the profiler could not name it */
};

struct merged_sample {
    uint64_t process, thread;
    uint32_t first_frame, frame_count;
    bool cut;
};

struct walks {
    struct input *input;
    struct profile *profile;
    const char *name;
    uint32_t pointer_size;
    bool crosses_managed;

    struct walks_line line;
    uint64_t line_number, line_offset;
    bool line_waits; /* it is a sample of a later instant */

    ARRAY(struct code) codes;
    struct map code_by_number;
    struct arena texts;

    /* The samples of one instant. A frame's tag is its index in `codes` plus one, or 0. */
    uint64_t ticks;
    ARRAY(struct merged_sample) samples;
    ARRAY(struct walk_frame) frames;
    struct map sample_by_thread;

    /* The sample last merged. */
    struct buffer stack;
    struct map code_by_address;
    uint32_t named_from, named_count; /* in `frames` */
};

static void report(struct walks *walks, const char *code, const char *problem,
                   struct error *error) {
    struct diagnostic diagnostic = {
        .code = code, .file = walks->name, .offset = walks->line_offset, .damage = true};
    profile_diagnose(walks->profile, diagnostic, error, "line %" PRIu64 ": %s", walks->line_number,
                     problem);
}

static void skip_line(struct walks *walks, const char *problem, struct error *error) {
    report(walks, "walks-bad-line", problem, error);
}

/* Reads up to the next line that is not empty. False at the end and on failure. */
static bool read_line(struct walks *walks, bool *parsed, struct error *error) {
    const uint8_t *text = NULL;
    size_t size = 0;
    while (size == 0) {
        walks->line_offset = input_offset(walks->input);
        walks->line_number++;
        if (failed(error) || !input_line(walks->input, &text, &size, error))
            return false;
        while (size > 0 && (text[size - 1] == ' ' || text[size - 1] == '\t'))
            size--;
    }
    *parsed = walks_line_parse(&walks->line, text, size, error);
    return !failed(error);
}

static bool read_header(struct walks *walks, struct error *error) {
    bool parsed = false;
    if (!input_use_text(walks->input, error) || !read_line(walks, &parsed, error))
        return fail(error, FAILURE_TRACE, "not a file of walks: it is empty");
    struct place place = {.line = (uint32_t)walks->line_number};
    if (!parsed)
        return fail_at(error, FAILURE_TRACE, place,
                       "not a file of walks, which has one JSON object a line: %s",
                       walks->line.problem);
    if (!text_equal(walks_line_text(&walks->line, KEY_FORMAT), WALKS_FORMAT))
        return fail_at(error, FAILURE_TRACE, place,
                       "not a file of walks: the first line lacks \"format\": "
                       "\"" WALKS_FORMAT "\"");
    uint64_t version = walks_line_number(&walks->line, KEY_VERSION);
    if (version != WALKS_VERSION)
        return fail_at(error, FAILURE_TRACE, place,
                       "walks version %" PRIu64 " is not supported; %d is", version, WALKS_VERSION);
    walks->crosses_managed = walks_line_number(&walks->line, KEY_CROSSES_MANAGED);
    return true;
}

struct walks *walks_open(struct input *input, const char *name, uint32_t pointer_size,
                         struct profile *profile, struct error *error) {
    struct walks *walks = allocate(1, sizeof *walks, error);
    if (!walks)
        return NULL;
    *walks = (struct walks){
        .input = input, .profile = profile, .name = name, .pointer_size = pointer_size};
    if (read_header(walks, error))
        return walks;
    walks_close(walks);
    return NULL;
}

void walks_close(struct walks *walks) {
    if (!walks)
        return;
    walks_line_release(&walks->line);
    ARRAY_RELEASE(&walks->codes);
    map_release(&walks->code_by_number);
    arena_release(&walks->texts);
    ARRAY_RELEASE(&walks->samples);
    ARRAY_RELEASE(&walks->frames);
    map_release(&walks->sample_by_thread);
    buffer_release(&walks->stack);
    map_release(&walks->code_by_address);
    free(walks);
}

static bool define_code(struct walks *walks, struct error *error) {
    static const char *const kinds[] = {"native", "managed", "dynamic"};
    const struct walks_line *line = &walks->line;
    uint32_t kind = name_index(kinds, COUNT_OF(kinds), walks_line_text(line, KEY_KIND));
    if (kind == NONE) {
        skip_line(walks, "a code's kind is not native, managed or dynamic", error);
        return !failed(error);
    }
    uint32_t tier = name_index(tier_names, TIER_COUNT, walks_line_text(line, KEY_TIER));
    struct frame frame = {.tiers = tier == NONE ? 0 : tier_bit((enum tier)tier)};
    frame.module = arena_text(&walks->texts, walks_line_text(line, KEY_MODULE), error);
    frame.type = arena_text(&walks->texts, walks_line_text(line, KEY_TYPE), error);
    frame.method = arena_text(&walks->texts, walks_line_text(line, KEY_METHOD), error);
    frame.parameters = arena_text(&walks->texts, walks_line_text(line, KEY_PARAMETERS), error);
    if (failed(error))
        return false;
    frame.kind = kind == WALK_NATIVE ? FRAME_NATIVE
                                     : managed_frame_kind(frame.module, frame.type, frame.method);
    struct code code = {(enum walk_frame_kind)kind, frame};
    return ARRAY_APPEND(&walks->codes, code, error) &&
           map_put(&walks->code_by_number, walks_line_number(line, KEY_CODE),
                   walks->codes.count - 1, error);
}

/* Gives the line's frames their kinds. Returns what is wrong with the sample, or NULL. */
static const char *resolve_sample(struct walks *walks) {
    struct walks_line *line = &walks->line;
    if (!walks_line_has(line, KEY_TICKS) || !walks_line_has(line, KEY_THREAD) ||
        !walks_line_has(line, KEY_SNAPSHOT))
        return "a sample lacks its ticks, its thread or its snapshot";
    if (walks_line_number(line, KEY_TICKS) < walks->ticks)
        return "a sample is earlier than one before it";
    for (uint32_t i = 0; i < line->frames.count; i++) {
        struct walk_frame *frame = &line->frames.items[i];
        if (walks->pointer_size < 8 && frame->ip > UINT32_MAX)
            return "an ip is too large for the trace's pointers";
        if (frame->tag == 0)
            continue;
        uint32_t code = map_get(&walks->code_by_number, frame->tag - 1);
        if (code == NONE)
            return "a frame has a code that no earlier line defines";
        frame->kind = walks->codes.items[code].kind;
        frame->tag = code + 1;
    }
    return NULL;
}

/* Reads until `line` is a sound sample. */
static bool reach_sample(struct walks *walks, struct error *error) {
    for (bool parsed = false; !walks->line_waits && read_line(walks, &parsed, error);) {
        const char *problem = parsed ? NULL : walks->line.problem;
        if (parsed && (walks_line_has(&walks->line, KEY_TICKS) ||
                       walks_line_has(&walks->line, KEY_SNAPSHOT))) {
            problem = resolve_sample(walks);
            walks->line_waits = !problem;
        } else if (parsed && walks_line_has(&walks->line, KEY_CODE)) {
            define_code(walks, error);
        }
        if (problem)
            skip_line(walks, problem, error);
    }
    return walks->line_waits && !failed(error);
}

static uint64_t thread_key(uint64_t process, uint64_t thread) {
    return mix_bits(process) ^ thread;
}

static bool merge_line(struct walks *walks, struct error *error) {
    const struct walks_line *line = &walks->line;
    uint64_t room = (uint64_t)line->frames.count + line->snapshot.count + 1;
    uint64_t held = (walks->frames.count + room) * sizeof(struct walk_frame);
    if (!bounds_allow(input_bounds(walks->input), LIMIT_HELD_BYTES, held, (struct place){0},
                      error) ||
        !ARRAY_RESERVE(&walks->frames, walks->frames.count + room, error))
        return false;
    struct sample_walks seen = {line->snapshot, line->native.items, line->native.count,
                                walks->crosses_managed};
    struct merge_result result =
        merge_walks(&seen, walks->frames.items + walks->frames.count, (uint32_t)room);
    if (result.bad_registers)
        report(walks, "walks-bad-registers",
               "the snapshot's sp does not rise, so it was used alone; was its context copied "
               "during the callback?",
               error);
    struct merged_sample sample = {.process = walks_line_number(line, KEY_PROCESS),
                                   .thread = walks_line_number(line, KEY_THREAD),
                                   .first_frame = walks->frames.count,
                                   .frame_count = result.count,
                                   .cut = result.cut};
    walks->frames.count += result.count;
    return ARRAY_APPEND(&walks->samples, sample, error) &&
           map_put(&walks->sample_by_thread, thread_key(sample.process, sample.thread),
                   walks->samples.count - 1, error);
}

static void forget_names(struct walks *walks) {
    for (uint32_t i = 0; i < walks->named_count; i++)
        map_remove(&walks->code_by_address, walks->frames.items[walks->named_from + i].ip);
    walks->named_count = 0;
}

/* Holds the samples at `ticks`. Earlier ones are passed over: the trace may have lost them. */
static bool advance_to(struct walks *walks, uint64_t ticks, struct error *error) {
    if (ticks > walks->ticks) {
        for (uint32_t i = 0; i < walks->samples.count; i++)
            map_remove(&walks->sample_by_thread,
                       thread_key(walks->samples.items[i].process, walks->samples.items[i].thread));
        walks->samples.count = walks->frames.count = 0;
    }
    while (reach_sample(walks, error) && walks_line_number(&walks->line, KEY_TICKS) <= ticks) {
        walks->line_waits = false;
        walks->ticks = walks_line_number(&walks->line, KEY_TICKS);
        if (walks->ticks == ticks && !merge_line(walks, error))
            break;
    }
    return !failed(error) || error_in_file(error, input_name(walks->input));
}

/* A line that states no process is of any. */
static const struct merged_sample *find_sample(const struct walks *walks,
                                               const struct trace_event *event) {
    uint32_t index = map_get(&walks->sample_by_thread, thread_key(event->process, event->thread));
    if (index == NONE)
        index = map_get(&walks->sample_by_thread, thread_key(0, event->thread));
    return index == NONE || walks->ticks != event->ticks ? NULL : &walks->samples.items[index];
}

bool walks_merge_sample(struct walks *walks, struct trace_event *sample, bool *cut,
                        struct error *error) {
    forget_names(walks);
    if (!advance_to(walks, sample->ticks, error))
        return false;
    const struct merged_sample *merged = find_sample(walks, sample);
    if (!merged) {
        struct diagnostic diagnostic = {
            .code = "walks-missing", .file = walks->name, .offset = UINT64_MAX};
        return profile_diagnose(walks->profile, diagnostic, error,
                                "it has no walk of process %" PRIu64 ", thread %" PRIu64
                                " at tick %" PRIu64 ", so that sample keeps the trace's own stack",
                                sample->process, sample->thread, sample->ticks);
    }
    walks->stack.error = error;
    walks->stack.size = 0;
    walks->named_from = merged->first_frame;
    walks->named_count = merged->frame_count;
    for (uint32_t i = 0; i < merged->frame_count; i++) {
        const struct walk_frame *frame = &walks->frames.items[merged->first_frame + i];
        buffer_integer(&walks->stack, frame->ip, walks->pointer_size);
        if (frame->tag && *walks->codes.items[frame->tag - 1].frame.method)
            map_put(&walks->code_by_address, frame->ip, frame->tag - 1, error);
    }
    if (failed(error))
        return false;
    sample->stack = walks->stack.data;
    sample->stack_size = (uint32_t)walks->stack.size;
    *cut = merged->cut;
    return true;
}

uint32_t walks_find(const struct walks *walks, uint64_t address, uint64_t ticks) {
    return ticks == walks->ticks ? map_get(&walks->code_by_address, address) : NONE;
}

const struct frame *walks_frame(const struct walks *walks, uint32_t code) {
    return &walks->codes.items[code].frame;
}

bool walks_finish(struct walks *walks, struct error *error) {
    forget_names(walks);
    return advance_to(walks, UINT64_MAX, error);
}
