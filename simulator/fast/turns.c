#include "simulator/fast/turns.h"

/* Rows of one time come in the order of the file. */
static void sort_by_offset(struct turns *turns, uint8_t *by_offset) {
    for (uint32_t i = 0; i < turns->series_count; i++) {
        uint32_t place = 0;
        for (uint32_t k = 0; k < turns->series_count; k++)
            place += turns->series[k].origin < turns->series[i].origin;
        by_offset[place] = (uint8_t)i;
    }
}

void turns_merge(struct turns *turns, uint64_t ticks) {
    uint32_t series_count = turns->series_count, count = 0;
    uint8_t by_offset[MOST_MERGED] = {0};
    const struct series_row *next[MOST_MERGED] = {0}, *end[MOST_MERGED] = {0};
    uint64_t times[MOST_MERGED] = {0};
    sort_by_offset(turns, by_offset);
    for (uint32_t i = 0; i < series_count; i++) {
        const struct event_series *series = &turns->series[by_offset[i]];
        next[i] = series->rows;
        end[i] = series->rows + series->count;
        times[i] = series->rows->ticks;
    }
    for (;;) {
        uint32_t oldest = 0;
        uint64_t time = times[0];
        for (uint32_t i = 1; i < series_count; i++) {
            oldest = times[i] < time ? i : oldest;
            time = min_u64(time, times[i]);
        }
        if (time > ticks)
            break;
        turns->order[count++] = by_offset[oldest];
        if (++next[oldest] == end[oldest])
            break;
        times[oldest] = next[oldest]->ticks;
    }
    turns->count = count;
    for (uint32_t i = 0; i < series_count; i++)
        turns->series[by_offset[i]].count = (uint32_t)(next[i] - turns->series[by_offset[i]].rows);
}
