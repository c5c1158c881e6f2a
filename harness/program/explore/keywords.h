/* Learns which words of a sample are keywords. A word is a keyword if renaming it spoils the
 * sample. In `if x then y fi`, a parser accepts `zqx` in place of `x`, but not `zqthen` in place of
 * `then`. */
#ifndef RECBENCH_PROGRAM_EXPLORE_KEYWORDS_H
#define RECBENCH_PROGRAM_EXPLORE_KEYWORDS_H

#include "program/explore/oracle.h"

/* The program must accept the text. The words are permanent, and the caller frees the list. */
struct names find_keywords(struct oracle *oracle, struct bytes text);

#endif
