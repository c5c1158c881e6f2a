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
    for (const char *line = problem; *(line += strspn(line, "\r\n")); line += strcspn(line, "\r\n"))
        note("%.*s", (int)strcspn(line, "\r\n"), line);
}

void fail_on(const char *problem) {
    if (!problem)
        return;
    note_problem(problem);
    exit(EXIT_TROUBLE);
}

const char *names_require(struct names valid, const char *typed, const char *kind) {
    const char *name = names_match(valid, typed);
    if (name)
        return name;
    const char *nearest = names_nearest(valid, typed);
    fail("unknown %s '%.80s'%s. Choose from: %s", kind, typed,
         nearest ? permanent_text(" (did you mean '%s'?)", nearest) : "",
         names_joined(valid, ", "));
}

struct names names_require_list(struct names valid, const char *typed, const char *kind) {
    struct names chosen = {0};
    struct names words = names_split(typed);
    for (size_t w = 0; w < words.count; w++)
        if (names_match(valid, words.items[w]) || !means_all(words.items[w]))
            names_add(&chosen, names_require(valid, words.items[w], kind));
        else
            for (size_t i = 0; i < valid.count; i++)
                names_add(&chosen, valid.items[i]);
    names_free(&words);
    if (!chosen.count)
        fail("no %s was named. Choose from: %s", kind, names_joined(valid, ", "));
    return chosen;
}
