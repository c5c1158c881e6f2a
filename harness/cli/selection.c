#include "cli/selection.h"

#include "base/memory.h"
#include "benchmark/case_subject.h"
#include "benchmark/user_functions.h"
#include "cli/parse.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* "GCC_o2" is gcc-O2. */
static const char *as_build_name(const char *typed) {
    char *name = permanent_copy(typed, strlen(typed) + 1);
    for (char *c = name; *c; c++) {
        if (!isalnum((unsigned char)*c) && (c == name || !strchr("-_+.", *c)))
            fail("unknown build '%.80s'. Name one such as gcc-O2, gcc-Os or clang-19-O3", typed);
        *c = (char)(*c == '_' ? '-' : tolower((unsigned char)*c));
        if (*c == 'o' && c > name && c[-1] == '-')
            *c = 'O';
    }
    if (!strstr(name, "-O") && !getenv(permanent_text("FLAGS_%s", name)))
        fail("the build '%.80s' has no level. Write it with the letter O, as in gcc-O0 or "
             "clang-19-O3",
             typed);
    return name;
}

static struct catalog compile_user_functions(const struct options *options,
                                             const char *typed_functions,
                                             const char *default_build_name) {
    const char *folder = options->texts[OPTION_IMPLS], *typed_builds = options->texts[OPTION_BUILD];
    struct names all = {0}, usual = {0}, builds = {0};
    fail_on(user_folder_contents(folder, &all, &usual));
    struct names functions =
        typed_functions ? names_require_list(all, typed_functions, "function") : all;
    struct names words = names_split(typed_builds ?: default_build_name ?: "all");
    for (size_t w = 0; w < words.count; w++)
        for (size_t i = 0; i < usual.count; i++)
            names_add(&builds,
                      means_all(words.items[w]) ? usual.items[i] : as_build_name(words.items[w]));
    if (!builds.count)
        fail("no build was named. Name one such as gcc-O2, gcc-Os or clang-19-O3");
    struct catalog catalog = user_catalog(folder, builds, functions);
    /* Where the default build's compiler is absent, the first that is present takes its place. */
    if (!catalog.problem && !catalog.cases.count && !typed_builds && default_build_name)
        catalog = user_catalog(folder, usual, functions);
    catalog.functions = all;
    catalog.has_more_builds = typed_builds || default_build_name;
    return catalog;
}

static struct catalog catalog_for(const struct options *options, const char *typed_functions,
                                  const char *default_build_name) {
    struct catalog catalog =
        has_option(options, OPTION_IMPLS)
            ? compile_user_functions(options, typed_functions, default_build_name)
            : catalog_built_in();
    fail_on(catalog.problem);
    struct names wanted = {0};
    for (size_t i = 0; i < catalog.builds.count; i++)
        names_add(&wanted, catalog.builds.items[i].name);
    if (!catalog.cases.count)
        fail("the compiler is not installed for %s", names_joined(wanted, ", "));
    names_free(&wanted);
    return catalog;
}

static struct names chosen_builds(const struct catalog *catalog, const char *typed) {
    struct names known = {0}, present = cases_builds(catalog->cases), words = names_split(typed);
    for (size_t i = 0; i < catalog->builds.count; i++)
        names_add(&known, catalog->builds.items[i].name);
    /* `all` means those that are present. One that is named must be. */
    for (size_t i = 0; i < words.count; i++) {
        const char *name = names_match(known, words.items[i]);
        if (name && !names_contain(present, name))
            fail("%s was left out, since its compiler is not installed. Choose from: %s", name,
                 names_joined(present, ", "));
    }
    return names_require_list(present, typed, "build");
}

static struct cases narrowed(const struct catalog *catalog, struct names functions,
                             const char *typed_strategies, const char *typed_builds) {
    struct cases own = {0}, chosen = {0};
    for (size_t i = 0; i < catalog->cases.count; i++)
        if (names_contain(functions, catalog->cases.items[i]->name.function))
            APPEND(own, catalog->cases.items[i]);
    struct names strategies =
        names_require_list(cases_strategies(own), typed_strategies ?: "all", "strategy");
    struct names builds = chosen_builds(catalog, typed_builds ?: "all");
    for (size_t i = 0; i < own.count; i++)
        if ((!typed_strategies || names_contain(strategies, own.items[i]->name.strategy)) &&
            (!typed_builds || names_contain(builds, own.items[i]->name.build)))
            APPEND(chosen, own.items[i]);
    cases_free(&own);
    return chosen;
}

struct selection select_many(const struct options *options) {
    const char *typed = options->texts[OPTION_FUNCTION];
    struct selection selection = {.catalog = catalog_for(options, typed, NULL)};
    struct names functions = cases_functions(selection.catalog.cases);
    if (typed)
        functions = names_require_list(functions, typed, "function");
    selection.cases = narrowed(&selection.catalog, functions, options->texts[OPTION_STRATEGY],
                               options->texts[OPTION_BUILD]);
    return selection;
}

