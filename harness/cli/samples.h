/* The files that `explore` is given. They are only read. */
#ifndef RECBENCH_CLI_SAMPLES_H
#define RECBENCH_CLI_SAMPLES_H

#include "program/explore/find_shapes.h"

/* Each path is a file, or a folder whose files are taken in the order of their names. */
struct samples read_samples(struct names paths);

#endif
