/* Reads and writes the "explorations" in the context of a baseline file. */
#ifndef RECBENCH_RESULTS_JSON_EXPLORATION_JSON_H
#define RECBENCH_RESULTS_JSON_EXPLORATION_JSON_H

#include "results/saved_exploration.h"

#include <jansson.h>

/* Returns a new JSON array, which the caller owns. */
json_t *explorations_json(struct saved_explorations explorations);

/* Appends the explorations of the array, which may be NULL. Returns what is wrong, or NULL. */
const char *read_explorations(const json_t *array, struct saved_explorations *explorations);

#endif