static struct selection select_with_defaults(const struct options *options, bool takes_one,
                                             const char *strategy, const char *build) {
    const char *typed = options->operands.items[1];
    struct selection selection = {.catalog = catalog_for(options, typed, build)};
    if (!has_option(options, OPTION_IMPLS) && !names_nearest(selection.catalog.functions, typed) &&
        !names_match(selection.catalog.functions, typed))
        note("a function of your own needs --impls DIR, and a program goes after --");
    const char *function =
        names_require(cases_functions(selection.catalog.cases), typed, "function");
    struct cases own = cases_where(selection.catalog.cases, function, NULL, NULL);
    if (takes_one && !strategy)
        strategy = own.items[0]->function->eval_default;
    if (takes_one && !names_contain(cases_strategies(own), strategy))
        strategy = own.items[0]->name.strategy;
    if (!names_contain(cases_builds(own), build))
        build = default_build(cases_builds(own));
    selection.cases = narrowed(&selection.catalog, (struct names){&function, 1},
                               options->texts[OPTION_STRATEGY] ?: strategy,
                               options->texts[OPTION_BUILD] ?: build);
    return selection;
}

struct selection select_of_function(const struct options *options) {
    return select_with_defaults(options, false, NULL, USUAL_BUILD);
}

struct selection select_one(const struct options *options, const char *strategy,
                            const char *build) {
    struct selection selection = select_with_defaults(options, true, strategy, build);
    if (selection.cases.count != 1)
        fail("%s runs one case: name one strategy and one build", options->operands.items[0]);
    selection.cases = runnable_cases(&selection, false);
    return selection;
}

static const char *why_unavailable(const struct catalog *catalog, const struct built_case *item) {
    struct case_name name = item->name;
    struct names others = cases_builds(
        cases_available(cases_where(catalog->cases, name.function, name.strategy, NULL)));
    return permanent_text("%s %s is not in %s: %s%s%s", name.function, name.strategy, name.build,
                          item->unavailable, others.count ? ". Try -b " : "",
                          others.count ? others.items[0] : "");
}

struct cases runnable_cases(const struct selection *selection, bool were_named) {
    struct cases cases = selection->cases, runnable = cases_available(cases);
    if (!runnable.count)
        fail("%s", why_unavailable(&selection->catalog, cases.items[0]));
    for (size_t i = 0; were_named && i < cases.count; i++)
        if (cases.items[i]->unavailable)
            note("%s", why_unavailable(&selection->catalog, cases.items[i]));
    return runnable;
}

void require_n_fits(const struct options *options, const struct selection *selection,
                    unsigned long n) {
    if (selection->kind != SUBJECT_CASE) {
        if (n > shape_largest_n(options->program.input, LARGEST_INPUT_BYTES))
            fail("n is too large: the input for %s would exceed the limit of %s", count_text(n),
                 size_text(LARGEST_INPUT_BYTES));
        return;
    }
    const struct built_case *item = selection->cases.items[0];
    double bytes = case_result_bytes(item, n);
    if (!result_fits(bytes, options->limits.memory_bytes))
        fail("n is too large: %s(%s) would take %s, more than %s", item->name.function,
             count_text(n), size_text(bytes),
             result_fits(bytes, SIZE_MAX)
                 ? permanent_text("--memory (%s)", size_text((double)options->limits.memory_bytes))
                 : "--memory or GMP can hold");
}

struct sizes select_sizes(const struct options *options, const struct selection *selection) {
    struct sizes sizes = {0};
    unsigned long largest = 0;
    for (size_t i = selection->kind == SUBJECT_CASE ? 2 : 1; i < options->operands.count; i++) {
        unsigned long n;
        const char *problem = parse_count(options->operands.items[i], &n);
        if (!problem && selection->kind != SUBJECT_CASE && n == 0)
            problem = "is too small: a program's n starts at 1";
        if (problem)
            fail("n '%.80s' %s", options->operands.items[i], problem);
        size_t first = 0;
        while (first < sizes.count && sizes.items[first] != n)
            first++;
        if (first == sizes.count)
            APPEND(sizes, n);
        largest = n > largest ? n : largest;
    }
    require_n_fits(options, selection, largest);
    return sizes;
}

bool is_left_out_as_exponential(const struct options *options, const struct built_case *item,
                                unsigned long n) {
    bool is_left_out = item->exponential && !has_option(options, OPTION_STRATEGY) &&
                       n > 2 * largest_feasible_n(item);
    if (is_left_out)
        note("left out %s %s at n = %s: it is exponential. Name it with -s to run it anyway",
             item->name.strategy, item->name.build, count_text(n));
    return is_left_out;
}
