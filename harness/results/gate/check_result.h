/* What asking the questions of some baselines again has shown. */
#ifndef RECBENCH_CHECK_H
#define RECBENCH_CHECK_H

#include "results/gate/comparison.h"

/* A question that could not be asked, failed an expectation, or has a worse answer. */
struct failure {
    const char *file, *command;     /* the baseline, and a command that repeats the question */
    const struct record *old, *new; /* `new` is NULL if it could not be asked */
    struct names reasons;           /* other than the changes that the comparison has for it */
};

struct check {
    struct comparison comparison;
    struct {
        struct failure *items;
        size_t count;
    } failures;
    size_t questions, known_overflows, known_inconclusive;
    bool was_updated;
};

#endif
