#include "tests/simulator/async/script_support.h"

#include "spec/base/text.h"
#include "spec/wire/async_records.h"

#define SERVICES "System.Runtime.CompilerServices."
#define BOX SERVICES "AsyncTaskMethodBuilder`1+AsyncStateMachineBox`1[System.Int32,App+<X>d__1]"
#define OWN_BOX SERVICES "AsyncTaskMethodBuilder`1+AsyncProfilerAsyncStateMachineBox`1[A,B[]]"
#define DISPATCHER SERVICES "AsyncHelpers+RuntimeAsyncTask`1[System.__Canon]"

/* A word with no method stands for the words in its type. */
static const struct {
    const char *word, *type, *method;
} words[] = {
    {"stub", DYNAMIC_TYPE, "IL_STUB_AsyncResume"},
    {"instrumented", DISPATCHER, "InstrumentedDispatchContinuations"},
    {"dispatch", DISPATCHER, "DispatchContinuations"},
    {"placeholder", SERVICES "RuntimeAsyncTaskContinuation", "ResumeTaskContinuation"},
    {"callback", BOX, "ExecutionContextCallback"},
    {"context", "System.Threading.ExecutionContext", "RunInternal"},
    {"move", BOX, "MoveNext"},
    {"pooled", SERVICES "PoolingAsyncValueTaskMethodBuilder`1+StateMachineBox`1[A,B]", "MoveNext"},
    {"as-dispatcher", OWN_BOX, "MoveNextAsDispatcher"},
    {"own", OWN_BOX, "InstrumentedMoveNext"},
    {"wrapping", SERVICES "AsyncStateMachineDispatcher", "MoveNext"},
    {"start", SERVICES "AsyncMethodBuilderCore", "Start"},
    {"run", "System.Threading.Tasks.Task", "RunContinuations"},
    {"execute", "System.Threading.Tasks.Task", "ExecuteWithThreadLocal"},
    {"set", SERVICES "AsyncTaskMethodBuilder`1[System.Int32]", "SetExistingTaskResult"},
    {"signal", "System.Threading.Tasks.TaskCompletionSource", "TrySetResult"},
    {"throw", "System_Runtime_EH", "DispatchEx"},
    {"pair", "instrumented dispatch", NULL},
    {"box", "callback context move", NULL},
    {"inline", "box run set", NULL},
    {"V1", "box as-dispatcher own move", NULL},
};

/* The first six are those of the worked examples. */
static const struct {
    uint64_t address;
    const char *name;
} code[] = {{0x7F0010005000, "Leaf"},
            {0x7F0010004E00, "Mid"},
            {0x7F0010006000, "Root"},
            {0x7F0010002040, "Leaf"},
            {0x7F0010001F10, "Mid"},
            {0x7F0010003000, "Root"},
            {0x1000, "R"},
            {0x2000, "P"},
            {0x80010109, "Virtual"}};

enum { METHOD_DESC_OF_MID = 0x5550, TIMER_THREAD = 9, CARRIER_OFFSET = 1000 };

struct player {
    struct profile *profile;
    struct chains *chains;
    struct error *error;
    struct buffer records;
    uint32_t count, context;
    uint64_t thread, start, last, freed;
    bool attached;
};

/* Takes the next word, with "WORD*N" written out. */
static const char *next_word(const char **text) {
    *text += strspn(*text, " ");
    int size = (int)strcspn(*text, " *");
    const char *word = formatted("%.*s", size, *text);
    *text += size;
    if (**text == '*') {
        char *rest = NULL;
        uint64_t times = strtoull(*text + 1, &rest, 10);
        *text = times > 1 ? formatted("%s*%" PRIu64 "%s", word, times - 1, rest) : rest;
    }
    return word;
}

static uint64_t next_number(const char **text) {
    return strtoull(next_word(text), NULL, 0);
}

