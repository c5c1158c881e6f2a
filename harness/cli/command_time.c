/* `recbench time`: times the strategies of one function against its reference strategy. */
#include "cli/commands.h"

#include "base/memory.h"
#include "benchmark/timing/timer.h"
#include "cli/conclusion.h"
#include "cli/views.h"

/* The first samples are short, so that a quiet machine answers at once. Noisy cases may then take
 * several times as long again. struct timing_request defines both figures. */
static const double SECONDS_PER_CASE = 0.012;
static const double SPARE_TIME = 8;

/* Returns every case of the selected function, whatever -s and -b say. */
static struct cases all_cases_of_function(const struct selection *selection) {
    const char *function = selection->cases.items[0]->name.function;
    return cases_where(selection->catalog.cases, function, NULL, NULL);
}

static const char *choose_reference_strategy(const struct options *options,
                                             const struct selection *selection) {
    if (!has_option(options, OPTION_BASELINE))
        return selection->cases.items[0]->function->reference_strategy;
    struct names strategies = cases_strategies(all_cases_of_function(selection));
    return names_require(strategies, options->texts[OPTION_BASELINE], "strategy");
}

/* The reference strategy is timed in every selected build, even if -s has left it out. The cases
 * keep the order of the catalogue. */
static void add_reference_strategy(struct selection *selection, const char *reference_strategy) {
    struct names builds = cases_builds(selection->cases);
    struct cases all = all_cases_of_function(selection);
    struct cases chosen = {0};
    for (size_t i = 0; i < all.count; i++) {
        struct case_name name = all.items[i]->name;
        bool is_selected = cases_find(selection->cases, name) != NULL;
        bool is_needed_reference =
            same_text(name.strategy, reference_strategy) && names_contain(builds, name.build);
        if (is_selected || is_needed_reference)
            APPEND(chosen, all.items[i]);
    }
    selection->cases = chosen;
}

/* Returns the cases that are timed against each other in one build. The caller frees the list. */
static struct cases cases_to_time(const struct options *options, struct cases runnable,
                                  const char *build, const struct timing_request *request) {
    struct cases group = {0};
    for (size_t i = 0; i < runnable.count; i++) {
        const struct built_case *item = runnable.items[i];
        if (!same_text(item->name.build, build))
            continue;
        bool is_reference = same_text(item->name.strategy, request->reference_strategy);
        if (is_reference || !is_left_out_as_exponential(options, item, request->n))
            APPEND(group, item);
    }
    return group;
}

static struct records time_selection(const struct options *options,
                                     const struct selection *selection,
                                     const char *reference_strategy) {
    struct cases runnable = runnable_cases(selection);
    struct names builds = cases_builds(runnable);
    struct sizes sizes = select_sizes(options, selection);
    struct records records = {0};
    for (size_t s = 0; s < sizes.count; s++) {
        struct timing_request request = {
            .reference_strategy = reference_strategy,
            .n = sizes.items[s],
            .limits = options->limits,
            .is_cold = has_option(options, OPTION_COLD),
            .seconds_per_case = SECONDS_PER_CASE,
            .spare_time = SPARE_TIME,
        };
        for (size_t b = 0; b < builds.count; b++) {
            struct cases group = cases_to_time(options, runnable, builds.items[b], &request);
            measure_time(&selection->catalog, group, request, &records);
            cases_free(&group);
        }
    }
    return records;
}

enum exit_code command_time(const struct options *options) {
    struct selection selection = select_of_function(options);
    const char *reference_strategy = choose_reference_strategy(options, &selection);
    /* This check comes before the reference strategy is added, so that the command fails if nothing
     * else could run. */
    runnable_cases_with_notes(options, &selection);
    add_reference_strategy(&selection, reference_strategy);

    struct records records = time_selection(options, &selection, reference_strategy);
    fail_on_any_problem(records);
    if (has_option(options, OPTION_JSON))
        print_selection_results(options, &selection, records);
    else
        view_time(selection.cases, records, reference_strategy);
    note_caveats(&selection);
    return report_faults(records);
}
