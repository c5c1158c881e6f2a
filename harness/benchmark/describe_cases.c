#include "benchmark/describe_cases.h"

#include "base/files.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SOURCE_BYTES = 1 << 20 };

static const char *source_of(const struct built_case *item) {
    char *path = case_file_path(item, "source");
    struct bytes content = file_read(path, LARGEST_SOURCE_BYTES);
    const char *source = content.data ? permanent_text("%s", content.data) : NULL;
    free(content.data);
    free(path);
    return source;
}

/* `builds` are that strategy's cases. */
static struct strategy_facts describe_strategy(struct cases builds, enum context_detail detail) {
    struct strategy_facts facts = {0};
    const struct built_case *item = builds.items[0];
    for (size_t i = 0; i < builds.count; i++)
        if (builds.items[i]->unavailable)
            APPEND(facts.unavailable,
                   (struct absence){builds.items[i]->name.build, builds.items[i]->unavailable});
        else
            item = builds.items[i];
    facts.name = item->name.strategy;
    facts.rank = item->order ? item->order - 1 : NONE;
    facts.summary = item->summary;
    facts.algorithm = item->algorithm;
    facts.declared_growth = (enum declared_growth)item->declared_growth;
    facts.same_frames_as = item->same_frames_as;
    facts.source = detail >= CONTEXT_SOURCES ? source_of(item) : NULL;
    return facts;
}

/* `cases` are that function's. */
static struct function_facts describe_function(struct cases cases, enum context_detail detail) {
    const struct function *function = cases.items[0]->function;
    struct function_facts facts = {
        .name = function->name,
        .reference_strategy = function->reference_strategy,
        .prebuilt = function->prebuilt,
        .checked_by = function->has_reference ? CHECKED_BY_REFERENCE : CHECKED_BY_AGREEMENT,
    };
#define COPY_FIELD(type, name) facts.name = function->name;
    STORED_SPEC_FIELDS(COPY_FIELD)

    /* The report can draw a contrast only from both its strategies and its n. */
    if (!facts.contrast || !facts.contrast_n) {
        facts.contrast = NULL;
        facts.contrast_n = 0;
    }

    struct names names = cases_strategies(cases);
    for (size_t i = 0; i < names.count; i++) {
        struct cases builds = cases_where(cases, NULL, names.items[i], NULL);
        APPEND(facts.strategies, describe_strategy(builds, detail));
        cases_free(&builds);
    }
    names_free(&names);
    return facts;
}

/* So that `compare` does not take what was left out for something that has vanished. */
static struct narrowing narrowing_of(const struct catalog *catalog, struct cases cases,
                                     struct names functions, struct names builds) {
    struct names strategies = cases_strategies(cases);
    struct narrowing narrowed = {.function = functions.count < catalog->functions.count,
                                 .build = catalog->has_more_builds};
    for (size_t i = 0; i < catalog->cases.count; i++) {
        struct case_name name = catalog->cases.items[i]->name;
        narrowed.strategy |=
            names_contain(functions, name.function) && !names_contain(strategies, name.strategy);
        narrowed.build |= !names_contain(builds, name.build);
    }
    names_free(&strategies);
    return narrowed;
}

struct context describe_cases(const struct catalog *catalog, struct cases cases,
                              struct limits limits, enum context_detail detail) {
    struct context context = describe_machine(limits, detail);
    struct names builds = cases_builds(cases), functions = cases_functions(cases);
    for (size_t i = 0; i < catalog->builds.count; i++) {
        struct build build = catalog->builds.items[i];
        if (!build.compiler)
            names_add(&context.absent_builds, build.name);
        else if (names_contain(builds, build.name))
            APPEND(context.builds, build);
    }
    context.main_build = default_build(builds);
    context.own_code = !has_built_in_functions(catalog);
    context.narrowed = narrowing_of(catalog, cases, functions, builds);
    for (size_t i = 0; i < functions.count; i++) {
        struct cases own = cases_where(cases, functions.items[i], NULL, NULL);
        APPEND(context.functions, describe_function(own, detail));
        cases_free(&own);
    }
    names_free(&builds);
    names_free(&functions);
    return context;
}
