/* The commands. Each selects its subjects, takes a measure, shows it, and returns its exit code. */
#ifndef RECBENCH_CLI_COMMANDS_H
#define RECBENCH_CLI_COMMANDS_H

#include "cli/options.h"
#include "depth/answer.h"

typedef enum exit_code command_fn(const struct options *options);

/* commands_of_cases.c */
command_fn command_list, command_eval, command_trace, command_asm, command_time;

/* commands_of_depth.c: these take a program too. */
command_fn command_stack, command_growth, command_threshold;

/* What the options of `threshold` ask. */
struct query threshold_query(const struct options *options);

/* Each in a file of its own. */
command_fn command_explore, command_check;

/* commands_of_documents.c */
command_fn command_bench, command_compare, command_convert;

#endif
