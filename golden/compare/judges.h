/* The two ways to judge a pairing. Each writes the view's line, and its first differences. */
#ifndef GOLDEN_COMPARE_JUDGES_H
#define GOLDEN_COMPARE_JUDGES_H

#include "golden/compare/pairing.h"

enum { DIFFERENCES_EXPLAINED = 8 };

/* `with_counts` compares the events behind allocated bytes too. */
enum verdict judge_exactly(const struct pairing *pairing, bool with_counts, struct buffer *report);

enum verdict judge_statistically(const struct pairing *pairing, struct buffer *report);

/* How many independent samples a side's weights rest on. */
uint64_t samples_behind(const struct pairing *pairing, enum side side);

#endif
