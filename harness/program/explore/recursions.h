/* Repeats a shape thousands of times, to see whether it makes the program recurse, and how far.
 * This only chooses the shapes to list. Each of those gets its verdict later, from a full search.
 */
#ifndef RECBENCH_PROGRAM_EXPLORE_RECURSIONS_H
#define RECBENCH_PROGRAM_EXPLORE_RECURSIONS_H

#include "program/explore/oracle.h"

/* An error path or another library call can add this much stack with no recursion. */
enum { NOISE_BYTES = 1024 };

/* These are in order of danger, and are compared as numbers. */
enum depth {
    SHALLOW,   /* repeating the shape shows no recursion */
    LIMITED,   /* the program recurses or counts the levels, but stops at a limit */
    GROWING,   /* the stack was still growing at the largest n that could be tried */
    UNLIMITED, /* the stack overflowed */
};

struct encoding;

/* A shape to try. Only `input` and `n` must be set. */
struct candidate {
    struct input input;
    unsigned long n; /* at which to try it first */
    bool is_valid;   /* the program accepts it at SHALLOW_N */

    /* These are set for a shape that repeats pieces of a sample as they are. */
    const struct encoding *encoding; /* of the sample; NULL for any other shape */
    struct literal_nest nest;        /* the parts of the shape, before they were encoded */
    /* The punctuation and keywords in the open, as a set with one hashed bit for each class. */
    uint64_t syntax_bits;
};

struct recursion {
    struct candidate candidate;
    enum depth depth;
    struct sites cycle;   /* empty if a limit comes before any growth can be seen */
    size_t peak;          /* the most stack that any n took without an overflow */
    unsigned long peak_n; /* the n that overflowed, or else the n that took that stack */
    unsigned long limit;  /* the largest n that the program accepts, or 0 if that is not known */
    bool was_shortened;
    bool had_full_time; /* it was tried again with FULL_TIME_LIMIT */
};

struct recursions {
    struct recursion *items;
    size_t count;
};

/* What the budget sets aside for one call of try_candidate. Most calls make one run. */
enum { RUNS_TO_TRY_A_CANDIDATE = 48 };

/* Follows a shape until it overflows or stops at a limit. `earlier` are the recursions that are
 * known already, and may be empty. They only save runs: a shape that one of them stands for is left
 * as GROWING, and their limits are tried first. */
struct recursion try_candidate(struct oracle *oracle, struct candidate candidate,
                               struct recursions earlier, enum patience patience);

/* Gives the recursion a simpler shape, if that is as valid and as dangerous, and has the same
 * cycle. Returns whether it did. The `n` and `is_valid` of `simpler` are ignored. */
bool adopt_if_alike(struct oracle *oracle, struct recursion *recursion, struct candidate simpler);

#endif
