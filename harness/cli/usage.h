/* Checks that a command line is a valid use of its command. */
#ifndef RECBENCH_CLI_USAGE_H
#define RECBENCH_CLI_USAGE_H

#include "cli/command_table.h"

/* Fails if the command does not accept these options, or this number of operands. It also decides
 * what the words after -- are: they fill in `options->program` if the command can take a program,
 * and otherwise they are further operands. */
void fit_options_to_command(struct options *options, const struct command *command);

#endif
