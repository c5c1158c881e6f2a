#include "base/names.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SUGGESTED = 63 };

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
    size_t length = 0;
    for (size_t i = 0; i < names.count; i++)
        length += strlen(names.items[i]) + strlen(separator);
    char *joined = resize(NULL, length + 1, 1), *end = stpcpy(joined, "");
    for (size_t i = 0; i < names.count; i++)
        end = stpcpy(stpcpy(end, i ? separator : ""), names.items[i]);
    const char *text = permanent_text("%s", joined);
    free(joined);
    return text;
}

static int folded(char c) {
    return c == '_' ? '-' : tolower((unsigned char)c);
}

static bool starts_with(const char *name, const char *start) {
    for (; *start; name++, start++)
        if (folded(*name) != folded(*start))
            return false;
    return true;
}

const char *names_match(struct names valid, const char *typed) {
    const char *match = NULL;
    for (size_t i = 0; i < valid.count; i++) {
        const char *name = valid.items[i];
        /* An exact spelling wins, since two files may differ only in case. */
        if (strlen(name) == strlen(typed) && starts_with(name, typed) &&
            (!match || strcmp(name, typed) == 0))
            match = name;
    }
    return match;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strlen(a), columns = strlen(b);
    size_t cost[LONGEST_SUGGESTED + 1][LONGEST_SUGGESTED + 1] = {{0}};
    if (rows > LONGEST_SUGGESTED || columns > LONGEST_SUGGESTED)
        return rows + columns;
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j)
                best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                             cost[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1])));
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
                folded(a[i - 2]) == folded(b[j - 1]))
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[rows][columns];
}

const char *names_nearest(struct names valid, const char *typed) {
    const char *nearest = NULL;
    size_t allowed = 1 + strlen(typed) / 5;
    for (size_t i = 0, best = allowed + 1; i < valid.count; i++) {
        const char *name = valid.items[i];
        size_t distance = edit_distance(name, typed);
        if (strlen(typed) >= 3 && (starts_with(name, typed) || starts_with(typed, name)))
            distance = least(distance, allowed);
        if (distance < best) {
            best = distance;
            nearest = name;
        }
    }
    return nearest;
}

struct names names_split(const char *list) {
    struct names words = {0};
    for (list += strspn(list, ", \n"); *list; list += strspn(list, ", \n")) {
        size_t length = strcspn(list, ", \n");
        names_add(&words, permanent_text("%.*s", (int)length, list));
        list += length;
    }
    return words;
}

bool means_all(const char *word) {
    return strcasecmp(word, "all") == 0;
}

bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}
