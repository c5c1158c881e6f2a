/* Turns the names and numbers on a command line into cases and sizes, or fails with the cause. With
 * --impls, the cases that are named are compiled first. The lists that these functions return last
 * until the process ends. */
#ifndef RECBENCH_CLI_SELECTION_H
#define RECBENCH_CLI_SELECTION_H

#include "benchmark/catalog.h"
#include "cli/options.h"

/* What a command is to measure. */
struct selection {
    enum subject_kind kind; /* for a program, the other members are empty */
    struct catalog catalog;
    struct cases cases; /* including those that are unavailable in their build */
};

/* For a command that takes -f. It selects all the cases that -f, -s and -b allow. */
struct selection select_many(const struct options *options);

/* For a command whose first operand is a function. Without -s and -b, it selects all the function's
 * strategies in the default build. */
struct selection select_of_function(const struct options *options);

/* For a command that runs exactly one case. Without -s and -b, it selects this strategy and this
 * build if the function has them. A NULL strategy means the function's own default. */
struct selection select_one(const struct options *options, const char *strategy, const char *build);

/* Returns the selected cases that can run, and fails if none can. */
struct cases runnable_cases(const struct selection *selection);

/* Does the same. If -s named the strategies, it also explains each case that cannot run. */
struct cases runnable_cases_with_notes(const struct options *options,
                                       const struct selection *selection);

/* Returns the operands that are values of n, without repeats. A bad one fails the command here,
 * before anything is run. */
struct sizes select_sizes(const struct options *options, const struct selection *selection);

/* Fails if the function's result for n, or the program's input for n, would be too large to hold.
 */
void require_n_fits(const struct options *options, const struct selection *selection,
                    unsigned long n);

/* An exponential case at a large n would only use up the time limit, so it is left out unless -s
 * has named it. This prints a note whenever it returns true. */
bool is_left_out_as_exponential(const struct options *options, const struct built_case *item,
                                unsigned long n);

#endif
