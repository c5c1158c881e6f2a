/* A profile lists the calls that a run made, as Callgrind counted them.
 *
 * A function's level is how many times it is on the stack. Callgrind writes `visit` for the first
 * level, `visit'2` for the second, and so on. It also lists a jump from one function to another as
 * a call. Addresses are those that objdump shows for the module. */
#ifndef RECBENCH_PROGRAM_COUNT_PROFILE_H
#define RECBENCH_PROGRAM_COUNT_PROFILE_H

#include "program/count/symbols.h"

#include <stdint.h>

/* A set of levels has one bit for each, from the lowest bit on. Callgrind is told to count all
 * deeper levels as the last one. */
typedef uint64_t level_set;
enum { DEEPEST_LEVEL = 64 };

static inline int levels_in_set(level_set levels) {
    return __builtin_popcountll(levels);
}

/* All the calls from one instruction to one function, at all levels and in all processes. */
struct call {
    const struct symbol *caller, *callee;
    unsigned long site;  /* the address of the instruction */
    unsigned long entry; /* the address that it called, which tells functions of one name apart */
    level_set caller_levels, callee_levels;
    unsigned long reentries;    /* the calls that were made while the callee was on the stack */
    unsigned long instructions; /* of all the calls, with their callees */
    unsigned long most_instructions; /* per call, with its callees, at the costliest level */
    bool is_jump; /* it leaves no frame behind. Only mark_jumps, in modules.h, sets this */
};

/* Start from {0}. The owner frees `items`, and the symbols must outlive it. */
struct profile {
    struct call *items;
    size_t count;
};

/* Adds the calls in one of Callgrind's output files, whose text this overwrites. The file must have
 * been written with the options in callgrind.c. Returns false, and adds nothing, if the file is not
 * complete. */
bool profile_add_output(struct profile *profile, char *text, struct symbols *symbols);

void profile_add(struct profile *profile, struct profile more);

/* Returns the call between the same two instructions as `like`, or NULL. */
const struct call *profile_find(struct profile profile, const struct call *like);

/* Whether the call goes to the function at `entry` in the symbol's module. Names are not compared,
 * since a function may have several, and symbol_at need not choose the one that Callgrind does. */
bool calls_function(const struct call *call, const struct symbol *symbol, unsigned long entry);

/* Returns the levels at which the function was called. */
level_set levels_of_function(struct profile profile, const struct symbol *symbol,
                             unsigned long entry);

#endif
