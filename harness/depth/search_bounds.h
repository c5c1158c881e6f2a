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

    /* Some shapes have no input past a low n, which is their ceiling. For those, `ceiling_cause`
     * says why. It is NULL for any other subject. */
    unsigned long ceiling;
    const char *ceiling_cause;
    bool hides_growth; /* its stack cannot be watched, and may still be growing at the ceiling */

    bool exponential; /* the author says that its time explodes with n */
    bool has_input;   /* a safe verdict must show that the program read its input */
};

static inline bool is_past_ceiling(const struct search_bounds *bounds, unsigned long n) {
    return bounds->ceiling_cause && n > bounds->ceiling;
}

struct search_bounds bounds_for_threshold(const struct subject *subject, const struct query *query,
                                          size_t stack_bytes);
struct search_bounds bounds_for_growth(const struct subject *subject, const struct query *query,
                                       size_t stack_bytes);

#endif
