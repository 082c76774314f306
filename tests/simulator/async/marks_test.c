#include "simulator/async/marks.h"
#include "spec/base/pcg.h"
#include "tests/support/test.h"

enum { MARKS = 12000 };

static struct numbered {
    struct wait_mark mark;
    uint32_t number;
} given[MARKS];

static int by_time(const void *left, const void *right) {
    const struct numbered *a = left, *b = right;
    return a->mark.ticks != b->mark.ticks ? compare_u64(a->mark.ticks, b->mark.ticks)
                                          : compare_u64(a->number, b->number);
}

/* Mostly a small step from `last`, and once in `rarity` anything. */
static struct wait_mark draw_mark(struct pcg *pcg, struct wait_mark last, uint32_t rarity) {
    last.ticks += pcg_below(pcg, 3);
    last.dispatcher += pcg_below(pcg, 200) - 100;
    last.key = (uint32_t)pcg_below(pcg, 200) - 1;
    uint64_t oddity = pcg_below(pcg, rarity), any = pcg_next64(pcg);
    last.ticks = oddity == 0 ? any % 500 : oddity == 1 ? any : last.ticks;
    last.dispatcher = oddity == 2 ? any : last.dispatcher;
    last.key = oddity == 3 ? (uint32_t)any : last.key;
    last.epoch += oddity == 4;
    return last;
}

static const uint32_t rarities[] = {6, 100, 100000};

TEST_EACH(marks_come_back_whole_and_in_order, COUNT_OF(rarities)) {
    struct error error = {0};
    struct mark_queue queue = {0};
    struct pcg pcg = pcg_seed(1, (uint64_t)index);
    struct wait_mark mark = {0};
    for (uint32_t i = 0; i < MARKS; i++) {
        mark = draw_mark(&pcg, mark, rarities[index]);
        given[i] = (struct numbered){mark, i};
        marks_add(&queue, &mark, &error);
    }
    ck_assert(marks_settle(&queue, &error) && queue.count == MARKS);
    ck_assert(rarities[index] < MARKS || queue.bytes < (uint64_t)5 * MARKS);
    qsort(given, MARKS, sizeof *given, by_time);
    for (uint32_t i = 0; i < MARKS; i++) {
        uint64_t ticks = given[i].mark.ticks;
        if ((ticks && marks_take(&queue, ticks - 1, &mark)) || !marks_take(&queue, ticks, &mark) ||
            memcmp(&mark, &given[i].mark, sizeof mark) != 0)
            ck_abort_msg("mark %" PRIu32 " is wrong", i);
    }
    ck_assert(!marks_take(&queue, UINT64_MAX, &mark) && !queue.count && !queue.bytes);
    marks_release(&queue);
}
