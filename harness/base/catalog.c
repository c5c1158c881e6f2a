#include "base/catalog.h"

#include "base/fail.h"
#include "base/manifest.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const unsigned long default_sizes[] = {10, 100, 1000, 10000};

void cases_add(struct cases *cases, const struct implementation *item) {
    cases->items = resize(cases->items, cases->count + 1, sizeof(const struct implementation *));
    cases->items[cases->count++] = item;
}

void cases_free(struct cases *cases) {
    free(cases->items);
    *cases = (struct cases){0};
}

static bool matches(const char *name, const char *wanted) {
    return !wanted || strcmp(name, wanted) == 0;
}

static bool case_matches(const struct implementation *item, const char *function,
                         const char *strategy, const char *build) {
    return matches(item->function, function) && matches(item->strategy, strategy) &&
           matches(item->build, build);
}

struct cases cases_where(struct cases cases, const char *function, const char *strategy,
                         const char *build) {
    struct cases found = {0};
    for (size_t i = 0; i < cases.count; i++)
        if (case_matches(cases.items[i], function, strategy, build))
            cases_add(&found, cases.items[i]);
    return found;
}

struct cases cases_available(struct cases cases) {
    struct cases found = {0};
    for (size_t i = 0; i < cases.count; i++)
        if (!cases.items[i]->unavailable)
            cases_add(&found, cases.items[i]);
    return found;
}

static struct names names_at(struct cases cases, size_t field_offset) {
    struct names names = {0};
    for (size_t i = 0; i < cases.count; i++)
        names_add(&names, *(const char *const *)((const char *)cases.items[i] + field_offset));
    return names;
}

struct names cases_functions(struct cases cases) {
    return names_at(cases, offsetof(struct implementation, function));
}

struct names cases_strategies(struct cases cases) {
    return names_at(cases, offsetof(struct implementation, strategy));
}

struct names cases_builds(struct cases cases) {
    return names_at(cases, offsetof(struct implementation, build));
}

const char *default_build(struct names builds) {
    return names_contain(builds, "gcc-O2") ? "gcc-O2" : builds.items[0];
}

const struct function_spec *catalog_function(const char *name) {
    const struct function_spec *function = impl_state.functions;
    while (function && strcmp(function->name, name) != 0)
        function = function->next;
    if (!function)
        fail("%s/spec.c has no FUNCTION(...)", name);
    return function;
}

const struct implementation *catalog_by_id(int id) {
    const struct implementation *item = impl_state.implementations;
    while (item->id != id)
        item = item->next;
    return item;
}

const struct implementation *catalog_find(const char *function, const char *strategy,
                                          const char *build, bool traced) {
    const struct implementation *item = impl_state.implementations;
    while (item && !(item->traced == traced && case_matches(item, function, strategy, build)))
        item = item->next;
    return item;
}

const char *catalog_source(const struct implementation *item) {
    char *wanted = formatted("%s/%s", item->function, item->strategy);
    const char *found = NULL;
    for (const char *name = manifest_sources; *name && !found;) {
        const char *text = name + strlen(name) + 1;
        if (strcmp(name, wanted) == 0)
            found = text;
        name = text + strlen(text) + 1;
    }
    free(wanted);
    return found;
}

unsigned long largest_size(const struct function_spec *function) {
    size_t count = 1;
    while (count < MAX_SIZES && function->sizes[count])
        count++;
    return function->sizes[count - 1];
}

unsigned long case_reach(const struct implementation *item) {
    if (!item->exponential)
        return ULONG_MAX;
    unsigned long largest = largest_size(catalog_function(item->function));
    return largest < EXPONENTIAL_REACH ? largest : EXPONENTIAL_REACH;
}

bool result_fits(const struct function_spec *function, unsigned long n, size_t memory_bytes) {
    double bytes = function->result_bits ? function->result_bits((double)n) / CHAR_BIT : 0;
    return bytes <= (double)memory_bytes && bytes / sizeof(mp_limb_t) < INT_MAX;
}

static void settle_sizes(struct function_spec *function) {
    if (!function->sizes[0] && !function->sizes[1])
        memcpy(function->sizes, default_sizes, sizeof default_sizes);
    size_t count = 0;
    for (size_t i = 0; i < MAX_SIZES; i++) {
        if (!function->sizes[i])
            continue;
        if (i != count++ || (i && function->sizes[i] <= function->sizes[i - 1]))
            fail("%s/spec.c: .sizes must be positive and ascending", function->name);
    }
    if (!function->typical_n)
        function->typical_n = function->sizes[count / 2];
    if (function->range < largest_size(function))
        function->range = largest_size(function);
    for (size_t i = 0; i < count; i++)
        if (function->sizes[i] == function->typical_n)
            return;
    fail("%s/spec.c: .typical_n must be one of .sizes", function->name);
}

static const char *settled_strategy(struct names strategies, const char *named, const char *usual,
                                    const char *function) {
    if (named && !names_contain(strategies, named))
        note("%s/spec.c names the strategy '%s', which does not exist", function, named);
    else if (named)
        return named;
    return names_contain(strategies, usual) ? usual : strategies.items[0];
}

static void settle(struct function_spec *function, struct cases all) {
    struct cases own = cases_where(all, function->name, NULL, NULL);
    struct names strategies = cases_strategies(own);
    if (!strategies.count)
        fail("%s has a spec.c but no strategy", function->name);
    settle_sizes(function);
    function->baseline = settled_strategy(strategies, function->baseline, "loop", function->name);
    function->eval_default =
        settled_strategy(strategies, function->eval_default, "trampoline", function->name);
    names_free(&strategies);
    cases_free(&own);
}

static int by_reading_order(const char *a, const char *b) {
    int order = impl_reading_rank(a) - impl_reading_rank(b);
    return order ? order : strcmp(a, b);
}

static int build_position(const char *name) {
    int position = 0;
    while (strcmp(manifest_builds[position].name, name) != 0)
        position++;
    return position;
}

static int by_function_build_strategy(const void *left, const void *right) {
    const struct implementation *a = *(const struct implementation *const *)left;
    const struct implementation *b = *(const struct implementation *const *)right;
    int order = by_reading_order(a->function, b->function);
    if (!order)
        order = build_position(a->build) - build_position(b->build);
    return order ? order : by_reading_order(a->strategy, b->strategy);
}

struct cases catalog_cases(void) {
    static struct cases all;
    if (all.count)
        return all;
    for (const struct implementation *item = impl_state.implementations; item; item = item->next) {
        if (!item->run && !item->unavailable)
            fail("%s/%s.c: IMPLEMENTATION needs .run", item->function, item->strategy);
        if (!item->traced)
            cases_add(&all, item);
    }
    if (!all.count)
        fail("this program was built without any strategy");
    qsort(all.items, all.count, sizeof(const struct implementation *), by_function_build_strategy);
    for (struct function_spec *function = impl_state.functions; function; function = function->next)
        settle(function, all);
    return all;
}