static uint32_t frame_of(struct player *player, const char *word) {
    if (text_equal(word, "?"))
        return UNKNOWN_FRAME;
    struct frame frame = {word, "App", "App", word, "()", FRAME_MANAGED, 0};
    if (strstr(" Leaf Mid Root R P ", formatted(" %s ", word)))
        frame.method = "MoveNext";
    if (text_equal(word, "Pool"))
        frame.module = CORE_LIBRARY;
    if (word[0] == 'W' && word[1] >= '0' && word[1] <= '9') {
        frame.module = word[strlen(word) - 1] == '!' ? "App" : CORE_LIBRARY;
        frame.type = SERVICES "AsyncProfiler+ContinuationWrapper";
        frame.method = formatted("Continuation_Wrapper_%lu", strtoul(word + 1, NULL, 10));
    }
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_equal(word, words[i].word))
            frame = (struct frame){word, CORE_LIBRARY, words[i].type, words[i].method, .tiers = 0};
    frame.kind = managed_frame_kind(frame.module, frame.type, frame.method);
    return profile_add_frame(player->profile, &frame, player->error);
}

static uint32_t stack_from(struct player *player, const char *text) {
    uint32_t frames[2000], first = COUNT_OF(frames);
    for (const char *word = next_word(&text); *word; word = next_word(&text)) {
        const char *expansion = text_equal(word, "inline-R") ? "inline R" : NULL;
        for (size_t i = 0; i < COUNT_OF(words); i++)
            if (!words[i].method && text_equal(word, words[i].word))
                expansion = words[i].type;
        if (expansion)
            text = formatted("%s %s", expansion, text);
        else
            frames[--first] = frame_of(player, word);
    }
    return profile_add_stack(player->profile, frames + first, (uint32_t)COUNT_OF(frames) - first,
                             player->error);
}

static uint32_t same_stack(void *context, uint32_t handle, struct error *error) {
    return context && !failed(error) ? handle : NONE;
}

static uint32_t code_at(void *context, uint64_t process, uint64_t address, uint64_t ticks,
                        struct error *error) {
    struct player *player = context;
    for (size_t i = 0; i < COUNT_OF(code) && process == 1 && !failed(error); i++) {
        bool reused = ticks >= player->freed && text_equal(code[i].name, "Root");
        if (code[i].address == address)
            return frame_of(player, reused ? "Other" : code[i].name);
    }
    return UNKNOWN_FRAME;
}

static uint32_t method_of(void *context, uint64_t process, uint64_t id, uint64_t ticks,
                          struct error *error) {
    return id == METHOD_DESC_OF_MID ? code_at(context, process, code[1].address, ticks, error)
                                    : UNKNOWN_FRAME;
}

static void put_record(struct player *player, uint64_t ticks, uint8_t id, size_t length_bytes,
                       struct bytes payload) {
    buffer_byte(&player->records, id);
    buffer_varint(&player->records, ticks - player->last);
    buffer_integer(&player->records, payload.size, length_bytes);
    buffer_bytes(&player->records, payload.data, payload.size);
    player->last = ticks;
    player->count++;
}

static void put_callstack(struct player *player, uint64_t ticks, uint8_t id, const char *text) {
    struct buffer payload = {.error = player->error};
    buffer_bytes(&payload, "\0\0\0\5", 4);
    uint64_t previous = 0;
    for (const char *word = next_word(&text); *word; word = next_word(&text)) {
        if (*word == '#' || *word == '+') {
            payload.data[*word == '#' ? 3 : 1] = (uint8_t)strtoul(word + 1, NULL, 10);
            continue;
        }
        uint64_t address = strtoull(word, NULL, 0);
        for (size_t i = 0; i < COUNT_OF(code); i++)
            address = text_equal(word, code[i].name) ? code[i].address : address;
        if (payload.data[2]++)
            buffer_zigzag(&payload, address - previous);
        else
            buffer_varint(&payload, address);
        if (id != RECORD_V2_RESUME_CALLSTACK)
            buffer_byte(&payload, 0);
        previous = address;
    }
    put_record(player, ticks, id, 2, (struct bytes){payload.data, payload.size});
    buffer_release(&payload);
}

