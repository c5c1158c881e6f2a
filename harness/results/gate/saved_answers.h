/* Keeps programs' saved checks and answers in a baseline file, so that it changes only where they
 * do. */
#ifndef RECBENCH_RESULTS_GATE_SAVED_ANSWERS_H
#define RECBENCH_RESULTS_GATE_SAVED_ANSWERS_H

#include "results/document.h"

/* The record without what belongs to one checkout or one run. It was measured in `folder`. */
struct record portable_answer(struct record record, const char *folder);

/* The stored record with the same name, shape and stack; or NULL. */
struct record *stored_answer(const struct document *baseline, const struct record *answer);

/* Adds the answer, or replaces the stored one. That keeps its figures if the gate sees no change.
 */
void store_answer(struct document *baseline, struct record answer);

#endif
