/* The second step of `check`: it repeats a saved exploration, to catch a construct that did not
 * recurse when the baseline file was saved, or that is only in a new sample. */
#ifndef RECBENCH_CLI_CHECK_EXPLORATION_H
#define RECBENCH_CLI_CHECK_EXPLORATION_H

#include "cli/options.h"
#include "cli/result_files.h"
#include "program/explore/exploration_request.h"
#include "results/gate/check_result.h"

/* What `check` knows of one baseline file once its saved checks have been judged. */
struct checked_file {
    const char *path;
    struct records answers; /* the new answer of each saved check that could be run */
    /* What exploring again has found, for --update to store. The caller frees both lists. */
    struct baseline_entries found;
};

/* Adds a failure to `check` for each overflow that the file does not hold, and for whatever fails
 * the saved expectations. A recursion whose saved check has already failed is not reported twice.
 */
void check_exploration(const struct options *options, const struct saved_exploration *saved,
                       struct checked_file *file, struct check *check);

/* Returns the absolute path of the folder from which a check was saved. The text is permanent. */
const char *folder_of_saved_check(const char *file, const struct saved_check *saved);

/* Returns the saved checks of a baseline file, which need not exist yet. The list is permanent. */
struct stored_checks stored_checks_in(const char *file);

/* A command after -- replaces the saved one, and runs in the current folder. Any --writes adds to
 * the saved ones. */
void apply_options_of_check(const struct options *options, struct program *program);

#endif
