/* A candidate is a shape that the search tries, and a recursion is what trying it showed. */
#ifndef RECBENCH_PROGRAM_EXPLORE_CANDIDATE_H
#define RECBENCH_PROGRAM_EXPLORE_CANDIDATE_H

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
    unsigned long n; /* by which any recursion would show */
    /* If this is set, and the stack is seen to grow by this n, it takes the place of `n`. */
    unsigned long quick_n;
    bool is_valid; /* the program accepts it at SHALLOW_N */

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
    /* The program accepts `limit` and not `refused_n`. The second is the next n, unless the limit
     * is high. Both are 0 if the limit is not known. */
    unsigned long limit, refused_n;
    bool has_gone_wrong; /* some run did, so its verdict will not be a safe one */
    bool was_shortened;
    bool had_full_time; /* it was tried again with FULL_TIME_LIMIT */
};

struct recursions {
    struct recursion *items;
    size_t count;
};

#endif
