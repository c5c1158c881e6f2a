/* The result of `recbench check`, which runs the saved checks of some baseline files again. */
#ifndef RECBENCH_RESULTS_GATE_CHECK_RESULT_H
#define RECBENCH_RESULTS_GATE_CHECK_RESULT_H

#include "results/gate/comparison.h"

/* A saved check that could not be run, failed an expectation, or has a worse answer. A failure
 * with no `old` is of an input that the file does not hold. One with neither record is of the whole
 * file, and its reasons say it all. */
struct failure {
    const char *file;         /* the baseline file that holds the saved check */
    const char *command;      /* a command line that repeats the saved check */
    const struct record *old; /* the stored answer */
    const struct record *new; /* NULL if the saved check could not be run */
    struct names reasons;     /* why it failed, apart from its changes in the comparison */
    bool could_not_explore;   /* a saved exploration could not be run to its end */
};

struct check {
    struct comparison comparison;
    struct {
        struct failure *items;
        size_t count;
    } failures;
    size_t saved_check_count;
    /* These count the answers that are not safe, but pass because the file already holds them. */
    size_t known_overflows;
    size_t known_inconclusive;
    /* The saved explorations that were repeated, and those that --saved-only left out. */
    size_t exploration_count, skipped_exploration_count;
    struct names coverage;   /* a line for each exploration that ran to its end */
    size_t new_answer_count; /* of the shapes that they found and the files do not hold */
    bool was_updated;        /* --update stored the new answers */
};

#endif
