/* Prints the help. Its lists come from the tables of commands and of options. */
#ifndef RECBENCH_CLI_HELP_H
#define RECBENCH_CLI_HELP_H

#include "cli/command_table.h"

#include <stdio.h>

/* Prints what recbench is for, with a line for each command. */
void print_overview(FILE *stream);

/* Prints one command's usage, options and example on stdout. */
void print_command_help(const struct command *command);

#endif
