/* Chooses the cases and the values of n that a command line asks for. */
#include "cli/selection.h"

#include "base/memory.h"
#include "benchmark/case_subject.h"
#include "cli/open_catalog.h"
#include "cli/parse.h"

/* ---- Choosing cases */

/* `all` means the builds whose compiler is installed. A build that is named must be one of them. */
static struct names chosen_builds(const struct catalog *catalog, const char *typed) {
    struct names known = {0};
    for (size_t i = 0; i < catalog->builds.count; i++)
        names_add(&known, catalog->builds.items[i].name);
    struct names installed = cases_builds(catalog->cases);

    struct names words = names_split(typed);
    for (size_t i = 0; i < words.count; i++) {
        const char *name = names_match(known, words.items[i]);
        if (name && !names_contain(installed, name))
            fail("%s was left out, since its compiler is not installed. Choose from: %s", name,
                 names_joined(installed, ", "));
    }
    return names_require_list(installed, typed, "build");
}

static struct cases cases_of_functions(struct cases cases, struct names functions) {
    struct cases matching = {0};
    for (size_t i = 0; i < cases.count; i++)
        if (names_contain(functions, cases.items[i]->name.function))
            APPEND(matching, cases.items[i]);
    return matching;
}

/* The strategies and the builds are comma-separated lists. For either, NULL means all. */
static struct cases chosen_cases(const struct catalog *catalog, struct names functions,
                                 const char *typed_strategies, const char *typed_builds) {
    struct cases candidates = cases_of_functions(catalog->cases, functions);
    struct names strategies = cases_strategies(candidates);
    if (typed_strategies)
        strategies = names_require_list(strategies, typed_strategies, "strategy");
    struct names builds = cases_builds(candidates);
    if (typed_builds)
        builds = chosen_builds(catalog, typed_builds);

    struct cases chosen = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        struct case_name name = candidates.items[i]->name;
        if (names_contain(strategies, name.strategy) && names_contain(builds, name.build))
            APPEND(chosen, candidates.items[i]);
    }
    cases_free(&candidates);
    return chosen;
}

struct selection select_many(const struct options *options) {
    const char *typed_functions = options->texts[OPTION_FUNCTION];
    const char *no_default_build = NULL;
    struct selection selection = {
        .kind = SUBJECT_CASE,
        .catalog = open_catalog(options, typed_functions, no_default_build),
    };
    struct names functions = cases_functions(selection.catalog.cases);
    if (typed_functions)
        functions = names_require_list(functions, typed_functions, "function");
    selection.cases = chosen_cases(&selection.catalog, functions, options->texts[OPTION_STRATEGY],
                                   options->texts[OPTION_BUILD]);
    return selection;
}

/* Selects every case of the function that the first operand names. */
static struct selection select_named_function(const struct options *options,
                                              const char *default_build_name) {
    /* usage.c has checked that the operand is there. */
    const char *typed = operands_after_command(options).items[0];
    struct catalog catalog = open_catalog(options, typed, default_build_name);

    bool resembles_a_function =
        names_match(catalog.functions, typed) || names_nearest(catalog.functions, typed);
    if (!resembles_a_function && !has_option(options, OPTION_IMPLS))
        note("a function of your own needs --impls DIR, and a program goes after --");
    const char *function = names_require(cases_functions(catalog.cases), typed, "function");
    return (struct selection){
        .kind = SUBJECT_CASE,
        .catalog = catalog,
        .cases = cases_where(catalog.cases, function, NULL, NULL),
    };
}

/* Narrows the cases of one function to those that -s and -b name. Where an option was not given,
 * the default applies. A NULL default strategy means all of them. */
static void narrow_selection(struct selection *selection, const struct options *options,
                             const char *default_strategy, const char *default_build_name) {
    struct names builds = cases_builds(selection->cases);
    if (!names_contain(builds, default_build_name))
        default_build_name = default_build(builds);
    const char *wanted_strategies = options->texts[OPTION_STRATEGY] ?: default_strategy;
    const char *wanted_builds = options->texts[OPTION_BUILD] ?: default_build_name;
    struct names functions = cases_functions(selection->cases);
    selection->cases =
        chosen_cases(&selection->catalog, functions, wanted_strategies, wanted_builds);
}

struct selection select_of_function(const struct options *options) {
    const char *every_strategy = NULL;
    struct selection selection = select_named_function(options, USUAL_BUILD);
    narrow_selection(&selection, options, every_strategy, USUAL_BUILD);
    return selection;
}

