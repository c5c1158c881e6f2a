/* Repeats splits thousands of times to see which of them make the program recurse.
 *
 * Several functions take `usual_peak`. That is the stack which the program needs for a sample as it
 * is, in bytes. Only stack beyond that is a sign of recursion. */
#ifndef RECBENCH_PROGRAM_EXPLORE_RECURSIONS_H
#define RECBENCH_PROGRAM_EXPLORE_RECURSIONS_H

#include "program/explore/oracle.h"
#include "program/explore/splits.h"

/* These are in order of danger, and are compared as numbers. */
enum depth {
    SHALLOW,   /* repeating the split shows no recursion */
    LIMITED,   /* the program recurses or counts the levels, but stops at a limit */
    UNLIMITED, /* the stack was still growing at the n that was tried, or overflowed */
};

struct recursion {
    struct split split;
    enum depth depth;
    struct sites cycle; /* empty if a limit comes before any growth can be seen */
    unsigned long n;    /* at which it was tried */
};

struct recursions {
    struct recursion *items;
    size_t count;
};

/* What the budget sets aside for one call of try_split. */
enum { RUNS_TO_TRY_A_SPLIT = 10 };

/* Finds how deep one split goes at n, or at a smaller n if the program cannot finish that one. */
struct recursion try_split(struct oracle *oracle, struct split split, unsigned long n,
                           size_t usual_peak);

/* Tries as many splits as the budget allows, and adds those that are not SHALLOW to `found`. */
void find_recursions(struct oracle *oracle, struct splits splits, unsigned long n,
                     size_t usual_peak, struct recursions *found);

#endif
