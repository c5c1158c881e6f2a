/* Stores in each record the command that repeats it, for the report to print. It is the same
 * command that the terminal prints for that record. */
#ifndef RECBENCH_CLI_REPEAT_COMMANDS_H
#define RECBENCH_CLI_REPEAT_COMMANDS_H

#include "cli/options.h"
#include "depth/query.h"
#include "program/explore/exploration_result.h"

/* For records that have just been measured with these options and this query. */
void add_repeat_commands(const struct options *options, const struct query *query,
                         struct records records);

/* The same, for the records of an exploration. */
void add_repeat_commands_of_exploration(const struct options *options, const struct query *query,
                                        const struct exploration *result, struct records records);

/* For the records of a baseline file, which keeps the options and not the command. The commands are
 * to be run from the file's own folder. */
void add_repeat_commands_of_saved_checks(struct records records);

#endif
