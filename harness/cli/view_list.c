/* The output of `list`: a row for each strategy of each function, and then the builds. */
#include "cli/views.h"

/* `cases` are those of one strategy, one for each build. */
static void add_strategy_row(struct table *table, struct cases cases) {
    /* The description comes from a build that has the strategy, if any does. */
    const struct built_case *described = cases.items[0];
    struct names lacking_builds = {0};
    const char *why_lacking = NULL;
    for (size_t i = 0; i < cases.count; i++) {
        const struct built_case *item = cases.items[i];
        if (item->unavailable) {
            names_add(&lacking_builds, item->name.build);
            why_lacking = item->unavailable;
        } else {
            described = item;
        }
    }

    add_text_cell(table, described->name.function);
    add_text_cell(table, described->name.strategy);
    add_text_cell(table, described->algorithm ?: "");
    if (why_lacking) {
        const char *lead = described->summary ? permanent_text("%s. ", described->summary) : "";
        table_cell(table, TONE_NOTABLE, "%sNot in %s: %s", lead, names_joined(lacking_builds, ", "),
                   why_lacking);
    } else {
        add_text_cell(table, described->summary ?: "");
    }
    names_free(&lacking_builds);
}

static void print_prebuilt_code(struct cases cases, struct names functions) {
    for (size_t f = 0; f < functions.count; f++) {
        struct cases of_function = cases_where(cases, functions.items[f], NULL, NULL);
        const struct function *function = of_function.items[0]->function;
        if (function->prebuilt)
            print_line(PLAIN_TEXT, "%s links prebuilt code: %s", function->name,
                       function->prebuilt);
    }
}

void view_list(struct cases cases) {
    struct table table = TABLE("function", "strategy", "algorithm", "summary");
    struct names functions = cases_functions(cases);
    for (size_t f = 0; f < functions.count; f++) {
        struct cases of_function = cases_where(cases, functions.items[f], NULL, NULL);
        struct names strategies = cases_strategies(of_function);
        for (size_t s = 0; s < strategies.count; s++)
            add_strategy_row(&table, cases_where(of_function, NULL, strategies.items[s], NULL));
    }
    table_print(&table);
    printf("\nBuilds: %s\n", names_joined(cases_builds(cases), ", "));
    print_prebuilt_code(cases, functions);
}
