/* Commands for the reader to copy into a shell. */
#ifndef RECBENCH_COPYABLE_H
#define RECBENCH_COPYABLE_H

#include "depth/answer.h"

/* Writes the input to a new file, and returns the plain command that it overflows. If there is no
 * such input, it says so and returns NULL. */
const char *save_overflow(const struct question *question, struct sure_overflow sure,
                          const char *path);

/* The `recbench threshold` command that asks a program's question. */
const char *threshold_command(const struct question *question);

#endif
