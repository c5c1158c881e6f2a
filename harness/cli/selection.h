/* Turns the names and numbers on a command line into cases and sizes, or fails with the cause. With
 * --impls, it first compiles the ones that are named. */
#ifndef RECBENCH_CLI_SELECTION_H
#define RECBENCH_CLI_SELECTION_H

#include "benchmark/catalog.h"
#include "cli/options.h"

struct selection {
    enum subject_kind kind; /* for a program, the rest is empty */
    struct catalog catalog;
    struct cases cases; /* including those that a build cannot have */
};

/* For a command that takes -f: all functions, strategies and builds, unless narrowed. */
struct selection select_many(const struct options *options);

/* For a command whose first operand is a function: all its strategies, in the default build. */
struct selection select_of_function(const struct options *options);

/* For a command that runs one case, with these defaults where they exist. A NULL strategy means
 * the function's own default. */
struct selection select_one(const struct options *options, const char *strategy, const char *build);

/* The cases that can run. Fails if none can, and says so of each that cannot if `were_named`. */
struct cases runnable_cases(const struct selection *selection, bool were_named);

/* The operands that are n. All are checked before any is run, and one given twice is kept once. */
struct sizes select_sizes(const struct options *options, const struct selection *selection);

/* Fails if the function's result for n, or the program's input, could not be held. */
void require_n_fits(const struct options *options, const struct selection *selection,
                    unsigned long n);

/* Unless -s has named it, an exponential case at a large n would only spend the time limit. Says so
 * if it is. */
bool is_left_out_as_exponential(const struct options *options, const struct built_case *item,
                                unsigned long n);

#endif
