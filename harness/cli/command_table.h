/* The table of commands: what each one accepts, what its help says, and which function runs it. */
#ifndef RECBENCH_CLI_COMMAND_TABLE_H
#define RECBENCH_CLI_COMMAND_TABLE_H

#include "cli/commands.h"

struct command {
    const char *name;
    command_fn *run;

    const char *operands; /* as the help shows them, such as "FUNCTION N..." */
    size_t fewest_operands, most_operands;
    option_set options; /* those that the command accepts */

    const char *summary; /* one line, without a full stop */
    const char *details; /* further lines of help, or NULL */
    const char *example; /* the arguments of a typical use */
};

/* The commands are in the order in which the help lists them. */
extern const struct command commands[];
extern const size_t command_count;

/* Returns the command, or fails with the list of valid names. */
const struct command *command_named(const char *typed);

/* If the command's first operand is FUNCTION, returns the rest of `operands`, which may be empty.
 * Otherwise returns NULL. */
const char *operands_after_function(const struct command *command);

static inline bool takes_a_function(const struct command *command) {
    return operands_after_function(command) != NULL;
}

#endif
