/* One case as two documents have it, and the way to note a change in it. */
#ifndef RECBENCH_RESULTS_GATE_CASE_PAIR_H
#define RECBENCH_RESULTS_GATE_CASE_PAIR_H

#include "results/document.h"
#include "results/gate/comparison.h"

struct case_pair {
    struct comparison *comparison;
    struct records old, new; /* all of the case's; either may be empty */
    const struct context *new_context;
    bool same_toolchain;
    bool same_search; /* one search made both, so they tried the same n */
    /* Under another toolchain, the stack of a case that only calls a library is not its own affair.
     */
    bool gates_classes;
    bool limit_ended_an_overflow;
    bool costs_more_than_a_check;
};

/* One record's two sides. */
struct pair {
    const struct record *old, *new;
};

/* The pointer holds until the next change is added. */
struct change *add_change(const struct case_pair *sides, struct pair pair, enum field field,
                          enum direction direction, bool gated);

/* Notes a figure that has moved by more than the tolerance. */
void compare_figure(const struct case_pair *sides, struct pair pair, enum field field);

/* The first record of that measure, or NULL. */
const struct record *record_in(struct records records, enum measure measure);

/* Whether any of them shows a refusal. */
bool shows_a_limit(struct records records);

#endif