struct selection select_one(const struct options *options, const char *strategy,
                            const char *build) {
    struct selection selection = select_named_function(options, build);
    const struct built_case *first = selection.cases.items[0];
    if (!strategy)
        strategy = first->function->eval_default;
    if (!names_contain(cases_strategies(selection.cases), strategy))
        strategy = first->name.strategy;

    narrow_selection(&selection, options, strategy, build);
    if (selection.cases.count != 1)
        fail("%s runs one case: name one strategy and one build", options->operands.items[0]);
    selection.cases = runnable_cases(&selection);
    return selection;
}

/* ---- Cases that are unavailable in their build */

static const char *why_unavailable(const struct catalog *catalog, const struct built_case *item) {
    struct case_name name = item->name;
    struct cases in_every_build = cases_where(catalog->cases, name.function, name.strategy, NULL);
    struct cases available = cases_available(in_every_build);
    const char *advice = "";
    if (available.count > 0)
        advice = permanent_text(". Try -b %s", available.items[0]->name.build);
    return permanent_text("%s %s is not in %s: %s%s", name.function, name.strategy, name.build,
                          item->unavailable, advice);
}

struct cases runnable_cases(const struct selection *selection) {
    struct cases runnable = cases_available(selection->cases);
    if (runnable.count == 0)
        fail("%s", why_unavailable(&selection->catalog, selection->cases.items[0]));
    return runnable;
}

struct cases runnable_cases_with_notes(const struct options *options,
                                       const struct selection *selection) {
    struct cases runnable = runnable_cases(selection);
    if (!has_option(options, OPTION_STRATEGY))
        return runnable;
    for (size_t i = 0; i < selection->cases.count; i++) {
        const struct built_case *item = selection->cases.items[i];
        if (item->unavailable)
            note("%s", why_unavailable(&selection->catalog, item));
    }
    return runnable;
}

/* ---- Choosing n */

static void require_input_fits(const struct shape *input, unsigned long n) {
    if (n > shape_largest_n(input, LARGEST_INPUT_BYTES))
        fail("n is too large: at n = %s, %s", count_text(n), shape_size_problem(input, n));
}

static void require_result_fits(const struct built_case *item, unsigned long n,
                                size_t memory_bytes) {
    double bytes = case_result_bytes(item, n);
    if (result_fits(bytes, memory_bytes))
        return;
    bool more_memory_would_do = result_fits(bytes, SIZE_MAX);
    const char *limit = "--memory or GMP can hold";
    if (more_memory_would_do)
        limit = permanent_text("--memory (%s)", size_text((double)memory_bytes));
    fail("n is too large: %s(%s) would take %s, more than %s", item->name.function, count_text(n),
         size_text(bytes), limit);
}

void require_n_fits(const struct options *options, const struct selection *selection,
                    unsigned long n) {
    if (selection->kind == SUBJECT_CASE)
        require_result_fits(selection->cases.items[0], n, options->limits.memory_bytes);
    else
        require_input_fits(options->program.input, n);
}

static unsigned long require_n(const char *typed, enum subject_kind kind) {
    unsigned long n;
    const char *problem = parse_count(typed, &n);
    if (problem)
        fail("n '%.80s' %s", typed, problem);
    if (n == 0 && kind != SUBJECT_CASE)
        fail("n '%.80s' is too small: a program's n starts at 1", typed);
    return n;
}

struct sizes select_sizes(const struct options *options, const struct selection *selection) {
    struct names operands = operands_after_command(options);
    /* For cases, the first operand is the function. */
    size_t first_n = selection->kind == SUBJECT_CASE ? 1 : 0;

    struct sizes sizes = {0};
    unsigned long largest = 0;
    for (size_t i = first_n; i < operands.count; i++) {
        unsigned long n = require_n(operands.items[i], selection->kind);
        if (!sizes_contain(sizes, n))
            APPEND(sizes, n);
        if (n > largest)
            largest = n;
    }
    require_n_fits(options, selection, largest);
    return sizes;
}

bool is_left_out_as_exponential(const struct options *options, const struct built_case *item,
                                unsigned long n) {
    if (!item->exponential || has_option(options, OPTION_STRATEGY))
        return false;
    /* An n that the user typed may go this many times past the largest that `bench` would try. */
    enum { ALLOWED_FACTOR = 2 };
    if (n <= ALLOWED_FACTOR * largest_feasible_n(item))
        return false;
    note("left out %s %s at n = %s: it is exponential. Name it with -s to run it anyway",
         item->name.strategy, item->name.build, count_text(n));
    return true;
}
