/* A method for each shape of the call tree, and a thread for each root. */
#include "tools/commands/import/import.h"

#include "spec/base/text.h"
#include "spec/scenario/method_key.h"
#include "spec/scenario/vocabulary.h"
#include "tools/commands/import/call_tree.h"

enum {
    LONGEST_PART = LONGEST_NAME - 32, /* leaves room for a number in the key */
    SMALLEST_TICK = 102416,           /* past the threshold, and two aligned objects */
    LARGEST_SMALL_TICK = 169984,      /* two objects that are not yet large */
    LARGEST_TICK = 1 << 30,
};

struct importer {
    const struct profile *profile;
    struct call_tree tree;
    struct scenario *scenario;
    struct intern_table module_names, keys;
    uint32_t *method_of_shape;
    uint32_t *uses; /* of each frame, and then of NO_FRAME */
    struct import_losses *losses;
    struct error *error;
};

static void *items_for(struct importer *importer, size_t count, size_t item_size) {
    return arena_array(&importer->scenario->arena, count, item_size, importer->error);
}

/* A copy, cut at a character if it is too long for a scenario. */
static const char *fitted(struct importer *importer, const char *text) {
    size_t size = (size_t)min_u64(strlen(text), LONGEST_PART);
    while (size && ((uint8_t)text[size] & 0xC0) == 0x80)
        size--;
    const char *copy = arena_copy(&importer->scenario->arena, text, size, importer->error);
    return copy ? copy : "";
}

static const struct import_node *node_of_shape(const struct importer *importer, uint32_t shape) {
    return &importer->tree.nodes.items[importer->tree.shapes.items[shape]];
}

static bool is_unnamed(uint32_t frame) {
    return frame == UNKNOWN_FRAME || frame == NO_FRAME;
}

static struct frame frame_of(const struct importer *importer, uint32_t frame) {
    if (!is_unnamed(frame))
        return importer->profile->frames.items[frame];
    return (struct frame){.module = "Unknown",
                          .type = "Unknown",
                          .method = frame == NO_FRAME ? "NoStack" : "Code",
                          .parameters = "()"};
}

static uint32_t module_for(struct importer *importer, struct frame frame) {
    struct scenario *scenario = importer->scenario;
    const char *name = *frame.module ? frame.module : UNNAMED_MODULE;
    uint32_t index = intern(&importer->module_names, name, strlen(name), importer->error);
    if (index == scenario->module_count)
        scenario->modules[scenario->module_count++] =
            (struct module){.name = fitted(importer, name),
                            .code = frame.kind == FRAME_NATIVE ? CODE_NATIVE : CODE_JIT};
    return index;
}

/* Gives each shape its method, with those of one module together and callers first. */
static bool lay_out_methods(struct importer *importer) {
    struct scenario *scenario = importer->scenario;
    uint32_t count = importer->tree.shapes.count;
    for (uint32_t shape = count; shape--;) {
        uint32_t module =
            module_for(importer, frame_of(importer, node_of_shape(importer, shape)->frame));
        if (module == NONE)
            return false;
        importer->method_of_shape[shape] = module;
        scenario->modules[module].method_count++;
    }
    for (uint32_t i = 0; i < scenario->module_count; i++) {
        scenario->modules[i].first_method = scenario->method_count;
        scenario->method_count += scenario->modules[i].method_count;
        scenario->modules[i].method_count = 0;
    }
    for (uint32_t shape = count; shape--;) {
        uint32_t index = importer->method_of_shape[shape];
        struct module *module = &scenario->modules[index];
        importer->method_of_shape[shape] = module->first_method + module->method_count++;
        scenario->methods[importer->method_of_shape[shape]].module = index;
    }
    return !failed(importer->error);
}

/* Takes the key if it is free and spells the method's parameters, which nothing else can give. */
static bool try_key(struct importer *importer, struct method *method, const char *key) {
    struct scenario *scenario = importer->scenario;
    struct method spelt = {.key = key};
    bool is_native = scenario->modules[method->module].code == CODE_NATIVE;
    uint32_t known = importer->keys.keys.count;
    if (!key || !*key || strlen(key) > LONGEST_NAME ||
        !method_split_key(&spelt, is_native, &scenario->arena, importer->error) ||
        !text_equal(spelt.parameters, method->parameters) ||
        intern(&importer->keys, key, method_key_size(key), importer->error) != known)
        return false;
    method->key = key;
    return true;
}

/* The frame's own spelling; then that with #2, #3 and so on; and at worst a bare number. */
static void choose_key(struct importer *importer, struct method *method, uint32_t use) {
    struct arena *arena = &importer->scenario->arena;
    struct error *error = importer->error;
    const char *type = method->dynamic ? "" : method->type;
    const char *parameters = text_equal(method->parameters, "()") ? "" : method->parameters;
    char number[16] = "";
    if (use > 1)
        snprintf(number, sizeof number, "#%" PRIu32, use);
    const char *key = arena_format(arena, error, "%s%s%s%s%s", type, *type ? "." : "", method->name,
                                   number, parameters);
    uint32_t serial = (uint32_t)(method - importer->scenario->methods);
    while (!try_key(importer, method, key) && !failed(error))
        key = arena_format(arena, error, "method%" PRIu32 "%s", serial++, parameters);
}

