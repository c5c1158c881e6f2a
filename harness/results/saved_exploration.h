/* What a baseline file keeps of an `explore` command, so that `check` can repeat it. */
#ifndef RECBENCH_RESULTS_SAVED_EXPLORATION_H
#define RECBENCH_RESULTS_SAVED_EXPLORATION_H

#include "results/record.h"

/* The options that only `explore` has. Each is stored through its row in explore_option_fields. */
struct explore_options {
    unsigned long most_runs; /* for finding shapes. The runs that give verdicts do not count */
};

#endif
