/* What running the saved checks of some baseline files again has shown. */
#ifndef RECBENCH_RESULTS_GATE_CHECK_RESULT_H
#define RECBENCH_RESULTS_GATE_CHECK_RESULT_H

#include "results/gate/comparison.h"

/* A saved check that could not be run, failed an expectation, or has a worse answer. */
struct failure {
    const char *file, *command; /* the baseline file, and a command that repeats the saved check */
    const struct record *old, *new; /* `new` is NULL if it could not be asked */
    struct names reasons;           /* other than the changes that the comparison has for it */
};

struct check {
    struct comparison comparison;
    struct {
        struct failure *items;
        size_t count;
    } failures;
    size_t saved_check_count, known_overflows, known_inconclusive;
    bool was_updated;
};

#endif
