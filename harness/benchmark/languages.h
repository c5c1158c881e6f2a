/* A built-in function in other languages, measured as programs. */
#ifndef RECBENCH_BENCHMARK_LANGUAGES_H
#define RECBENCH_BENCHMARK_LANGUAGES_H

#include "benchmark/catalog.h"
#include "program/program.h"

struct language_case {
    struct program program; /* the build in its name is the language */
    const char *version;
    const struct catalog *catalog;
    const struct built_case *reference; /* the case in C whose value it must print */
    struct limits limits;
};

struct language_cases {
    struct language_case *items;
    size_t count;
};

/* These return a problem, or NULL. */

/* Reads what scripts/make/build-languages.sh wrote. Each line has a function, a strategy, a build,
 * a version and the words of a command, with tabs between them. */
const char *languages_read(const char *path, const struct catalog *catalog,
                           struct language_cases *cases);

/* Adds each one's threshold to the results, and its language to their builds. */
const char *measure_languages(struct language_cases cases, struct limits limits,
                              struct document *results);

#endif
