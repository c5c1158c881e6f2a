/* Ordered sets of names, and matching what was typed against them: in any letter case, and with
 * _ for -. The sets borrow their strings. */
#ifndef RECBENCH_BASE_NAMES_H
#define RECBENCH_BASE_NAMES_H

#include <stdbool.h>
#include <stddef.h>

struct names {
    const char **items;
    size_t count;
};

/* Adds the name, unless it is there. */
void names_add(struct names *names, const char *name);
bool names_contain(struct names names, const char *name);
void names_free(struct names *names);

const char *names_joined(struct names names, const char *separator);

/* The words of a list that has commas or spaces between them. */
struct names names_split(const char *list);
bool means_all(const char *word);

/* The name that `typed` spells, or NULL. */
const char *names_match(struct names valid, const char *typed);

/* The name that `typed` probably meant, or NULL. */
const char *names_nearest(struct names valid, const char *typed);

/* Like strcmp() == 0, but either may be NULL. */
bool same_text(const char *a, const char *b);

#endif
