/* A query is all that is asked about the depth of one subject. A command makes it from its options,
 * from the plan of a bench, or from a saved check. */
#ifndef RECBENCH_DEPTH_QUERY_H
#define RECBENCH_DEPTH_QUERY_H

#include "base/limits.h"
#include "results/vocabulary.h"

/* What the message about an unmet expectation starts with: the name of the subject, that name and
 * its shape, or nothing. */
enum naming { NAMES_SUBJECT, NAMES_SHAPE_TOO, NAMES_NOTHING };

struct query {
    struct limits limits;

    /* What to measure. */
    struct sizes sizes;  /* the n at which to measure the peak stack */
    struct sizes stacks; /* the sizes of stack on which to find a threshold, ascending */
    bool asks_growth;
    bool wants_cycle;             /* the repeating frames of an overflow */
    bool wants_any_cycle;         /* those of a recursion that stops at its depth limit, too */
    bool wants_reliable_overflow; /* an n that overflows on every run, to save its input */

    /* How far to search. NONE leaves the default. */
    unsigned long up_to;           /* the largest n to try, as the user set it */
    unsigned long default_max_n;   /* lowers the subject's largest n to try, for a quick look */
    unsigned long estimates_above; /* a line's boundary past this n is estimated, and not run */
    bool confirms_estimate;        /* run once just past an estimate, to see the overflow */
    bool ignores_clock;            /* no run is skipped because it might be slow */

    /* What to expect. */
    unsigned long at_least; /* an n that must complete, or NONE */
    bool expects_safe;
    size_t max_stack;                  /* the highest peak to allow, or 0 for any */
    enum growth_class expected_growth; /* the fastest to allow, or GROWTH_NO_CLASS for any */
    bool may_be_rejected; /* the input may be invalid, and then it only must not overflow */
    enum naming naming;
};

/* A query that asks for nothing yet, and has no limits set. */
#define BLANK_QUERY                                                                                \
    ((struct query){.up_to = NONE,                                                                 \
                    .default_max_n = NONE,                                                         \
                    .estimates_above = NONE,                                                       \
                    .confirms_estimate = true,                                                     \
                    .at_least = NONE})

/* --max-stack needs a safe verdict too, since only then does the peak of the runs bound the stack.
 */
static inline bool must_be_safe(const struct query *query) {
    return query->expects_safe || query->max_stack != 0;
}

#endif
