/* Goldens and the truth: sorted JSON with one entry a line. docs/goldens.md describes the keys. */
#include "golden/order.h"
#include "golden/stack_speller.h"
#include "golden/writers.h"
#include "spec/base/text.h"

/* Rows are written without printf, which would take most of the time. */
static inline void start_member(struct buffer *out, const char *key) {
    buffer_text(out, ", \"");
    buffer_text(out, key);
    buffer_text(out, "\": ");
}

static inline void write_string_member(struct buffer *out, const char *key, const char *value) {
    start_member(out, key);
    buffer_json_string(out, value);
}

static inline void write_number_member(struct buffer *out, const char *key, uint64_t value) {
    start_member(out, key);
    buffer_decimal(out, value);
}

static void start_entry(struct buffer *out, uint32_t index) {
    buffer_text(out, index ? ",\n    " : "\n    ");
}

static void end_entries(struct buffer *out, uint32_t count, char bracket) {
    buffer_format(out, "%s%c", count ? "\n  " : "", bracket);
}

static void write_side_files(const struct profile *profile, struct buffer *out) {
    struct side_file *files = sorted_side_files(profile, out->error);
    buffer_text(out, ", \"side_files\": [");
    for (uint32_t i = 0; files && i < profile->side_files.count; i++) {
        start_entry(out, i);
        buffer_format(out, "{\"kind\": \"%s\"", side_file_kind_names[files[i].kind]);
        write_string_member(out, "name", files[i].name);
        buffer_format(out, ", \"xxh3\": \"%016" PRIx64 "\"", files[i].digest);
        if (files[i].base)
            buffer_format(out, ", \"base\": \"0x%" PRIx64 "\"", files[i].base);
        buffer_byte(out, '}');
    }
    end_entries(out, profile->side_files.count, ']');
    free(files);
}

static void write_trace(const struct profile *profile, struct buffer *out) {
    const struct trace_facts *trace = &profile->trace;
    buffer_text(out, ",\n  \"trace\": {");
    if (trace->has_digest)
        buffer_format(out, "\"xxh3\": \"%016" PRIx64 "\", ", trace->digest);
    buffer_format(out, "\"interval_ns\": %" PRIu64, trace->interval_ns);
    write_number_member(out, "events", trace->events);
    write_number_member(out, "lost", trace->lost);
    buffer_format(out, ", \"truncated\": %s", trace->truncated ? "true" : "false");
    if (profile->side_files.count)
        write_side_files(profile, out);
    buffer_byte(out, '}');
}

static void write_sample_members(const struct row *row, struct buffer *out) {
    buffer_text(out, "\"count\": ");
    buffer_decimal(out, row->count);
    write_number_member(out, "elapsed_ns", row->elapsed_ns);
    if (row->state != STATE_UNSTATED)
        write_string_member(out, "state", sample_state_names[row->state]);
}

static void write_allocation_members(const struct row *row, struct buffer *out) {
    if (row->heap != HEAP_UNSTATED) {
        buffer_text(out, "\"heap\": \"");
        buffer_text(out, heap_names[row->heap]);
        buffer_text(out, "\", ");
    }
    if (row->type) {
        buffer_text(out, "\"type\": ");
        buffer_json_string(out, row->type);
        buffer_text(out, ", ");
    }
    buffer_text(out, "\"basis\": ");
    buffer_json_string(out, basis_names[row->basis]);
    write_number_member(out, row->basis == BASIS_EXACT ? "objects" : "events", row->count);
    write_number_member(out, "bytes", row->bytes);
}

static void write_row(const struct listed_row *listed, enum view view,
                      const struct stack_speller *speller, struct buffer *out) {
    const struct row *row = &listed->row;
    buffer_byte(out, '{');
    if (view == VIEW_ALLOCATIONS)
        write_allocation_members(row, out);
    else
        write_sample_members(row, out);
    if (row->process)
        write_number_member(out, "process", row->process);
    if (row->thread)
        write_number_member(out, "thread", row->thread);
    buffer_text(out, row->cut ? ", \"cut\": true, \"stack\": [" : ", \"stack\": [");
    stack_speller_write(speller, listed->stack, out);
    buffer_text(out, "]}");
}

