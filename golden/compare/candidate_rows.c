#include "golden/compare/candidate_rows.h"

static int compare_candidates(const void *left, const void *right) {
    const struct candidate *a = left, *b = right;
    return a->key != b->key ? compare_u64(a->key, b->key) : compare_u64(a->row, b->row);
}

struct indexer {
    struct candidate_rows *rows;
    uint32_t row;
    uint32_t *method_listed_before, *text_listed_before; /* one more than its last row */
    size_t longest_text;                                 /* that any expectation has */
    struct buffer text;
    struct error *error;
};

static const char *type_wanted(const struct expectation *expectation) {
    return expectation->kind == EXPECT_EVENTS ? expectation->text : NULL;
}

static void gather_texts(struct intern_table *texts, const struct scenario *scenario,
                         struct error *error) {
    for (uint32_t i = 0; i < scenario->expectation_count; i++) {
        const struct expectation *expectation = &scenario->expectations[i];
        if (type_wanted(expectation))
            intern_text(texts, type_wanted(expectation), error);
        for (uint32_t j = 0; j < expectation->frame_count; j++)
            if (expectation->frames[j].method == NONE)
                intern_text(texts, expectation->frames[j].text, error);
    }
}

static uint32_t key_of_text(const struct candidate_rows *rows, const char *text) {
    return intern_find(&rows->texts, text, strlen(text));
}

static void list_under(struct indexer *indexer, struct candidate_list *list, uint64_t key) {
    struct candidate candidate = {key, indexer->row};
    (void)ARRAY_APPEND(&list->sorted, candidate, indexer->error);
}

static void list_once(struct indexer *indexer, struct candidate_list *list, uint32_t key,
                      uint32_t *listed_before) {
    if (key == NONE || listed_before[key] > indexer->row)
        return;
    listed_before[key] = indexer->row + 1;
    list_under(indexer, list, key);
}

static void list_under_text(struct indexer *indexer, const char *text) {
    list_once(indexer, &indexer->rows->by_text, key_of_text(indexer->rows, text),
              indexer->text_listed_before);
}

/* The start of the frame's type, alone and with the method. */
static void list_under_type(struct indexer *indexer, const struct frame *frame, size_t length) {
    indexer->text.size = 0;
    buffer_bytes(&indexer->text, frame->type, length);
    list_under_text(indexer, buffer_string(&indexer->text));
    buffer_byte(&indexer->text, '.');
    buffer_text(&indexer->text, frame->method);
    list_under_text(indexer, buffer_string(&indexer->text));
}

/* Every text that names_frame, in expect.c, accepts for the frame. */
static void list_under_names(struct indexer *indexer, const struct frame *frame) {
    const char *bang = strchr(frame->name, '!');
    list_under_text(indexer, frame->kind == FRAME_UNKNOWN ? "?" : frame->method);
    list_under_text(indexer, frame->name);
    if (bang)
        list_under_text(indexer, bang + 1);
    size_t most = strnlen(frame->type, indexer->longest_text);
    for (size_t length = 0; length <= most; length++)
        if (strchr("`[", frame->type[length])) /* or the type's end */
            list_under_type(indexer, frame, length);
}

static void list_row(struct indexer *indexer, const struct listed_row *row,
                     const struct frame_owner *owners) {
    struct candidate_rows *rows = indexer->rows;
    list_under(indexer, &rows->by_thread, row->row.thread);
    list_under(indexer, &rows->by_process, row->row.process);
    if (row->row.type)
        list_under_text(indexer, row->row.type);
    for (uint32_t depth = 0; depth < row->stack.count; depth++) {
        uint32_t frame = row->stack.frames[depth];
        list_once(indexer, &rows->by_method, owners[frame].method, indexer->method_listed_before);
        if (rows->texts.keys.count)
            list_under_names(indexer, &row->frames[frame]);
    }
}

bool candidate_rows_build(struct candidate_rows *rows, const struct row_list *list,
                          const struct scenario *scenario, const struct frame_owner *owners,
                          struct error *error) {
    struct indexer indexer = {.rows = rows, .text.error = error, .error = error};
    gather_texts(&rows->texts, scenario, error);
    for (uint32_t i = 0; i < rows->texts.keys.count; i++)
        indexer.longest_text =
            (size_t)max_u64(indexer.longest_text, rows->texts.keys.items[i].size);
    indexer.method_listed_before = allocate(scenario->method_count, sizeof(uint32_t), error);
    indexer.text_listed_before = allocate(rows->texts.keys.count, sizeof(uint32_t), error);
    for (; indexer.row < list->rows.count && !failed(error); indexer.row++)
        list_row(&indexer, &list->rows.items[indexer.row], owners);
    free(indexer.method_listed_before);
    free(indexer.text_listed_before);
    buffer_release(&indexer.text);
    ARRAY_SORT(&rows->by_thread.sorted, compare_candidates);
    ARRAY_SORT(&rows->by_process.sorted, compare_candidates);
    ARRAY_SORT(&rows->by_method.sorted, compare_candidates);
    ARRAY_SORT(&rows->by_text.sorted, compare_candidates);
    return !failed(error);
}

/* Takes the rows with the key, if they are fewer. */
static void narrow(struct candidate_range *fewest, const struct candidate_list *list,
                   uint64_t key) {
    const struct candidate *items = list->sorted.items;
    uint32_t count = list->sorted.count, first = 0, end = 0;
    FIND_BOUNDARY(first, count, i, items[i].key < key);
    FIND_BOUNDARY(end, count, i, items[i].key <= key);
    if (end - first < fewest->count)
        *fewest = (struct candidate_range){count ? items + first : NULL, end - first};
}

struct candidate_range candidate_rows_for(const struct candidate_rows *rows,
                                          const struct expectation *expectation) {
    struct candidate_range fewest = {rows->by_thread.sorted.items, rows->by_thread.sorted.count};
    if (expectation->thread)
        narrow(&fewest, &rows->by_thread, expectation->thread);
    if (expectation->process)
        narrow(&fewest, &rows->by_process, expectation->process);
    if (type_wanted(expectation))
        narrow(&fewest, &rows->by_text, key_of_text(rows, type_wanted(expectation)));
    for (uint32_t i = 0; i < expectation->frame_count; i++) {
        const struct expected_frame *frame = &expectation->frames[i];
        if (frame->method != NONE)
            narrow(&fewest, &rows->by_method, frame->method);
        else
            narrow(&fewest, &rows->by_text, key_of_text(rows, frame->text));
    }
    return fewest;
}

void candidate_rows_release(struct candidate_rows *rows) {
    ARRAY_RELEASE(&rows->by_thread.sorted);
    ARRAY_RELEASE(&rows->by_process.sorted);
    ARRAY_RELEASE(&rows->by_method.sorted);
    ARRAY_RELEASE(&rows->by_text.sorted);
    intern_release(&rows->texts);
}
