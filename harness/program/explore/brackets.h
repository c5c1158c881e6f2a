/* Matches the brackets and the tags among a sample's tokens. Only tokens.c calls this. */
#ifndef RECBENCH_PROGRAM_EXPLORE_BRACKETS_H
#define RECBENCH_PROGRAM_EXPLORE_BRACKETS_H

#include "program/explore/tokens.h"

/* Sets `partner` and `parent`, which must be NOWHERE in every token. A bracket with no partner, as
 * in a shell's `case`, is left as punctuation. A closing tag's class must be its opening tag's
 * class plus 1. */
void match_brackets(struct tokens *tokens);

#endif
