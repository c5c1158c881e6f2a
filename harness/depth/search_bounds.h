/* The range of n that a search must cover. */
#ifndef RECBENCH_DEPTH_SEARCH_BOUNDS_H
#define RECBENCH_DEPTH_SEARCH_BOUNDS_H

#include "depth/query.h"
#include "depth/subject.h"

/* `bench` finds thresholds on this stack too, and never merely estimates them. */
enum { SMALL_STACK_BYTES = 64 * 1024 };

struct search_bounds {
    unsigned long first_n, max_n;
    bool is_fixed;  /* the user set the largest n to try, so a growing stack is not followed past it
                     */
    bool has_range; /* the author set it, so a sublinear stack is not */
    bool exponential;
    bool has_input; /* so it must be shown that the input counted */
};

struct search_bounds bounds_for_threshold(const struct subject *subject, const struct query *query,
                                          size_t stack_bytes);
struct search_bounds bounds_for_growth(const struct subject *subject, const struct query *query,
                                       size_t stack_bytes);

#endif
