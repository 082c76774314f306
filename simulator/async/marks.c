#include "simulator/async/marks.h"

#include "spec/base/heap.h"

enum {
    LONGEST_RUN_BYTES = 16 << 10,
    LONGEST_MARK = 3 * VARINT_MAX_SIZE,
    RUN_OVERHEAD = 32, /* its place in the heap, and what the allocator adds */
};

/* Marks of one epoch that came together, in order of time. */
struct mark_run {
    struct wait_mark first;  /* of those that have not been taken */
    uint64_t number;         /* in order of coming */
    uint32_t position, size; /* in `bytes` */
    uint8_t bytes[];
};

/* Stores how `mark` differs from `last`, and returns the size of that. */
static size_t pack(uint8_t *bytes, const struct wait_mark *last, const struct wait_mark *mark) {
    uint64_t step = mark->dispatcher - last->dispatcher;
    uint64_t ticks = mark->ticks - last->ticks, key = (uint32_t)(mark->key + 1);
    size_t size = store_varint(bytes, ticks);
    size += store_varint(bytes + size, step << 1 ^ (0 - (step >> 63)));
    return size + store_varint(bytes + size, key);
}

static inline uint64_t load_varint(const uint8_t **next) {
    uint64_t value = **next & 0x7F;
    for (uint32_t shift = 7; *(*next)++ & 0x80; shift += 7)
        value |= (uint64_t)(**next & 0x7F) << shift;
    return value;
}

/* Turns a mark into the one that was packed after it, and returns the size of that. */
static uint32_t unpack(const uint8_t *bytes, struct wait_mark *mark) {
    const uint8_t *next = bytes;
    uint64_t ticks = load_varint(&next), step = load_varint(&next), key = load_varint(&next);
    mark->ticks += ticks;
    mark->dispatcher += step >> 1 ^ (0 - (step & 1));
    mark->key = (uint32_t)key - 1;
    return (uint32_t)(next - bytes);
}

static bool is_earlier(struct mark_run *const *a, struct mark_run *const *b) {
    uint64_t ticks = (*a)->first.ticks, other = (*b)->first.ticks;
    return ticks != other ? ticks < other : (*a)->number < (*b)->number;
}

bool marks_settle(struct mark_queue *queue, struct error *error) {
    if (!queue->is_writing)
        return true;
    size_t size = queue->after_first.size;
    struct mark_run *run = allocate(1, sizeof *run + size, error);
    if (!run || !ARRAY_APPEND(&queue->runs, run, error)) {
        free(run);
        return false;
    }
    *run = (struct mark_run){queue->first, queue->runs_made++, 0, (uint32_t)size};
    if (size)
        memcpy(run->bytes, queue->after_first.data, size);
    HEAP_RAISE_LAST(&queue->runs, run, is_earlier);
    queue->bytes += RUN_OVERHEAD + sizeof *run + size;
    queue->after_first.size = 0;
    queue->is_writing = false;
    return true;
}

bool marks_add(struct mark_queue *queue, const struct wait_mark *mark, struct error *error) {
    struct buffer *bytes = &queue->after_first;
    if (queue->is_writing && mark->epoch == queue->last.epoch && mark->ticks >= queue->last.ticks &&
        bytes->size < LONGEST_RUN_BYTES) {
        bytes->error = error;
        if (buffer_reserve(bytes, LONGEST_MARK))
            bytes->size += pack(bytes->data + bytes->size, &queue->last, mark);
    } else if (marks_settle(queue, error)) {
        queue->first = *mark;
        queue->is_writing = true;
    }
    queue->last = *mark;
    queue->count++;
    return !failed(error);
}

bool marks_take(struct mark_queue *queue, uint64_t horizon, struct wait_mark *mark) {
    if (!queue->runs.count || queue->runs.items[0]->first.ticks > horizon)
        return false;
    struct mark_run *run = queue->runs.items[0], *spent = NULL;
    *mark = run->first;
    queue->count--;
    if (run->position < run->size) {
        run->position += unpack(run->bytes + run->position, &run->first);
    } else {
        queue->bytes -= RUN_OVERHEAD + sizeof *run + run->size;
        spent = run;
        run = queue->runs.items[--queue->runs.count];
    }
    HEAP_REPLACE_FIRST(&queue->runs, run, is_earlier);
    free(spent);
    return true;
}

void marks_release(struct mark_queue *queue) {
    for (uint32_t i = 0; i < queue->runs.count; i++)
        free(queue->runs.items[i]);
    ARRAY_RELEASE(&queue->runs);
    buffer_release(&queue->after_first);
    *queue = (struct mark_queue){0};
}
