/* Reads the sample inputs that `explore` is given. The files are never changed. */
#ifndef RECBENCH_CLI_SAMPLES_H
#define RECBENCH_CLI_SAMPLES_H

#include "program/explore/find_shapes.h"

/* Each path is a file, or a folder whose files are taken in the order of their names. Relative
 * paths, and so the samples' names, start from `folder`, which is NULL for the current one.
 *
 * Returns a problem if a file cannot be read or there is no sample, and otherwise NULL. The caller
 * owns the list and the text of each sample. */
const char *read_samples(const char *folder, struct names paths, struct samples *samples);

#endif
