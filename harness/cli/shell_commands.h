/* Commands for the user to copy into a shell. Each is a permanent text that is already quoted and
 * safe for a terminal. Print it as it is, since print_line could change its meaning. */
#ifndef RECBENCH_CLI_SHELL_COMMANDS_H
#define RECBENCH_CLI_SHELL_COMMANDS_H

#include "program/program_query.h"
#include "results/saved_exploration.h"

/* Writes the overflowing input to a new file, and returns a command that shows the overflow without
 * recbench. If no such input was found, it prints a note and returns NULL. */
const char *save_overflow(const struct program *program, const struct query *query,
                          struct reliable_overflow overflow, const char *path);

/* Returns the `recbench threshold` command that repeats a query about a program. */
const char *threshold_command(const struct program *program, const struct query *query);

/* The same for any measure of depth. `n` is for a peak stack, and is otherwise NONE. */
const char *program_command(const struct program *program, const struct query *query,
                            enum measure measure, unsigned long n);

/* Returns the `recbench explore` command that asks the query of each shape in these samples. */
const char *explore_command(const struct program_query *asked, struct explore_options options,
                            struct names samples);

/* Returns the command that finds a case's threshold again. The folder is --impls, or NULL. */
const char *case_threshold_command(const struct record *record, const struct query *query,
                                   const char *impls_folder);

/* Returns the command that shows a program overflowing on the input in a file, without recbench. */
const char *overflow_command(const struct program *program, const char *input_path,
                             struct reliable_overflow overflow);

/* Returns a command that runs `command` in a folder, which is given as an absolute path. */
const char *command_in_folder(const char *command, const char *folder);

/* The same for a path from the current folder. */
const char *command_in_relative_folder(const char *command, const char *path);

#endif
