/* A trace as something to shrink: the passes that remove its parts, and the order of all passes.
 *
 * A candidate may have no kind of damage that the input lacks, so a sound trace stays sound. */
#include "simulator/replay.h"
#include "spec/base/text.h"
#include "tools/commands/shrink/trace_passes.h"

/* Later events take over the sequence numbers, so that those removed do not count as lost. */
static void renumber(struct part *part, bool is_removed, struct map *removed, struct error *error) {
    bool is_event = part->kind == PART_EVENT;
    if (!is_event && part->kind != PART_THREAD_SEQUENCE)
        return;
    uint64_t thread = is_event ? part->row.capture_thread : part->id;
    uint32_t earlier = map_get(removed, thread);
    if (earlier == NONE || (is_event && part->row.sequence == 1)) /* 1 starts a new thread */
        earlier = 0;
    part->row.sequence -= (uint32_t)min_u64(earlier, part->row.sequence);
    map_put(removed, thread, earlier + (is_event && is_removed), error);
}

/* One for each part. NULL on failure. */
static bool *new_marks(struct trace_model *model, struct edit *edit) {
    return arena_array(&model->arena, (size_t)model->parts.count + 1, sizeof(bool), edit->error);
}

static void remove_marked(struct trace_model *model, const bool *marks, struct error *error) {
    struct map removed = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; marks && i < model->parts.count; i++) {
        renumber(&model->parts.items[i], marks[i], &removed, error);
        if (!marks[i])
            model->parts.items[kept++] = model->parts.items[i];
    }
    model->parts.count = kept;
    map_release(&removed);
}

static void remove_event_types(struct trace_model *model, struct edit *edit) {
    struct map taken = {0};
    bool *marks = new_marks(model, edit);
    for (uint32_t i = 0; marks && i < model->parts.count; i++) {
        const struct part *part = &model->parts.items[i];
        if (part->kind != PART_EVENT)
            continue;
        if (map_get(&taken, part->row.metadata_id) == NONE)
            map_put(&taken, part->row.metadata_id, edit_takes(edit), edit->error);
        marks[i] = map_get(&taken, part->row.metadata_id) == 1;
    }
    remove_marked(model, marks, edit->error);
    map_release(&taken);
}

/* Blocks of definitions go when their entries have. */
static void remove_blocks(struct trace_model *model, struct edit *edit) {
    bool *marks = new_marks(model, edit);
    for (uint32_t i = 1; marks && i < model->parts.count; i++) {
        const struct part *part = &model->parts.items[i];
        bool is_site =
            part->kind == PART_OUTSIDE ||
            (part->kind == PART_BLOCK && part->block != BLOCK_TRACE && part->block != BLOCK_END &&
             (!model->sound || part->opaque || part->block == BLOCK_EVENTS ||
              part->block == BLOCK_SEQUENCE_POINT));
        marks[i] = part_is_entry(part) ? marks[i - 1] : is_site && edit_takes(edit);
    }
    remove_marked(model, marks, edit->error);
}

static void remove_events(struct trace_model *model, struct edit *edit) {
    bool *marks = new_marks(model, edit);
    for (uint32_t i = 0; marks && i < model->parts.count; i++) {
        enum part_kind kind = model->parts.items[i].kind;
        marks[i] = (kind == PART_EVENT || kind == PART_THREAD_SEQUENCE || kind == PART_UNREAD) &&
                   edit_takes(edit);
    }
    remove_marked(model, marks, edit->error);
}

static bool is_definition(const struct part *part) {
    return part->kind >= PART_METADATA && part->kind <= PART_LABEL_LIST;
}

static uint64_t definition_key(enum part_kind kind, uint64_t id) {
    return id << 4 | kind;
}

static void mark_used(const struct map *latest, enum part_kind kind, uint64_t id, bool *used) {
    uint32_t index = map_get(latest, definition_key(kind, id));
    if (index != NONE)
        used[index] = true;
}

/* Metadata, stacks, threads and label lists that nothing refers to. */
static void remove_unused(struct trace_model *model, struct edit *edit) {
    struct map latest = {0};
    bool *marks = new_marks(model, edit);
    for (uint32_t i = 0; marks && i < model->parts.count; i++) {
        const struct part *part = &model->parts.items[i];
        if (is_definition(part)) {
            map_put(&latest, definition_key(part->kind, part->id), i, edit->error);
        } else if (part->kind == PART_THREAD_SEQUENCE) {
            mark_used(&latest, PART_THREAD, part->id, marks);
        } else if (part->kind == PART_EVENT) {
            mark_used(&latest, PART_METADATA, part->row.metadata_id, marks);
            mark_used(&latest, PART_STACK, part->row.stack_id, marks);
            mark_used(&latest, PART_LABEL_LIST, part->row.label_list, marks);
            mark_used(&latest, PART_THREAD, part->row.thread, marks);
            mark_used(&latest, PART_THREAD, part->row.capture_thread, marks);
        }
    }
    for (uint32_t i = 0; marks && i < model->parts.count; i++)
        marks[i] = is_definition(&model->parts.items[i]) && !marks[i] && edit_takes(edit);
    remove_marked(model, marks, edit->error);
    map_release(&latest);
}

