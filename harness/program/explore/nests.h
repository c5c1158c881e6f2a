/* Lists the ways to nest a construct inside itself. Nothing here runs anything.
 *
 * A hole is a range of tokens inside a construct, where another copy of the construct might fit.
 * What comes before the hole is the open of a split, and what comes after it is the close. These
 * are some of the splits for the brackets in `f(a, b)`:
 *
 *     open      hole     close     the input at n = 2
 *     "("       "a, b"   ")"       f((a, b))
 *     "f("      "a"      ", b)"    f(f(a, b), b)
 *     "f(a, "   "b"      ")"       f(a, f(a, b))
 *
 * The last two take in a neighbour of the brackets, `f`. */
#ifndef RECBENCH_PROGRAM_EXPLORE_NESTS_H
#define RECBENCH_PROGRAM_EXPLORE_NESTS_H

#include "program/explore/splits.h"

/* The range is a construct that starts and ends with a pair of brackets or of keywords. This adds
 * its splits whose kind is not in `seen`, and puts their kinds there. */
void add_nests(const struct tokens *tokens, size_t first, size_t end, struct kinds *seen,
               struct splits *splits);

#endif
