/* Shrinks an input for as long as it fails the same way.
 *
 * Each pass tries to edit all its sites at once, then halves, quarters and so on down to single
 * sites; the passes go round until none helps. Several candidates run at once, but the first in
 * that order wins, so the result does not depend on the number of jobs. */
#ifndef TOOLS_COMMANDS_SHRINK_SHRINK_H
#define TOOLS_COMMANDS_SHRINK_SHRINK_H

#include "tools/commands/shrink/edit.h"
#include "tools/commands/shrink/trials.h"

/* How often an input must fail the same way to be believed. */
enum { CONFIRMING_RUNS = 4 };

struct shrinking {
    const struct shrink_subject *subject;
    struct trials trials;
    struct buffer best; /* the input at first; it fails with `symptom` whatever stops the work */
    uint64_t best_size; /* as the subject measures it */
    struct symptom symptom;
};

/* Sets the size and the symptom. Fails, saying so, if the input does not fail or fails only
 * sometimes. */
bool shrink_diagnose(struct shrinking *shrinking, struct error *error);

bool shrink_reduce(struct shrinking *shrinking, struct error *error);

/* In how many of CONFIRMING_RUNS the best input fails the same way. */
uint32_t shrink_confirm(struct shrinking *shrinking, struct error *error);

void shrinking_release(struct shrinking *shrinking);

#endif