static void name_method(struct importer *importer, struct method *method, uint32_t frame_index) {
    struct frame frame = frame_of(importer, frame_index);
    const struct module *module = &importer->scenario->modules[method->module];
    bool is_native = module->code == CODE_NATIVE;
    method->type = is_native ? "" : fitted(importer, frame.type);
    method->name = fitted(importer, frame.method);
    method->parameters = is_native ? "" : fitted(importer, frame.parameters);
    if (!is_native && (*method->parameters != '(' || !text_ends_with(method->parameters, ")")))
        method->parameters = "()";
    method->dynamic = text_equal(method->type, DYNAMIC_TYPE);
    method->unlisted = is_unnamed(frame_index);
    method->frame_pointer = true;
    uint32_t use = ++importer->uses[min_u64(frame_index, importer->profile->frames.count)];
    choose_key(importer, method, use);
    if (method->unlisted && method->key)
        method_split_key(method, is_native, &importer->scenario->arena, importer->error);
    else if (use == 1)
        importer->losses->frames += !text_equal(module->name, frame.module) ||
                                    !text_equal(method->type, frame.type) ||
                                    !text_equal(method->name, frame.method) ||
                                    !text_equal(method->parameters, frame.parameters);
}

static struct step *add_step(struct step_list *steps, enum step_kind kind, uint64_t amount) {
    steps->items[steps->count] = blank_step(kind);
    steps->items[steps->count].amount = exactly(amount);
    return &steps->items[steps->count++];
}

static const char *type_of(struct importer *importer, const struct row *row) {
    return fitted(importer, row->type && *row->type ? row->type : "?");
}

/* One object makes a tick on the large and pinned heaps, and two on the small one. */
static void add_ticks(struct importer *importer, struct step_list *steps, const struct row *row) {
    bool is_small = row->heap != HEAP_LARGE && row->heap != HEAP_PINNED;
    uint64_t tick = row->bytes / max_u64(row->count, 1) / 16 * 16;
    tick = min_u64(max_u64(tick, SMALLEST_TICK), is_small ? LARGEST_SMALL_TICK : LARGEST_TICK);
    struct step *step = add_step(steps, STEP_ALLOCATE, is_small ? 2 * row->count : row->count);
    step->size = exactly(is_small ? tick / 2 : tick);
    step->text = type_of(importer, row);
    step->pinned = row->heap == HEAP_PINNED;
}

static void add_throws(struct importer *importer, struct step_list *steps, const struct row *row) {
    struct step *parts = items_for(importer, 2, sizeof *parts);
    if (!parts)
        return;
    parts[0] = blank_step(STEP_TRY);
    parts[0].steps = (struct step_list){parts + 1, 1};
    parts[1] = blank_step(STEP_THROW);
    parts[1].text = type_of(importer, row);
    add_step(steps, STEP_REPEAT, row->count)->steps = (struct step_list){parts, 1};
}

static void write_body(struct importer *importer, struct step_list *steps,
                       const struct import_node *node) {
    const struct call_tree *tree = &importer->tree;
    const struct import_node *nodes = tree->nodes.items;
    size_t most = 2;
    for (uint32_t child = node->first_child; child != NONE; child = nodes[child].next_sibling)
        most++;
    for (uint32_t kept = 0; kept < KEPT_VIEW_COUNT; kept++)
        for (uint32_t row = node->first_rows[kept]; row != NONE; row = tree->next_rows[kept][row])
            most++;
    steps->items = items_for(importer, most, sizeof *steps->items);
    if (!steps->items)
        return;
    uint64_t interval = importer->scenario->trace.interval;
    uint32_t max_frames = node->frame == NO_FRAME ? 0 : NONE;
    if (node->managed)
        add_step(steps, STEP_WORK, node->managed * interval)->max_frames = max_frames;
    if (node->external)
        add_step(steps, STEP_BLOCK, node->external * interval)->max_frames = max_frames;
    for (uint32_t kept = 0; kept < KEPT_VIEW_COUNT; kept++)
        for (uint32_t row = node->first_rows[kept]; row != NONE; row = tree->next_rows[kept][row])
            (kept == KEPT_ALLOCATIONS ? add_ticks : add_throws)(
                importer, steps, &importer->profile->views[kept_views[kept]].rows.items[row]);
    for (uint32_t child = node->first_child; child != NONE; child = nodes[child].next_sibling)
        add_step(steps, STEP_CALL, nodes[child].depth)->method =
            importer->method_of_shape[nodes[child].shape];
}

