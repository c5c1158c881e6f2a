/* All that the search for shapes knows of a program: what it does with one input. A test puts a
 * simulated program here. */
#ifndef RECBENCH_PROGRAM_EXPLORE_ORACLE_H
#define RECBENCH_PROGRAM_EXPLORE_ORACLE_H

#include "base/shape.h"

#include <stdint.h>

enum { MOST_SITES = 48 };

/* The call sites of a recursion, each as a number that tells it from the others. */
struct sites {
    uint64_t items[MOST_SITES];
    size_t count;
};

struct trial {
    enum { ACCEPTED, REJECTED, OVERFLOWED, UNFINISHED } ending;
    size_t peak;
    struct sites cycle; /* if it overflowed */
};

struct oracle {
    bool (*accepts)(struct oracle *oracle, const struct literal_nest *shape, unsigned long n);
    /* With `below_peak`, the stack ends just short of the peak that this input reached. */
    struct trial (*measure)(struct oracle *oracle, const struct literal_nest *shape,
                            unsigned long n, size_t below_peak);
    /* Calls `task` for each position, in any order and on any thread. */
    void (*for_each)(struct oracle *oracle, void (*task)(void *context, size_t position),
                     void *context, size_t count);
    unsigned long deepest_n; /* at which any recursion has overflowed or shown */
    bool accepts_anything;

    unsigned long most_runs;
    _Atomic unsigned long runs;
    _Atomic unsigned long untried; /* tasks that there were no runs, or no time, for */
};

bool accepts(struct oracle *oracle, const struct literal_nest *shape, unsigned long n);
struct trial measure(struct oracle *oracle, const struct literal_nest *shape, unsigned long n,
                     size_t below_peak);

/* Does the tasks side by side for as long as the runs last, and returns how many it did. None may
 * make more than `runs_each`. Which are done does not depend on the order in which they finish. */
size_t within_budget(struct oracle *oracle, void (*task)(void *context, size_t position),
                     void *context, size_t count, unsigned long runs_each);

bool sites_contain(const struct sites *sites, uint64_t site);

/* Whether they share a site, or neither has any. */
bool sites_overlap(const struct sites *a, const struct sites *b);

#endif