static void send(struct player *player, struct trace_event event, struct bytes payload,
                 uint32_t stack) {
    event.process = 1;
    event.version = event_types[event.kind].newest_version;
    event.payload = (struct cursor){payload.data, payload.size, .origin = CARRIER_OFFSET};
    chains_event(player->chains, &event, stack, player->error);
}

static void send_carrier(struct player *player, uint64_t ticks, struct bytes payload) {
    struct trace_event event = {EVENT_ASYNC_CARRIER, .ticks = ticks, .thread = TIMER_THREAD};
    send(player, event, payload, NONE);
}

static void flush(struct player *player, uint64_t ticks, uint64_t end, bool arrives) {
    struct buffer out = {.error = player->error};
    uint64_t size = ASYNC_HEADER_SIZE + player->records.size;
    uint64_t header[] = {size,          1,  size, player->context, player->thread, player->count,
                         player->start, end};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        buffer_integer(&out, header[i], (size_t) "\4\1\4\4\10\4\10\10"[i]);
    buffer_bytes(&out, player->records.data, player->records.size);
    if (arrives && player->count)
        send_carrier(player, ticks, (struct bytes){out.data, out.size});
    buffer_release(&out);
    player->records.size = player->count = 0;
    player->start = player->last = ticks;
}

static void send_task_event(struct player *player, uint64_t ticks, uint32_t id, const char *text) {
    struct buffer payload = {.error = player->error};
    for (const char *word = next_word(&text); *word && *word != '/'; word = next_word(&text))
        buffer_integer(&payload, strtoull(word, NULL, 10), 4);
    struct trace_event event = {event_kind_of(provider_types[PROVIDER_TASKS].name, id, ""),
                                .ticks = ticks, .thread = player->thread};
    send(player, event, (struct bytes){payload.data, payload.size},
         *text ? stack_from(player, text) : NONE);
    buffer_release(&payload);
}

static void play_record(struct player *player, uint64_t ticks, const char *verb, const char *text) {
    uint8_t id = (uint8_t)strtoul(verb + 1, NULL, 10);
    if (text_equal(verb, "meta")) {
        const char *hex = formatted("01 00 00 807e 20 %02zx %s", from_hex(text).size / 3, text);
        put_record(player, ticks, RECORD_METADATA, 2, from_hex(hex));
    } else if (text_equal(verb, "raw")) {
        struct bytes bytes = from_hex(text);
        put_record(player, ticks, bytes.data[0], 0, (struct bytes){bytes.data + 1, bytes.size - 1});
    } else if (text_equal(verb, "append")) {
        put_callstack(player, ticks, RECORD_V1_APPEND_CALLSTACK, text);
    } else if (*verb == 'v') {
        put_callstack(player, ticks,
                      id == 1 ? RECORD_V1_RESUME_CALLSTACK : RECORD_V2_RESUME_CALLSTACK, text);
    } else {
        ck_assert_msg(*verb == 'r' && id && id < RECORD_COUNT, "no command %s", verb);
        put_record(player, ticks, id, async_record_types[id].length_bytes, from_hex(text));
    }
}

static void play(struct player *player, const char *text) {
    uint64_t ticks = next_number(&text);
    const char *verb = next_word(&text);
    if (text_equal(verb, "sample") || text_equal(verb, "cut")) {
        struct row row = {.stack = stack_from(player, text),
                          .process = 1,
                          .thread = player->thread,
                          .cut = *verb == 'c',
                          .count = 1,
                          .state = STATE_MANAGED};
        chains_sample(player->chains, ticks, &row, player->error);
    } else if (text_equal(verb, "flush") || text_equal(verb, "drop") || text_equal(verb, "end")) {
        flush(player, ticks, *verb == 'e' ? ticks : player->last, *verb != 'd');
    } else if (text_equal(verb, "thread")) {
        player->thread = next_number(&text);
        player->context = (uint32_t)next_number(&text);
        player->start = player->last = ticks;
    } else if (text_equal(verb, "carrier")) {
        send_carrier(player, ticks, from_hex(text));
    } else if (text_equal(verb, "loss")) {
        uint64_t after = next_number(&text);
        chains_loss(player->chains, 1, next_number(&text), after, ticks, player->error);
    } else if (text_equal(verb, "freed")) {
        player->freed = ticks;
        chains_code_freed(player->chains, ticks, player->error);
    } else if (text_equal(verb, "attached")) {
        player->attached = true;
    } else if (*verb == 'e') {
        send_task_event(player, ticks, (uint32_t)strtoul(verb + 1, NULL, 10), text);
    } else {
        play_record(player, ticks, verb, text);
    }
}

