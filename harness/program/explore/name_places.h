/* Keeps track of the places where the program takes any name, so that further names there need no
 * run. Only a word that stands alone has a place, as `a` does in `[a, 1]`. One that has something
 * after it, as in `not a` or `max(1)`, may start a construct. Nothing here runs anything. */
#ifndef RECBENCH_PROGRAM_EXPLORE_NAME_PLACES_H
#define RECBENCH_PROGRAM_EXPLORE_NAME_PLACES_H

#include "program/explore/elements.h"

/* Start from {0}, and release it with name_places_free. */
struct name_places {
    struct kinds words;         /* each word that has been noted, together with its place */
    struct kinds names;         /* by place: how many different names have stood there */
    struct kinds with_keywords; /* the places that have held a keyword */
};

void name_places_free(struct name_places *places);

/* Notes the places of a sample's words, once the lexicon has the keywords among them. */
void note_name_places(struct name_places *places, const struct tokens *tokens,
                      const struct lexicon *lexicon);

/* Whether several names have stood in the place of this word, and never a keyword. */
bool takes_any_name(const struct name_places *places, const struct tokens *tokens, size_t position);

#endif
