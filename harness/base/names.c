/* Keeps lists of names, and finds the name that a user typed or meant to type. */
#include "base/names.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* ---- Lists */

void names_add(struct names *names, const char *name) {
    if (!names_contain(*names, name))
        APPEND(*names, name);
}

bool names_contain(struct names names, const char *name) {
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i], name) == 0)
            return true;
    return false;
}

void names_free(struct names *names) {
    free(names->items);
    *names = (struct names){0};
}

const char *names_joined(struct names names, const char *separator) {
    size_t most_bytes = 1; /* for the NUL */
    for (size_t i = 0; i < names.count; i++)
        most_bytes += strlen(names.items[i]) + strlen(separator);

    char *joined = resize(NULL, most_bytes, sizeof(char));
    char *end = joined;
    *end = '\0';
    for (size_t i = 0; i < names.count; i++) {
        if (i > 0)
            end = stpcpy(end, separator);
        end = stpcpy(end, names.items[i]);
    }
    return moved_to_permanent(joined, strlen(joined) + 1);
}

struct names names_split(const char *list) {
    static const char separators[] = ", \n";
    struct names words = {0};
    const char *word = list + strspn(list, separators);
    while (*word != '\0') {
        size_t length = strcspn(word, separators);
        names_add(&words, permanent_text("%.*s", (int)length, word));
        word += length;
        word += strspn(word, separators);
    }
    return words;
}

bool same_text(const char *a, const char *b) {
    if (!a || !b)
        return a == b;
    return strcmp(a, b) == 0;
}

/* ---- Matching what was typed */

bool means_all(const char *word) {
    return strcasecmp(word, "all") == 0;
}

static int normalised(char character) {
    return character == '_' ? '-' : tolower((unsigned char)character);
}

static bool characters_match(char a, char b) {
    return normalised(a) == normalised(b);
}

/* If `name` is the shorter text, its NUL fails to match, so the loop never reads past it. */
static bool starts_with(const char *name, const char *start) {
    for (size_t i = 0; start[i] != '\0'; i++)
        if (!characters_match(name[i], start[i]))
            return false;
    return true;
}

const char *names_match(struct names valid, const char *typed) {
    const char *first_match = NULL;
    for (size_t i = 0; i < valid.count; i++) {
        const char *name = valid.items[i];
        /* An exact spelling wins, since two files may differ only in case. */
        if (strcmp(name, typed) == 0)
            return name;
        if (!first_match && strlen(name) == strlen(typed) && starts_with(name, typed))
            first_match = name;
    }
    return first_match;
}

/* ---- Suggesting a name */

enum {
    /* The table of edit distances has a fixed size, so longer names are not compared. */
    LONGEST_COMPARED_NAME = 63,
    /* A suggestion may be one edit away, and one more for each this many characters typed. */
    CHARACTERS_PER_EXTRA_EDIT = 5,
    /* A shorter start of a name would fit too many names to be a hint. */
    SHORTEST_ABBREVIATION = 3,
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Whether the first i characters of `a` and the first j of `b` end with the same two characters, in
 * opposite orders. */
static bool end_with_a_swap(const char *a, size_t i, const char *b, size_t j) {
    if (i < 2 || j < 2)
        return false;
    return characters_match(a[i - 1], b[j - 2]) && characters_match(a[i - 2], b[j - 1]);
}

/* Returns the fewest edits that turn one text into the other. An edit inserts, deletes or replaces
 * a character, or swaps two neighbours. */
static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    if (a_length > LONGEST_COMPARED_NAME || b_length > LONGEST_COMPARED_NAME)
        return a_length + b_length;

    /* edits[i][j] is the distance between the first i characters of `a` and the first j of `b`. */
    size_t edits[LONGEST_COMPARED_NAME + 1][LONGEST_COMPARED_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++)
        edits[i][0] = i;
    for (size_t j = 0; j <= b_length; j++)
        edits[0][j] = j;

    for (size_t i = 1; i <= a_length; i++) {
        for (size_t j = 1; j <= b_length; j++) {
            size_t by_deleting = edits[i - 1][j] + 1;
            size_t by_inserting = edits[i][j - 1] + 1;
            size_t by_replacing = edits[i - 1][j - 1];
            if (!characters_match(a[i - 1], b[j - 1]))
                by_replacing++;
            size_t fewest = smaller(smaller(by_deleting, by_inserting), by_replacing);
            if (end_with_a_swap(a, i, b, j))
                fewest = smaller(fewest, edits[i - 2][j - 2] + 1);
            edits[i][j] = fewest;
        }
    }
    return edits[a_length][b_length];
}

static bool one_starts_the_other(const char *name, const char *typed) {
    if (strlen(typed) < SHORTEST_ABBREVIATION)
        return false;
    return starts_with(name, typed) || starts_with(typed, name);
}

const char *names_nearest(struct names valid, const char *typed) {
    size_t most_edits = 1 + strlen(typed) / CHARACTERS_PER_EXTRA_EDIT;
    const char *nearest = NULL;
    size_t nearest_distance = most_edits + 1;
    for (size_t i = 0; i < valid.count; i++) {
        const char *name = valid.items[i];
        size_t distance = edit_distance(name, typed);
        /* A name that was cut short or added to is always close enough to suggest. */
        if (one_starts_the_other(name, typed))
            distance = smaller(distance, most_edits);
        if (distance < nearest_distance) {
            nearest_distance = distance;
            nearest = name;
        }
    }
    return nearest;
}
