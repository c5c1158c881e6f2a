/* The recursions that the samples showed, and which of them some shape has deepened. This module
 * only compares profiles, so it is tested on written ones. The steps come in this order:
 *
 *   1. add_sample_profile and add_inlined_recursions, for each sample.
 *   2. The owner names the functions, and marks the jumps among `calls`.
 *   3. keep_real_recursions.
 *   4. note_deepening, for each shape. */
#ifndef RECBENCH_PROGRAM_COUNT_SEEN_RECURSIONS_H
#define RECBENCH_PROGRAM_COUNT_SEEN_RECURSIONS_H

#include "base/names.h"
#include "program/count/call_graph.h"

/* A function that was on the stack more than once, or that may have been if it were not inlined. */
struct seen_function {
    const struct symbol *symbol;
    unsigned long entry;
    const char *name;     /* as the user sees it, such as "visit" or "libz.so.1+0x3f20" */
    struct names samples; /* those in which it recursed, in their order */
    size_t cycle;         /* its number in `graph` */
    bool has_recursed;    /* Callgrind saw it on the stack more than once */
    bool is_deepened;
};

/* An instruction that put such a function on the stack again. */
struct seen_site {
    const struct symbol *caller;
    unsigned long address;
    bool is_deepened;
};

/* Start from {0}, and release it with seen_recursions_free. It borrows its texts and symbols. */
struct seen_recursions {
    struct profile calls; /* of all the samples together */
    struct call_graph graph;
    struct {
        struct seen_function *items;
        size_t count;
    } functions;
    struct {
        struct seen_site *items;
        size_t count;
    } sites;
    struct names bounded; /* the functions that were left out for matching a pattern */
};

/* Adds what recursed in a sample, except for calls that empty input makes as often. Depths are not
 * compared, because a program's own start-up may go deeper than the sample does. */
void add_sample_profile(struct seen_recursions *seen, const char *sample, struct profile profile,
                        struct profile of_empty_input);

/* Adds each function that calls itself in `unmade`, which comes from inlined_recursion.h. Those
 * calls are not added to `sites`, since one call in the source may have become dozens. */
void add_inlined_recursions(struct seen_recursions *seen, const char *sample,
                            struct profile unmade);

/* Leaves out library routines, PLT stubs and chains of tail calls, and sorts the rest by address.
 * It also leaves out the functions that match a pattern of --bounded, and any that recursed only
 * through those. */
void keep_real_recursions(struct seen_recursions *seen, size_t symbol_count, struct names patterns);

/* The profiles of one shape at two values of n. */
struct shape_profiles {
    struct profile shallow, deep;
    bool overflows; /* at the larger n. A cycle of names does, and has the same profile at any n */

    /* These are set for a shape with numbered names, whose depth must then keep pace with n. Such
     * names are not in sorted order, so they deepen any search tree a little. That says nothing
     * about sorted names, which overflow a tree that is not balanced. */
    unsigned long shallow_n, deep_n;
};

/* Marks the functions and the sites that go deeper at the larger n. Returns the names of the
 * functions that no earlier shape had deepened. The caller frees the list. */
struct names note_deepening(struct seen_recursions *seen, const struct shape_profiles *profiles);

/* Whether note_deepening would return any function. */
bool deepens_another_function(const struct seen_recursions *seen,
                              const struct shape_profiles *profiles);

/* To account for a recursion is to find a shape that deepens it. This says what needs such a shape:
 * each function, or each call site too. */
enum account { BY_FUNCTION, BY_CALL_SITE };

/* Whether any of those functions or call sites has not been deepened yet. */
bool has_open_account(const struct seen_recursions *seen, enum account account);

/* Whether one that has not been deepened yet recurses in the profile. If none does, a run at a
 * smaller n is of no use. */
bool may_settle_account(const struct seen_recursions *seen, enum account account,
                        struct profile deep);

void seen_recursions_free(struct seen_recursions *seen);

#endif
