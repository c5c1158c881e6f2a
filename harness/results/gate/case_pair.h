/* One case as the old and the new document have it. Every rule of the gate reads such a pair, and
 * reports what it finds through add_change. */
#ifndef RECBENCH_RESULTS_GATE_CASE_PAIR_H
#define RECBENCH_RESULTS_GATE_CASE_PAIR_H

#include "results/document.h"
#include "results/gate/comparison.h"

/* The rules call this `sides`, and call a struct record_pair `pair`. */
struct case_pair {
    struct comparison *comparison; /* receives the changes */
    /* All the records of the case, borrowed from the documents. Either list may be empty. */
    struct records old;
    struct records new;
    const struct context *new_context;

    /* Bytes and counts are gated only if one toolchain made both sides. */
    bool same_toolchain;
    /* One version of the search made both sides, so they tried the same n. */
    bool same_search;
    /* Verdicts and growth classes are gated under any toolchain, with one exception. The stack of a
     * case that only calls a library is the library's doing, and may change with the toolchain. */
    bool gates_classes;

    /* limit_cost.h explains these two. */
    bool limit_ended_an_overflow;
    bool limit_costs_too_much;
};

/* The old and the new version of one record. A side that lacks the record has NULL. */
struct record_pair {
    const struct record *old;
    const struct record *new;
};

/* What a rule says of a pair of records. The members are those of struct change. */
struct ruling {
    enum field field;
    enum direction direction;
    bool gated;
    const char *cause;
};

/* The cause that is given when the new side lacks a case, a record or a figure. */
#define REMARK_VANISHED "vanished"
/* The cause that is given when the code has lost its depth limit. */
#define REMARK_LIMIT_LOST "it no longer stops at its depth limit"
/* The cause that is given when deeper input completes because the limit is higher. */
#define REMARK_LIMIT_RAISED "the depth limit was raised"

/* Adds a change to the comparison, and returns it so that the caller can give it a percentage. The
 * pointer is valid until the next change is added. */
struct change *add_change(const struct case_pair *sides, struct record_pair pair,
                          struct ruling ruling);

/* Returns the first record of that measure, or NULL. */
const struct record *first_of_measure(struct records records, enum measure measure);

/* Pairs a new record with the old one that has the same identity, if there is one. */
struct record_pair pair_with_old(struct records old, const struct record *new);

/* Whether the case has a higher depth limit on any stack. */
bool limit_was_raised(const struct case_pair *sides);

/* Whether any of the records shows a run that stopped at a depth limit. */
bool shows_a_limit(struct records records);

#endif
