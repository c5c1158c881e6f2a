/* The patterns of --bounded, by which the user states that input cannot deepen a function. */
#ifndef RECBENCH_PROGRAM_COUNT_BOUNDED_H
#define RECBENCH_PROGRAM_COUNT_BOUNDED_H

#include "base/names.h"

/* Whether a pattern matches the function or the file name of its module. A pattern is a glob, but a
 * name that is copied from the output always matches itself. The name of a C++ function matches
 * with or without its parameters. */
bool is_bounded(struct names patterns, const char *function, const char *module_path);

/* Returns a permanent pattern for the function, such as "Parser::list" for "Parser::list(int)". */
const char *pattern_for(const char *function);

/* Whether the patterns include "*", which leaves nothing to count. */
bool bounds_everything(struct names patterns);

#endif
