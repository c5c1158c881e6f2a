/* Has the program say which words are keywords, and which guesses are free text.
 *
 * A word is a keyword if renaming it spoils the sample. In `if x then y fi`, a parser accepts `zqx`
 * in place of `x`, but not `zqthen` in place of `then`. A string or a comment is free text if
 * unmatched brackets inside it spoil nothing. What one sample shows is not asked again of another.
 */
#ifndef RECBENCH_PROGRAM_EXPLORE_LEARN_LEXICON_H
#define RECBENCH_PROGRAM_EXPLORE_LEARN_LEXICON_H

#include "program/explore/sources.h"

/* Learns a lexicon for each format, cuts each source into tokens by it, and shrinks long ones. */
void learn_tokens(struct oracle *oracle, struct sources sources);

#endif
