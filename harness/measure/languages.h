/* A function of the textbook in other languages, measured as programs. */
#ifndef RECBENCH_LANGUAGES_H
#define RECBENCH_LANGUAGES_H

#include "subject/catalog.h"
#include "subject/program.h"

struct language_case {
    struct case_name name; /* its build is the language */
    const char *version;
    struct names command;
    const struct built_case *reference; /* the case in C whose value it must print */
};

struct language_cases {
    struct language_case *items;
    size_t count;
};

/* Reads what scripts/make/build-languages.sh wrote, or fails. Each line has a function, a strategy,
 * a build, a version and the words of a command, with tabs between them. */
struct language_cases languages_read(const char *path, const struct catalog *catalog);

/* Adds each one's threshold to the results, and its language to their builds. */
void measure_languages(struct language_cases cases, const struct catalog *catalog,
                       struct limits limits, struct document *results);

#endif
