/* Finds the thresholds of built-in functions that are written in other languages. Each of those is
 * measured as a program, and must print the same value as the function in C. */
#ifndef RECBENCH_BENCHMARK_LANGUAGES_H
#define RECBENCH_BENCHMARK_LANGUAGES_H

#include "benchmark/catalog.h"
#include "program/program.h"

struct language_case {
    struct program program; /* the build in its name is the language */
    const char *version;    /* of the language's compiler or interpreter */
    const struct catalog *catalog;
    const struct built_case *reference; /* the case in C whose value it must print */
    struct limits limits;               /* for running that case */
};

struct language_cases {
    struct language_case *items;
    size_t count;
};

/* Both functions return a problem, or NULL. */

/* Appends the cases in a list that scripts/make/build-languages.sh wrote. Each line has a function,
 * a strategy, a build, a version and the words of a command, with tabs between them. The cases'
 * texts and commands are never freed. */
const char *languages_read(const char *path, const struct catalog *catalog,
                           struct language_cases *cases);

/* Adds each case's threshold to the results, and its language to their builds. */
const char *measure_languages(struct language_cases cases, struct limits limits,
                              struct document *results);

#endif
