/* Keeps the saved checks of programs in a baseline file. A check's answer is the threshold record
 * that running it gave. The file is meant to be committed, so saving the same answers again must
 * not change it, even from another checkout. */
#ifndef RECBENCH_RESULTS_GATE_SAVED_ANSWERS_H
#define RECBENCH_RESULTS_GATE_SAVED_ANSWERS_H

#include "results/document.h"

/* Returns the answer without what belongs to one checkout or one run, such as absolute paths.
 * `folder` is the absolute path of the folder in which the answer was measured. */
struct record portable_answer(struct record record, const char *folder);

/* Returns the stored record that has the answer's name, shape and stack, or NULL. The pointer is
 * valid until a record is added. */
struct record *stored_answer(const struct document *baseline, const struct record *answer);

/* Adds the answer, or replaces the stored one. If the gate sees no change between the two, the
 * stored figures stay, and only the saved check is replaced. */
void store_answer(struct document *baseline, struct record answer);

/* Whether the new exploration has the old one's name and stacks, and all of its samples that still
 * exist. `file_folder` is the folder of the baseline file, from which the samples' paths start. */
bool exploration_replaces(const struct saved_exploration *new, const struct saved_exploration *old,
                          const char *file_folder);

/* Adds the exploration, and removes those that it replaces. */
void store_exploration(struct document *baseline, struct saved_exploration new,
                       const char *file_folder);

#endif
