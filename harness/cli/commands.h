/* The commands. Each one chooses its subjects, measures them, shows the result, and returns its
 * exit code. The process ends after one command, so a command need not free what it allocates. */
#ifndef RECBENCH_CLI_COMMANDS_H
#define RECBENCH_CLI_COMMANDS_H

#include "cli/options.h"
#include "depth/answer.h"

typedef enum exit_code command_fn(const struct options *options);

/* These are in commands_of_cases.c. */
command_fn command_list, command_eval, command_trace, command_asm;

/* These are in commands_of_depth.c. They measure either cases or a program. */
command_fn command_stack, command_growth, command_threshold;

/* These are in commands_of_documents.c. */
command_fn command_compare, command_convert;

/* Each of these has a file of its own name. */
command_fn command_time, command_bench, command_explore, command_check;

/* Returns the query that the options of `threshold` or `explore` describe. It fails if --expect is
 * wrong, or if --save-baseline could not store the answer. */
struct query threshold_query(const struct options *options);

#endif
