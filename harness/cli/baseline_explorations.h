/* Turns an exploration into what a baseline file keeps of it, and back. */
#ifndef RECBENCH_CLI_BASELINE_EXPLORATIONS_H
#define RECBENCH_CLI_BASELINE_EXPLORATIONS_H

#include "program/explore/exploration.h"

/* In each of these, `file` is the path of the baseline file, and `folder` is the absolute path of
 * the folder from which the exploration was saved. The texts that they return are permanent. */

/* Turns a sample's path from `folder` into the path that the file stores, and back. */
const char *stored_sample_path(const char *file, const char *folder, const char *path);
const char *sample_path_in_folder(const char *file, const char *folder, const char *stored);

/* Fails if `check` would not be able to find these samples again. */
void require_storable_samples(struct names paths);

/* Returns the stored paths of the samples that overflow and have no shape. */
struct names overflowing_samples_of(const char *file, const char *folder,
                                    const struct exploration *result);

/* For `explore --save-baseline`. Stores the exploration, and a saved check for each of its shapes.
 * `paths` are the samples as the command named them. */
void save_exploration(const char *file, struct names paths,
                      const struct exploration_request *request, const struct exploration *result);

#endif