static void write_view(const struct profile *profile, enum view view,
                       const struct stack_speller *speller, struct output *output) {
    struct buffer *out = &output->buffer;
    struct row_list list = {0};
    list_rows(profile, view, ROWS_WHOLE, &list, out->error);
    buffer_format(out, ",\n  \"%s\": [", view_names[view]);
    for (uint32_t i = 0; i < list.rows.count && output_drain(output); i++) {
        start_entry(out, i);
        write_row(&list.rows.items[i], view, speller, out);
    }
    end_entries(out, list.rows.count, ']');
    ARRAY_RELEASE(&list.rows);
}

static void write_frame(const struct frame *frame, struct buffer *out) {
    const char *const parts[][2] = {{"module", frame->module},
                                    {"type", frame->type},
                                    {"method", frame->method},
                                    {"parameters", frame->parameters}};
    buffer_json_string(out, frame->name);
    buffer_format(out, ": {\"kind\": \"%s\"", frame_kind_names[frame->kind]);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (*parts[i][1])
            write_string_member(out, parts[i][0], parts[i][1]);
    bool any_tier = false;
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        if (frame->tiers & tier_bit(tier)) {
            buffer_format(out, "%s\"%s\"", any_tier ? ", " : ", \"tiers\": [", tier_names[tier]);
            any_tier = true;
        }
    buffer_text(out, any_tier ? "]}" : "}");
}

static void write_frames(const struct profile *profile, struct output *output) {
    struct buffer *out = &output->buffer;
    struct frame_list list = {0};
    list_frames(profile, &list, out->error);
    buffer_text(out, ",\n  \"frames\": {");
    for (uint32_t i = 0; i < list.frames.count && output_drain(output); i++) {
        start_entry(out, i);
        write_frame(list.frames.items[i], out);
    }
    end_entries(out, list.frames.count, '}');
    ARRAY_RELEASE(&list.frames);
}

static void write_diagnostics(const struct profile *profile, struct buffer *out) {
    struct diagnostic *sorted = sorted_diagnostics(profile, out->error);
    buffer_text(out, ",\n  \"diagnostics\": [");
    for (uint32_t i = 0; sorted && i < profile->diagnostics.count; i++) {
        start_entry(out, i);
        buffer_text(out, "{\"code\": ");
        buffer_json_string(out, sorted[i].code);
        write_string_member(out, "message", sorted[i].message);
        write_number_member(out, "count", sorted[i].count);
        if (sorted[i].offset != UINT64_MAX)
            write_number_member(out, "offset", sorted[i].offset);
        if (sorted[i].file)
            write_string_member(out, "file", sorted[i].file);
        buffer_format(out, ", \"damage\": %s}", sorted[i].damage ? "true" : "false");
    }
    end_entries(out, profile->diagnostics.count, ']');
    free(sorted);
}

bool profile_write_json(const struct profile *profile, struct output *output) {
    struct buffer *out = &output->buffer;
    buffer_format(out, "{\n  \"format\": \"%s\",\n  \"version\": %d", PROFILE_FORMAT_NAME,
                  PROFILE_FORMAT_VERSION);
    write_trace(profile, out);
    struct stack_speller speller;
    if (stack_speller_start(&speller, profile, buffer_json_string, ", ", out->error))
        for (uint32_t view = 0; view < VIEW_COUNT; view++)
            if (profile->views[view].carried || !profile->format)
                write_view(profile, view, &speller, output);
    stack_speller_release(&speller);
    write_frames(profile, output);
    write_diagnostics(profile, out);
    buffer_text(out, "\n}\n");
    return output_drain(output);
}

bool write_json(const struct profile *profile, const struct write_request *request,
                struct output *output) {
    (void)request;
    return profile_write_json(profile, output);
}
