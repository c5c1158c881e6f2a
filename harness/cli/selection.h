/* Turns the names and numbers on a command line into cases and sizes, or fails with the cause. */
#ifndef RECBENCH_SELECTION_H
#define RECBENCH_SELECTION_H

#include "base/catalog.h"
#include "cli/options.h"

/* For a command that takes -f: all functions, strategies and builds, unless narrowed. Like the
 * next, it includes the cases that a build cannot have. */
struct cases select_many(const struct options *options);

/* For a command whose first operand is a function: all its strategies, in the default build. */
struct cases select_of_function(const struct options *options);

/* The cases that can run. Says so if one that was asked for by name cannot, and fails if none can.
 */
struct cases select_runnable(const struct options *options, struct cases cases);

/* For a command that runs one case, with these defaults where they exist. A NULL strategy means
 * the function's own default. */
const struct implementation *select_one(const struct options *options, const char *strategy,
                                        const char *build);

/* The operand at this position, as an n whose result fits in --memory. */
unsigned long select_n(const struct options *options, size_t position, const char *function);
void require_result_fits(const struct options *options, const char *function, unsigned long n);

#endif
