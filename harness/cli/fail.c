/* The ways in which a command gives up, and the checks of typed names that may lead to it. */
#include "cli/fail.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void fail(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *line = formatted_list(format, values);
    va_end(values);
    note("%s", line);
    free(line);
    exit(EXIT_TROUBLE);
}

void note_problem(const char *problem) {
    char *lines = formatted("%s", problem);
    char *rest;
    for (char *line = strtok_r(lines, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest))
        note("%s", line);
    free(lines);
}

void fail_on(const char *problem) {
    if (!problem)
        return;
    note_problem(problem);
    exit(EXIT_TROUBLE);
}

size_t names_require_position(struct names valid, const char *typed, const char *kind) {
    const char *name = names_match(valid, typed);
    for (size_t i = 0; i < valid.count; i++)
        if (same_text(valid.items[i], name))
            return i;

    const char *nearest = names_nearest(valid, typed);
    const char *hint = nearest ? permanent_text(" (did you mean '%s'?)", nearest) : "";
    fail("unknown %s '%.80s'%s. Choose from: %s", kind, typed, hint, names_joined(valid, ", "));
}

const char *names_require(struct names valid, const char *typed, const char *kind) {
    return valid.items[names_require_position(valid, typed, kind)];
}

struct names names_require_list(struct names valid, const char *typed, const char *kind) {
    struct names chosen = {0};
    struct names words = names_split(typed);
    for (size_t w = 0; w < words.count; w++) {
        const char *word = words.items[w];
        /* A user's function or strategy may itself be called "all", and then that one is meant. */
        if (means_all(word) && !names_match(valid, word)) {
            for (size_t i = 0; i < valid.count; i++)
                names_add(&chosen, valid.items[i]);
        } else {
            names_add(&chosen, names_require(valid, word, kind));
        }
    }
    names_free(&words);
    if (chosen.count == 0)
        fail("no %s was named. Choose from: %s", kind, names_joined(valid, ", "));
    return chosen;
}