struct profile *script_profile_after(void (*prepare)(struct chains *chains), const char *script,
                                     const struct bounds *bounds, struct error *error) {
    struct trace_header header = {4, 0, 1000000000, 8, 1, 1000000};
    struct player player = {profile_create(error), .error = error, .records.error = error,
                            .thread = 4242, .freed = UINT64_MAX};
    player.chains = chains_create(&header, player.profile, bounds, error);
    if (prepare)
        prepare(player.chains);
    for (const char *end = NULL; !failed(error) && (end = strchr(script, ';')); script = end + 1)
        play(&player, formatted("%.*s", (int)(end - script), script));
    if (!failed(error))
        flush(&player, player.last + 1000000, player.last, true);
    static const bool seen[EVENT_KIND_COUNT] = {0};
    struct code_names names = {.context = &player,
                               .stack_of = same_stack,
                               .frame_at = code_at,
                               .frame_of_method_id = method_of,
                               .from_startup = !player.attached,
                               .seen = seen};
    bool sound = !failed(error) && chains_finish(player.chains, &names, error);
    chains_destroy(player.chains);
    buffer_release(&player.records);
    if (sound)
        return player.profile;
    profile_destroy(player.profile);
    return NULL;
}

struct profile *script_profile(const char *script, const struct bounds *bounds,
                               struct error *error) {
    return script_profile_after(NULL, script, bounds, error);
}

static void describe_row(struct buffer *out, const struct profile *profile, enum view view,
                         const struct row *row) {
    struct stack stack = profile_stack(profile, row->stack);
    for (uint32_t left = stack.count, same = 0; left > 0; left -= same) {
        uint32_t frame = stack.frames[left - 1];
        for (same = 1; same < left && stack.frames[left - 1 - same] == frame;)
            same++;
        buffer_format(out, "%s%s", left < stack.count ? " " : "",
                      frame ? profile->frames.items[frame].name : "?");
        if (same > 1)
            buffer_format(out, "*%" PRIu32, same);
    }
    if (row->count > 1)
        buffer_format(out, " x%" PRIu64, row->count);
    if (view == VIEW_AWAITS)
        buffer_format(out, " %" PRIu64 "ns", row->elapsed_ns);
    buffer_format(out, "%s%s\n", row->cut ? " (cut)" : "", row->partial ? " (partial)" : "");
}

static const char *describe_view(const char *script, enum view view) {
    struct error error = {0};
    struct profile *profile = script_profile(script, NULL, &error);
    ck_assert_msg(profile, "%s", described(&error));
    struct buffer out = {.error = &error};
    for (uint32_t i = 0; i < profile->views[view].rows.count; i++)
        describe_row(&out, profile, view, &profile->views[view].rows.items[i]);
    for (uint32_t i = 0; i < profile->diagnostics.count; i++) {
        const struct diagnostic *note = &profile->diagnostics.items[i];
        bool of_awaits = text_starts_with(note->code, "awaits-");
        if (of_awaits && view == VIEW_AWAITS)
            buffer_format(&out, "!%s %" PRIu64 "\n", note->code, note->count);
        else if (!of_awaits && view == VIEW_ASYNC)
            buffer_format(&out, "!%s\n", note->code);
    }
    const char *result = formatted("%s", buffer_string(&out));
    buffer_release(&out);
    profile_destroy(profile);
    return result;
}

const char *script_result(const char *script) {
    return describe_view(script, VIEW_ASYNC);
}

const char *script_awaits(const char *script) {
    return describe_view(script, VIEW_AWAITS);
}
