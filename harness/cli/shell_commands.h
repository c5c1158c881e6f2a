/* Commands for the reader to copy into a shell. Print them as they are: see shell_words. */
#ifndef RECBENCH_CLI_SHELL_COMMANDS_H
#define RECBENCH_CLI_SHELL_COMMANDS_H

#include "program/program_query.h"

/* Writes the input to a new file, and returns the plain command that it overflows. If there is no
 * such input, it says so and returns NULL. */
const char *save_overflow(const struct program *program, const struct query *query,
                          struct reliable_overflow overflow, const char *path);

/* The `recbench threshold` command that repeats a query about a program. */
const char *threshold_command(const struct program *program, const struct query *query);

#endif
