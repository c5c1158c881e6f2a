/* Finds the places where a sample seems to define one name in terms of another. Such a place is a
 * link. This sample has one on its first line, because `accent` also stands where `border` does:
 *
 *     border = ${accent}
 *     accent = red
 *
 * Nothing here knows which of the two names is the one that is defined. */
#ifndef RECBENCH_PROGRAM_EXPLORE_CHANGING_NAME_LINKS_H
#define RECBENCH_PROGRAM_EXPLORE_CHANGING_NAME_LINKS_H

#include "program/explore/changing/definitions.h"
#include "program/explore/changing/drafts.h"

struct name_link {
    const struct sample *sample;
    struct range first, second;   /* the two names, in the order of the text */
    struct definition definition; /* the line or element that has both */
    const char *joiners;          /* the signs that may lie inside a name, as in `main.o` */
    struct construct construct;
};

/* The caller frees `items`. */
struct name_links {
    struct name_link *items;
    size_t count;
};

/* Most links are guesses, so those are left out once the allowance has no room for them. */
struct name_links find_name_links(const struct sample *sample, struct allowance allowance);

/* The spellings from which the shapes of a link are put together. They are permanent. */
struct link_spellings {
    const char *before, *after; /* the sample, on each side of the definition */
    const char *first, *second; /* the two names */
    const char *separator;      /* what goes between two copies of the definition */
};

struct link_spellings spellings_of_link(const struct name_link *link);

/* Spells the link's definition, with these spellings wherever it has its two names. */
const char *spell_definition(const struct name_link *link, const char *first, const char *second);

#endif
