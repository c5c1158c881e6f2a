/* The commands. Each selects cases, takes a measure, shows it, and returns its exit code. */
#ifndef RECBENCH_COMMANDS_H
#define RECBENCH_COMMANDS_H

#include "base/fail.h"
#include "cli/options.h"

typedef enum exit_code command_fn(const struct options *options);

command_fn command_list, command_eval, command_trace, command_stack, command_growth,
    command_threshold, command_time, command_bench, command_compare;

#endif
