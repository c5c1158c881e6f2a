/* Lists of names, and the matching of what a user typed against them. A list borrows its strings.
 * Matching ignores letter case, and takes _ for -. */
#ifndef RECBENCH_BASE_NAMES_H
#define RECBENCH_BASE_NAMES_H

#include <stdbool.h>
#include <stddef.h>

struct names {
    const char **items;
    size_t count;
};

/* Adds the name at the end, unless the list has it already. */
void names_add(struct names *names, const char *name);
bool names_contain(struct names names, const char *name);

/* Frees the list but not its strings, and leaves it empty. */
void names_free(struct names *names);

/* Returns a permanent text. */
const char *names_joined(struct names names, const char *separator);

/* Returns each different word of a text that has commas, spaces or newlines between its words. The
 * words are permanent, and the caller frees the list. */
struct names names_split(const char *list);

/* Whether the word is "all", in any letter case. */
bool means_all(const char *word);

/* Returns the valid name that `typed` spells, or NULL. */
const char *names_match(struct names valid, const char *typed);

/* Returns the valid name that a mistyped one probably meant, or NULL if none is close. */
const char *names_nearest(struct names valid, const char *typed);

/* Whether two texts are equal. Either may be NULL, which equals only NULL. */
bool same_text(const char *a, const char *b);

#endif