/* A thread that was seen with several roots runs them in turn, as threads that share its id. */
static void add_threads(struct importer *importer) {
    struct scenario *scenario = importer->scenario;
    const struct import_node *nodes = importer->tree.nodes.items;
    for (uint32_t i = 0; i < importer->tree.threads.count; i++) {
        struct traced_thread thread = importer->tree.threads.items[i];
        bool has_process = thread.process && thread.process <= INT32_MAX;
        uint64_t start = 0;
        for (uint32_t root = nodes[thread.node].first_child; root != NONE;
             root = nodes[root].next_sibling) {
            scenario->threads[scenario->thread_group_count++] = (struct thread_group){
                .method = importer->method_of_shape[nodes[root].shape],
                .id = thread.id == UINT64_MAX ? 0 : thread.id,
                .process = has_process ? (uint32_t)thread.process : USUAL_PROCESS_ID,
                .start = exactly(start),
                .count = 1};
            start += nodes[root].total * scenario->trace.interval;
        }
    }
}

/* A scenario needs a thread, even if the capture has no stacks. */
static void add_idle_thread(struct scenario *scenario) {
    scenario->modules[scenario->module_count++] = (struct module){.name = "App", .method_count = 1};
    scenario->methods[scenario->method_count++] = (struct method){.key = "App.Idle",
                                                                  .type = "App",
                                                                  .name = "Idle",
                                                                  .parameters = "()",
                                                                  .frame_pointer = true};
    scenario->threads[scenario->thread_group_count++] =
        (struct thread_group){.process = USUAL_PROCESS_ID, .count = 1};
}

static void choose_settings(struct importer *importer) {
    struct scenario *scenario = importer->scenario;
    uint64_t interval = importer->profile->trace.interval_ns;
    scenario->path = "imported.yaml";
    scenario->about = "The stacks of a capture, imported.";
    scenario->runtime = usual_runtime(SCENARIO_VERSION);
    scenario->target = targets;
    scenario->pool = USUAL_POOL;
    scenario->trace = usual_recording(scenario->runtime);
    scenario->trace.max_frames =
        (uint32_t)max_u64(scenario->trace.max_frames, importer->tree.deepest);
    if (interval >= SHORTEST_INTERVAL && interval <= UINT32_MAX)
        scenario->trace.interval = interval;
    scenario->expectations[scenario->expectation_count++] =
        (struct expectation){.has_count = true,
                             .count = profile_total(importer->profile, VIEW_SAMPLES),
                             .heap = HEAP_UNSTATED};
}

static void build_scenario(struct importer *importer) {
    struct scenario *scenario = importer->scenario;
    const struct call_tree *tree = &importer->tree;
    size_t frames = (size_t)importer->profile->frames.count + 1,
           shapes = (size_t)tree->shapes.count + 1;
    size_t roots = 1;
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        uint32_t parent = tree->nodes.items[i].parent;
        roots += parent != NONE && tree->nodes.items[parent].frame == THREAD_FRAME;
    }
    importer->uses = items_for(importer, frames, sizeof *importer->uses);
    importer->method_of_shape = items_for(importer, shapes, sizeof *importer->method_of_shape);
    scenario->modules = items_for(importer, frames, sizeof *scenario->modules);
    scenario->methods = items_for(importer, shapes, sizeof *scenario->methods);
    scenario->threads = items_for(importer, roots, sizeof *scenario->threads);
    scenario->expectations = items_for(importer, 1, sizeof *scenario->expectations);
    if (failed(importer->error) || !lay_out_methods(importer))
        return;
    choose_settings(importer);
    for (uint32_t shape = tree->shapes.count; shape-- && !failed(importer->error);) {
        struct method *method = &scenario->methods[importer->method_of_shape[shape]];
        name_method(importer, method, node_of_shape(importer, shape)->frame);
        write_body(importer, &method->steps, node_of_shape(importer, shape));
        if (scenario->modules[method->module].code == CODE_NATIVE)
            scenario->trace.format = FORMAT_NETTRACE_6;
    }
    add_threads(importer);
    if (!scenario->thread_group_count)
        add_idle_thread(scenario);
    if (scenario_has_several_processes(scenario))
        scenario->trace.format = FORMAT_NETTRACE_6;
}

struct scenario *import_profile(const struct profile *profile, struct import_losses *losses,
                                struct error *error) {
    struct importer importer = {.profile = profile, .losses = losses, .error = error};
    *losses = (struct import_losses){0};
    importer.scenario = allocate(1, sizeof *importer.scenario, error);
    if (importer.scenario && call_tree_build(&importer.tree, profile, error))
        build_scenario(&importer);
    losses->allocations = importer.tree.unplaced[KEPT_ALLOCATIONS];
    losses->exceptions = importer.tree.unplaced[KEPT_EXCEPTIONS];
    call_tree_release(&importer.tree);
    intern_release(&importer.module_names);
    intern_release(&importer.keys);
    if (!failed(error))
        return importer.scenario;
    scenario_destroy(importer.scenario);
    return NULL;
}
