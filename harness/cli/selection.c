#include "cli/selection.h"

#include "base/manifest.h"
#include "base/parse.h"
#include "base/text.h"

#include <limits.h>
#include <string.h>

static struct names chosen_builds(const char *typed, struct names present) {
    struct names chosen = {0}, known = {0};
    for (const struct build *build = manifest_builds; build->name; build++)
        names_add(&known, build->name);
    struct names named = names_require_list(known, typed, "build");
    for (size_t i = 0; i < named.count; i++)
        if (names_contain(present, named.items[i]))
            names_add(&chosen, named.items[i]);
        else if (!strcasestr(typed, "all"))
            fail("%s was left out of this program: its compiler was not installed. Choose from: %s",
                 named.items[i], names_joined(present));
    return chosen;
}

static struct cases narrowed(struct cases cases, const char *typed_strategies,
                             const char *typed_builds) {
    struct names strategies = cases_strategies(cases), builds = cases_builds(cases);
    if (typed_strategies)
        strategies = names_require_list(strategies, typed_strategies, "strategy");
    if (typed_builds)
        builds = chosen_builds(typed_builds, builds);
    struct cases chosen = {0};
    for (size_t i = 0; i < cases.count; i++)
        if (names_contain(strategies, cases.items[i]->strategy) &&
            names_contain(builds, cases.items[i]->build))
            cases_add(&chosen, cases.items[i]);
    return chosen;
}

struct cases select_many(const struct options *options) {
    struct cases all = catalog_cases(), chosen = {0};
    struct names functions = cases_functions(all);
    if (options->functions)
        functions = names_require_list(functions, options->functions, "function");
    for (size_t i = 0; i < all.count; i++)
        if (names_contain(functions, all.items[i]->function))
            cases_add(&chosen, all.items[i]);
    return narrowed(chosen, options->strategies, options->builds);
}

static struct cases cases_of_operand(const struct options *options) {
    struct cases all = catalog_cases();
    return cases_where(all, names_require(cases_functions(all), options->operands[1], "function"),
                       NULL, NULL);
}

struct cases select_of_function(const struct options *options) {
    struct cases own = cases_of_operand(options);
    return narrowed(own, options->strategies,
                    options->builds ? options->builds : default_build(cases_builds(own)));
}

static struct text why_unavailable(const struct implementation *item) {
    struct names others = cases_builds(
        cases_available(cases_where(catalog_cases(), item->function, item->strategy, NULL)));
    return text_of("%s %s is not in %s: %s%s%s", item->function, item->strategy, item->build,
                   item->unavailable, others.count ? ". Try -b " : "",
                   others.count ? others.items[0] : "");
}

struct cases select_runnable(const struct options *options, struct cases cases) {
    struct cases runnable = cases_available(cases);
    if (!runnable.count)
        fail("%s", why_unavailable(cases.items[0]).chars);
    for (size_t i = 0; options->strategies && i < cases.count; i++)
        if (cases.items[i]->unavailable)
            note("%s", why_unavailable(cases.items[i]).chars);
    return runnable;
}

const struct implementation *select_one(const struct options *options, const char *strategy,
                                        const char *build) {
    struct cases own = cases_of_operand(options);
    struct names strategies = cases_strategies(own), builds = cases_builds(own);
    if (!strategy)
        strategy = catalog_function(own.items[0]->function)->eval_default;
    if (!names_contain(strategies, strategy))
        strategy = strategies.items[0];
    if (!build || !names_contain(builds, build))
        build = default_build(builds);
    struct cases chosen = narrowed(own, options->strategies ? options->strategies : strategy,
                                   options->builds ? options->builds : build);
    if (chosen.count != 1)
        fail("%s runs one case: name one strategy and one build", options->operands[0]);
    return select_runnable(options, chosen).items[0];
}

void require_result_fits(const struct options *options, const char *function, unsigned long n) {
    const struct function_spec *spec = catalog_function(function);
    double bytes = spec->result_bits ? spec->result_bits((double)n) / CHAR_BIT : 0;
    if (!result_fits(spec, n, options->limits.memory_bytes))
        fail("n is too large: %s(%s) would take %s, more than %s", function, count_text(n).chars,
             size_text(bytes).chars,
             result_fits(spec, n, SIZE_MAX)
                 ? text_of("--memory (%s)", size_text((double)options->limits.memory_bytes).chars)
                       .chars
                 : "--memory or GMP can hold");
}

unsigned long select_n(const struct options *options, size_t position, const char *function) {
    unsigned long n;
    const char *problem = parse_count(options->operands[position], &n);
    if (problem)
        fail("n '%.80s' %s", options->operands[position], problem);
    require_result_fits(options, function, n);
    return n;
}
