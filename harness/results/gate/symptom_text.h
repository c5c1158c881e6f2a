/* Puts a symptom into words. Every text that is returned is permanent. */
#ifndef RECBENCH_RESULTS_GATE_SYMPTOM_TEXT_H
#define RECBENCH_RESULTS_GATE_SYMPTOM_TEXT_H

#include "results/gate/symptom.h"

/* Returns a sentence or two on what changed, or NULL if the reasons of a failure say it all. */
const char *figures_text(const struct symptom *symptom);

/* Returns a command that shows the symptom, or NULL. `user_folder` is the value for --impls, or
 * NULL. */
const char *command_to_see(const struct symptom *symptom, const char *user_folder);

/* Returns "a, b and c". A list of more than `most` names ends with "and 5 more". */
const char *list_text(struct names names, const char *conjunction, size_t most);

#endif
