/* Looks things up in a catalogue. catalog_files.c reads one. */
#include "benchmark/catalog.h"

#include "base/memory.h"
#include "depth/subject.h"

#include <stdlib.h>
#include <string.h>

static bool matches(const char *name, const char *wanted) {
    return !wanted || strcmp(name, wanted) == 0;
}

struct cases cases_where(struct cases cases, const char *function, const char *strategy,
                         const char *build) {
    struct cases found = {0};
    for (size_t i = 0; i < cases.count; i++) {
        struct case_name name = cases.items[i]->name;
        if (matches(name.function, function) && matches(name.strategy, strategy) &&
            matches(name.build, build))
            APPEND(found, cases.items[i]);
    }
    return found;
}

const struct built_case *cases_find(struct cases cases, struct case_name name) {
    for (size_t i = 0; i < cases.count; i++)
        if (case_order(cases.items[i]->name, name) == 0)
            return cases.items[i];
    return NULL;
}

struct cases cases_available(struct cases cases) {
    struct cases found = {0};
    for (size_t i = 0; i < cases.count; i++)
        if (!cases.items[i]->unavailable)
            APPEND(found, cases.items[i]);
    return found;
}

void cases_free(struct cases *cases) {
    free(cases->items);
    *cases = (struct cases){0};
}

/* Like names_add, but quicker. The cases of a function share one copy of its name, and so do those
 * of a build, so a name that is already in the list can be found by its address. */
static void add_shared_name(struct names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (names->items[i] == name)
            return;
    names_add(names, name);
}

struct names cases_functions(struct cases cases) {
    struct names functions = {0};
    for (size_t i = 0; i < cases.count; i++)
        add_shared_name(&functions, cases.items[i]->name.function);
    return functions;
}

struct names cases_strategies(struct cases cases) {
    struct names strategies = {0};
    for (size_t i = 0; i < cases.count; i++)
        names_add(&strategies, cases.items[i]->name.strategy);
    return strategies;
}

struct names cases_builds(struct cases cases) {
    struct names builds = {0};
    for (size_t i = 0; i < cases.count; i++)
        add_shared_name(&builds, cases.items[i]->name.build);
    return builds;
}

bool is_o2(const char *build) {
    const char *last_dash = strrchr(build, '-');
    return last_dash && strcmp(last_dash, "-O2") == 0;
}

const char *default_build(struct names builds) {
    if (names_contain(builds, USUAL_BUILD))
        return USUAL_BUILD;
    for (size_t i = 0; i < builds.count; i++)
        if (is_o2(builds.items[i]))
            return builds.items[i];
    return builds.items[0];
}

/* The built-in functions are recognised by the one that the report's tutorial steps through. */
bool has_built_in_functions(const struct catalog *catalog) {
    for (size_t i = 0; i < catalog->cases.count; i++)
        if (catalog->cases.items[i]->function->lesson_n)
            return true;
    return false;
}

unsigned long largest_size(const struct function *function) {
    return function->sizes.items[function->sizes.count - 1];
}

unsigned long largest_feasible_n(const struct built_case *item) {
    if (!item->exponential)
        return NONE;
    unsigned long largest = largest_size(item->function);
    return largest < EXPONENTIAL_MAX_N ? largest : EXPONENTIAL_MAX_N;
}

char *shared_worker_path(const struct built_case *item) {
    return formatted("%s/%s/@all.worker", item->build_folder, item->name.function);
}

char *case_file_path(const struct built_case *item, const char *suffix) {
    return formatted("%s/%s/%s.%s", item->build_folder, item->name.function, item->name.strategy,
                     suffix);
}

char *page_touching_worker_path(const struct built_case *item) {
    return formatted("%s/@probed/%s/%s.worker", item->build_folder, item->name.function,
                     item->name.strategy);
}
