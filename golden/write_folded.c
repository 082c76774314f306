/* Folded stacks, as flame graph tools read them. */
#include "golden/order.h"
#include "golden/writers.h"
#include "spec/base/text.h"

static void write_name(struct buffer *out, const char *name) {
    while (*name) {
        const char *start = name;
        uint32_t code_point = text_next(&name);
        if (code_point == ';' || code_point == '\\') {
            buffer_text(out, code_point == ';' ? "\\u003b" : "\\\\");
        } else {
            char character[5] = {0};
            memcpy(character, start, (size_t)(name - start));
            buffer_printable(out, character);
        }
    }
}

bool write_folded(const struct profile *profile, const struct write_request *request,
                  struct output *output) {
    struct buffer *out = &output->buffer;
    struct row_list list = {0};
    list_rows(profile, request->view, ROWS_BY_STACK, &list, out->error);
    for (uint32_t i = 0; i < list.rows.count && output_drain(output); i++) {
        const struct listed_row *row = &list.rows.items[i];
        for (uint32_t depth = 0; depth < row->stack.count; depth++) {
            buffer_text(out, depth ? ";" : "");
            write_name(out, listed_frame(row, depth)->name);
        }
        buffer_format(out, "%s %" PRIu64 "\n", row->stack.count ? "" : NO_STACK_FRAME, row->weight);
    }
    ARRAY_RELEASE(&list.rows);
    return output_drain(output);
}