/* Stacks whose ids follow on can share a block. */
static void renumber_stacks(struct trace_model *model, struct edit *edit) {
    struct map new_ids = {0};
    uint32_t last = 0;
    if (!edit_takes(edit))
        return;
    for (uint32_t i = 0; i < model->parts.count; i++) {
        struct part *part = &model->parts.items[i];
        if (part_is_block(part, BLOCK_SEQUENCE_POINT)) {
            map_release(&new_ids);
            last = 0;
        } else if (part->kind == PART_STACK) {
            map_put(&new_ids, part->id, ++last, edit->error);
            part->id = last;
        } else if (part->kind == PART_EVENT && map_get(&new_ids, part->row.stack_id) != NONE) {
            part->row.stack_id = map_get(&new_ids, part->row.stack_id);
        }
    }
    map_release(&new_ids);
}

static void join_blocks(struct trace_model *model, struct edit *edit) {
    const struct part *before = NULL;
    bool *marks = new_marks(model, edit);
    for (uint32_t i = 0; marks && i < model->parts.count; i++) {
        const struct part *part = &model->parts.items[i];
        if (part_is_entry(part))
            continue;
        marks[i] = before && part_is_block(part, before->block) && !part->opaque &&
                   part->block != BLOCK_SEQUENCE_POINT && edit_takes(edit);
        before = part->kind == PART_BLOCK && !part->opaque ? part : NULL;
    }
    remove_marked(model, marks, edit->error);
}

static void (*const passes[])(struct trace_model *, struct edit *) = {
    remove_event_types, remove_blocks, remove_events,        reset_rows,
    remove_unused,      remove_frames, remove_async_records, renumber_stacks,
    join_blocks,        reset_fields,  remove_letters,       remove_bytes,
};

/* Passes on the failures that are not about the bytes. */
static void absorb(const struct error *own, struct edit *edit) {
    if ((own->kind == FAILURE_MEMORY || own->kind == FAILURE_INTERRUPTED) && !failed(edit->error))
        *edit->error = *own;
}

/* NULL if it is no trace. */
static struct profile *replay_bytes(const struct buffer *bytes, struct edit *edit) {
    struct error own = {0};
    struct input *input = input_from_memory("trace", bytes->data, bytes->size, edit->bounds, &own);
    struct profile *profile = input ? replay_trace(input, NULL, 0, &own) : NULL;
    input_close(input);
    absorb(&own, edit);
    return profile;
}

static bool adds_damage(const struct buffer *input, const struct buffer *result,
                        struct edit *edit) {
    struct profile *before = replay_bytes(input, edit);
    struct profile *after = before ? replay_bytes(result, edit) : NULL;
    bool adds = before && !after;
    for (uint32_t i = 0; after && i < after->diagnostics.count; i++) {
        const struct diagnostic *each = &after->diagnostics.items[i];
        adds |= each->damage && !profile_has_diagnostic(before, each->code);
    }
    profile_destroy(before);
    profile_destroy(after);
    return adds;
}

/* A file whose header cannot be used is one run of bytes. */
static void read_model(struct trace_model *model, const struct buffer *input, struct edit *edit) {
    struct error own = {0};
    struct field_span file = {input->data, input->size};
    if (model_read(model, file, (struct field_watcher){0}, &own))
        return;
    absorb(&own, edit);
    model->parts.count = 0;
    model->sound = false;
    model_insert(model, 0, &(struct part){PART_OUTSIDE, .bytes = file}, 1, edit->error);
}

static bool apply_pass(uint32_t pass, const struct buffer *input, struct edit *edit,
                       struct output *result) {
    struct trace_model model = {0};
    read_model(&model, input, edit);
    if (!failed(edit->error))
        passes[pass](&model, edit);
    bool is_written = edit->count && !failed(edit->error) && model_tidy(&model, edit->error) &&
                      model_write(&model, &result->buffer);
    model_release(&model);
    return is_written && !adds_damage(input, &result->buffer, edit) && !failed(edit->error);
}

static uint64_t count_bytes(const struct buffer *trace) {
    return trace->size;
}

const struct shrink_subject trace_subject = {COUNT_OF(passes), apply_pass, count_bytes, "bytes"};
