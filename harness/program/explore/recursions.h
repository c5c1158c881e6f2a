/* Repeats splits thousands of times to see which recurse, and keeps one for each recursion. */
#ifndef RECBENCH_PROGRAM_EXPLORE_RECURSIONS_H
#define RECBENCH_PROGRAM_EXPLORE_RECURSIONS_H

#include "program/explore/oracle.h"
#include "program/explore/splits.h"

struct recursion {
    struct split split;
    enum depth { SHALLOW, LIMITED, UNLIMITED } depth;
    struct sites cycle; /* empty if a limit comes before any growth can be seen */
    unsigned long n;    /* at which it was tried */
};

struct recursions {
    struct recursion *items;
    size_t count;
};

enum { DEEP_N = 20000 };

/* Adds those of the splits that deepen the stack at n, or that meet a limit. `usual_peak` is what
 * the samples take. */
void find_recursions(struct oracle *oracle, struct splits splits, unsigned long n,
                     size_t usual_peak, struct recursions *found);

/* Keeps one if its cycle has a call site that no shorter one's has, or if it is unlimited where
 * those are not. Valid ones are preferred. */
void keep_distinct(struct recursions *recursions);

/* Takes out of each shape what it does not need to make the same recursion. */
void shorten(struct oracle *oracle, struct recursions recursions, size_t usual_peak);

#endif
