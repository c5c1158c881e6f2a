/* Copies what the catalogue knows of the chosen cases into the context of a results document. */
#include "benchmark/describe_cases.h"

#include "base/files.h"
#include "base/memory.h"
#include "benchmark/source_files.h"

#include <stdlib.h>

/* A larger source is left out of the document, since the report would have to show it whole. */
enum { LARGEST_SOURCE_BYTES = 1 << 20 };

/* The strategy's source as it was compiled, or NULL if it cannot be read. */
static const char *source_of(const struct built_case *item) {
    char *path = case_file_path(item, "source");
    struct bytes content = file_read(path, LARGEST_SOURCE_BYTES);
    const char *source = content.data ? permanent_text("%s", content.data) : NULL;
    free(content.data);
    free(path);
    return source;
}

/* `cases` are those of one strategy, one for each build. */
static struct strategy_facts describe_strategy(struct cases cases, enum context_detail detail) {
    struct strategy_facts facts = {0};

    /* An unavailable case may lack fields, so the facts come from an available one if possible. */
    const struct built_case *described = cases.items[0];
    for (size_t i = 0; i < cases.count; i++) {
        const struct built_case *item = cases.items[i];
        if (item->unavailable)
            APPEND(facts.unavailable,
                   (struct absence){.build = item->name.build, .reason = item->unavailable});
        else
            described = item;
    }

#define COPY_STRATEGY_FIELD(type, name) facts.name = described->name;
    STORED_STRATEGY_FIELDS(COPY_STRATEGY_FIELD)
    facts.name = described->name.strategy;
    facts.declared_growth = (enum declared_growth)described->declared_growth;
    /* An order counts from 1, and a rank from 0. */
    facts.rank = described->order > 0 ? described->order - 1 : NONE;
    if (detail >= CONTEXT_SOURCES)
        facts.source = source_of(described);
    return facts;
}

/* `cases` are those of one function. */
static struct function_facts describe_function(struct cases cases, enum context_detail detail) {
    const struct function *function = cases.items[0]->function;
    struct function_facts facts = {
        .name = function->name,
        .reference_strategy = function->reference_strategy,
        .prebuilt = function->prebuilt,
        .checked_by = function->has_reference ? CHECKED_BY_REFERENCE : CHECKED_BY_AGREEMENT,
    };
#define COPY_FUNCTION_FIELD(type, name) facts.name = function->name;
    STORED_SPEC_FIELDS(COPY_FUNCTION_FIELD)

    /* A contrast sets some strategies side by side at one n. The report needs both fields to draw
     * it, so one without the other is dropped. */
    if (!facts.contrast || facts.contrast_n == 0) {
        facts.contrast = NULL;
        facts.contrast_n = 0;
    }

    struct names strategies = cases_strategies(cases);
    for (size_t i = 0; i < strategies.count; i++) {
        struct cases of_strategy = cases_where(cases, NULL, strategies.items[i], NULL);
        APPEND(facts.strategies, describe_strategy(of_strategy, detail));
        cases_free(&of_strategy);
    }
    names_free(&strategies);
    return facts;
}

/* Finds out whether the choice left out any function, strategy or build, so that `compare` does not
 * report those as having vanished. `functions` and `builds` are the names in `chosen`. */
static struct narrowing narrowing_of(const struct catalog *catalog, struct cases chosen,
                                     struct names functions, struct names builds) {
    struct names strategies = cases_strategies(chosen);
    struct narrowing narrowed = {.function = functions.count < catalog->functions.count,
                                 .build = catalog->may_lack_builds};
    for (size_t i = 0; i < catalog->cases.count; i++) {
        struct case_name name = catalog->cases.items[i]->name;
        if (names_contain(functions, name.function) && !names_contain(strategies, name.strategy))
            narrowed.strategy = true;
        if (!names_contain(builds, name.build))
            narrowed.build = true;
    }
    names_free(&strategies);
    return narrowed;
}

static void describe_builds(struct context *context, const struct catalog *catalog,
                            struct names chosen_builds) {
    for (size_t i = 0; i < catalog->builds.count; i++) {
        struct build build = catalog->builds.items[i];
        if (!build.compiler)
            names_add(&context->absent_builds, build.name);
        else if (names_contain(chosen_builds, build.name))
            APPEND(context->builds, build);
    }
    context->main_build = default_build(chosen_builds);
}

struct context describe_cases(const struct catalog *catalog, struct cases cases,
                              struct limits limits, enum context_detail detail) {
    struct names builds = cases_builds(cases);
    struct names functions = cases_functions(cases);

    struct context context = describe_machine(limits, detail);
    describe_builds(&context, catalog, builds);
    context.own_code = !has_built_in_functions(catalog);
    context.narrowed = narrowing_of(catalog, cases, functions, builds);
    for (size_t i = 0; i < functions.count; i++) {
        struct cases of_function = cases_where(cases, functions.items[i], NULL, NULL);
        APPEND(context.functions, describe_function(of_function, detail));
        cases_free(&of_function);
    }
    describe_source_files(&context, cases);

    names_free(&builds);
    names_free(&functions);
    return context;
}
