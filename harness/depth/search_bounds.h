/* The range of n that a search must cover, from what the subject and the query say. */
#ifndef RECBENCH_DEPTH_SEARCH_BOUNDS_H
#define RECBENCH_DEPTH_SEARCH_BOUNDS_H

#include "depth/query.h"
#include "depth/subject.h"

/* `bench` finds thresholds on this stack too, and never merely estimates them. */
enum { SMALL_STACK_BYTES = 64 * 1024 };

struct search_bounds {
    unsigned long first_n;
    /* The largest n to try. A search goes past it while the stack is still growing, with two
     * exceptions: */
    unsigned long max_n;
    bool is_fixed;  /* the user set max_n, so no growth is followed past it */
    bool has_range; /* the author set max_n, so sublinear growth is not followed past it */

    bool exponential; /* the author says that its time explodes with n */
    bool has_input;   /* a safe verdict must show that the program read its input */
};

struct search_bounds bounds_for_threshold(const struct subject *subject, const struct query *query,
                                          size_t stack_bytes);
struct search_bounds bounds_for_growth(const struct subject *subject, const struct query *query,
                                       size_t stack_bytes);

#endif
