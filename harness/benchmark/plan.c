/* Decides what a `bench` measures. To measure everything in every build would take too long, so one
 * build is the main build, which gets the most, and each kind of bench leaves some things out. */
#include "benchmark/plan.h"

#include "base/memory.h"
#include "depth/search_bounds.h"
#include "results/core_cases.h"

#include <stdlib.h>
#include <string.h>

struct planner {
    const struct catalog *catalog;
    enum bench_kind kind;
    struct limits limits;
    bool counts_instructions;
    bool is_built_in;    /* the functions are the built-in ones, and not a user's */
    struct names builds; /* of the chosen cases */
    const char *main_build;
    struct plan plan;
};

static bool is_main_build(const struct planner *planner, const char *build) {
    return strcmp(build, planner->main_build) == 0;
}

/* ---- Stack use, thresholds and growth */

/* The plots set the main build beside the same compiler at -O0. */
static bool is_plotted_build(const struct planner *planner, const char *build) {
    if (is_main_build(planner, build))
        return true;
    const char *optimisation = strstr(planner->main_build, "-O");
    if (!optimisation)
        return false;
    size_t compiler_length = (size_t)(optimisation - planner->main_build);
    return strncmp(build, planner->main_build, compiler_length) == 0 &&
           strcmp(build + compiler_length, "-O0") == 0;
}

/* Whether the report leads with this case, so that it must get a verdict on every stack. */
static bool is_core_result(const struct planner *planner, struct case_name name) {
    return planner->kind == BENCH_USUAL && planner->is_built_in &&
           is_core_function(name.function) && is_core_form(name.strategy) &&
           is_plotted_build(planner, name.build);
}

/* The function's sizes up to `largest_n`, without those that would take the case too long. */
static struct sizes feasible_sizes(const struct built_case *item, unsigned long largest_n) {
    struct sizes all = item->function->sizes;
    struct sizes feasible = {0};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i] <= largest_n && all.items[i] <= largest_feasible_n(item))
            APPEND(feasible, all.items[i]);
    return feasible;
}

static bool gets_small_stack_only(const struct planner *planner, const struct built_case *item) {
    if (planner->kind == BENCH_DETERMINISTIC)
        return item->function->gate_small_stack_only;
    return planner->kind == BENCH_QUICK && !is_main_build(planner, item->name.build);
}

/* The stacks to find thresholds on, ascending: the small one, and usually the one of --stack. */
static struct sizes stacks_to_search(const struct planner *planner, const struct built_case *item) {
    size_t given_bytes = planner->limits.stack_bytes;
    bool uses_given = !gets_small_stack_only(planner, item);
    struct sizes stacks = {0};
    if (uses_given && given_bytes < SMALL_STACK_BYTES)
        APPEND(stacks, given_bytes);
    APPEND(stacks, SMALL_STACK_BYTES);
    if (uses_given && given_bytes > SMALL_STACK_BYTES)
        APPEND(stacks, given_bytes);
    return stacks;
}

/* Some functions take too long to fill a large stack. Returns the n above which the case's boundary
 * is estimated rather than searched for, or NONE. */
static unsigned long largest_searched_n(const struct planner *planner,
                                        const struct built_case *item, unsigned long largest_n) {
    /* Up to this many times its largest size, a run of a core function takes under a second. */
    enum { AFFORDABLE_MULTIPLE = 4 };
    if (!item->function->gate_small_stack_only || planner->kind == BENCH_THOROUGH)
        return NONE;
    if (is_core_result(planner, item->name))
        return AFFORDABLE_MULTIPLE * largest_n;
    return largest_n;
}

static void plan_depth(struct planner *planner, const struct built_case *item) {
    const struct function *function = item->function;
    bool is_quick = planner->kind == BENCH_QUICK;
    bool is_deterministic = planner->kind == BENCH_DETERMINISTIC;
    unsigned long largest_n = is_quick ? function->typical_n : largest_size(function);

    struct query query = BLANK_QUERY;
    query.limits = planner->limits;
    query.sizes = feasible_sizes(item, largest_n);
    query.stacks = stacks_to_search(planner, item);
    query.asks_growth = true;
    query.wants_cycle =
        !is_deterministic && !planner->is_built_in && is_main_build(planner, item->name.build);
    query.ignores_clock = is_deterministic;
    query.estimates_above = largest_searched_n(planner, item, largest_n);
    query.confirms_estimate = is_core_result(planner, item->name);

    /* A quick bench shortens the search, except for a fast algorithm that has its own longer range.
     * Over a short range, the scratch space of a library would look like linear growth. */
    bool has_longer_range = item->range > function->range;
    if (is_quick && !has_longer_range)
        query.default_max_n = function->typical_n;

    APPEND(planner->plan.side_by_side,
           (struct task){.kind = TASK_DEPTH, .item = item, .query = query});
}

/* ---- Times. A `group` is a list of one function's cases in one build. */

/* A spec may name strategies for the report to set side by side at one n, as a contrast. Those are
 * timed at that n even if they take exponential time. */
static bool is_contrasted_at(const struct built_case *item, unsigned long n) {
    const struct function *function = item->function;
    if (!function->contrast || n != function->contrast_n)
        return false;
    struct names contrasted = names_split(function->contrast);
    bool is_named = names_contain(contrasted, item->name.strategy);
    names_free(&contrasted);
    return is_named;
}

/* Whether the report leads with the ratios of this case's group at n. It does so for all of a
 * user's functions, and for a built-in one that sets `deep_n` or `machine_words`. */
static bool is_leading_timing(const struct planner *planner, const struct built_case *item,
                              unsigned long n) {
    const struct function *function = item->function;
    if (n != function->typical_n || !is_main_build(planner, item->name.build))
        return false;
    return !planner->is_built_in || function->deep_n != 0 || function->machine_words;
}

/* The ratios that the report leads with get the most time. */
static void set_time_budget(struct task *task, enum bench_kind kind, bool is_leading) {
    if (kind == BENCH_QUICK) {
        task->seconds_per_case = is_leading ? 0.004 : 0.001;
        task->spare_time = 0;
    } else {
        task->seconds_per_case = is_leading ? 0.008 : 0.002;
        task->spare_time = is_leading ? 2 : 0.25;
    }
}

/* The group's reference strategy, if that is available and is not in the group; else NULL. */
static const struct built_case *missing_reference(const struct planner *planner,
                                                  struct cases group) {
    struct case_name name = group.items[0]->name;
    name.strategy = group.items[0]->function->reference_strategy;
    const struct built_case *reference = cases_find(planner->catalog->cases, name);
    if (!reference || reference->unavailable || cases_find(group, name))
        return NULL;
    return reference;
}

static void plan_timing(struct planner *planner, struct cases group, unsigned long n,
                        enum task_kind kind) {
    struct task task = {.kind = kind, .n = n};
    for (size_t i = 0; i < group.count; i++)
        if (n <= largest_feasible_n(group.items[i]) || is_contrasted_at(group.items[i], n))
            APPEND(task.cases, group.items[i]);
    if (task.cases.count == 0)
        return;

    /* Every ratio needs the reference strategy, so it is timed even if -s left it out. */
    const struct built_case *reference = missing_reference(planner, group);
    if (reference)
        APPEND(task.cases, reference);
    set_time_budget(&task, planner->kind, is_leading_timing(planner, group.items[0], n));
    APPEND(planner->plan.alone, task);
}

/* Times at n only those cases that could not finish at the next size. */
static void plan_timing_of_slow_cases(struct planner *planner, struct cases group, unsigned long n,
                                      unsigned long next_size) {
    struct cases slow = {0};
    for (size_t i = 0; i < group.count; i++)
        if (next_size > largest_feasible_n(group.items[i]))
            APPEND(slow, group.items[i]);
    plan_timing(planner, slow, n, TASK_TIME);
    cases_free(&slow);
}

/* A usual bench skips the built-in functions' largest sizes, which would take a sixth of it. */
static unsigned long largest_timed_size(const struct planner *planner,
                                        const struct function *function) {
    /* Sizes mostly grow tenfold, so this allows one more after the typical one. */
    enum { MULTIPLE_OF_TYPICAL_N = 10 };
    if (planner->kind != BENCH_USUAL || !planner->is_built_in)
        return largest_size(function);
    if (function->deep_n != 0)
        return function->deep_n;
    return MULTIPLE_OF_TYPICAL_N * function->typical_n;
}

/* The main build is timed at a series of sizes, unless the bench is quick. Otherwise only the
 * typical size is timed, and a case too slow for it is timed at the largest that it can do. */
static void plan_times(struct planner *planner, struct cases group) {
    const struct function *function = group.items[0]->function;
    struct sizes sizes = function->sizes;
    bool is_main = is_main_build(planner, group.items[0]->name.build);
    bool times_series = is_main && planner->kind != BENCH_QUICK;
    bool has_timed_contrast = false;
    for (size_t i = 0; i < sizes.count; i++) {
        unsigned long n = sizes.items[i];
        bool is_in_series = times_series && n <= largest_timed_size(planner, function);
        if (n == function->typical_n || is_in_series) {
            plan_timing(planner, group, n, TASK_TIME);
            /* A function that sets no deep_n has 0 there, and so gets no time of a first call. */
            if (is_main && n <= function->deep_n)
                plan_timing(planner, group, n, TASK_COLD_TIME);
            has_timed_contrast |= n == function->contrast_n;
        } else if (n < function->typical_n) {
            /* The typical n is one of the sizes, so there is a next one. */
            plan_timing_of_slow_cases(planner, group, n, sizes.items[i + 1]);
        }
    }
    if (times_series && function->contrast_n != 0 && !has_timed_contrast)
        plan_timing(planner, group, function->contrast_n, TASK_TIME);
}

/* ---- The whole plan */

/* Instructions are counted in the -O2 builds or, if there is none, in the main one. */
static bool is_counted_build(const struct planner *planner, const char *build) {
    bool has_o2_build = false;
    for (size_t i = 0; i < planner->builds.count; i++)
        has_o2_build |= is_o2(planner->builds.items[i]);
    return has_o2_build ? is_o2(build) : is_main_build(planner, build);
}

/* The task takes ownership of the list of cases. */
static void plan_side_by_side(struct planner *planner, enum task_kind kind, struct cases cases,
                              unsigned long n) {
    APPEND(planner->plan.side_by_side, (struct task){.kind = kind, .cases = cases, .n = n});
}

/* Plans the times and instruction counts of one function's cases in one build. */
static void plan_costs(struct planner *planner, struct cases of_function, const char *build) {
    struct cases group = cases_where(of_function, NULL, NULL, build);
    if (group.count == 0)
        return;
    if (planner->kind != BENCH_DETERMINISTIC)
        plan_times(planner, group);
    if (planner->counts_instructions && is_counted_build(planner, build))
        plan_side_by_side(planner, TASK_INSTRUCTIONS, group, group.items[0]->function->typical_n);
    else
        cases_free(&group);
}

static void plan_function(struct planner *planner, struct cases cases) {
    for (size_t i = 0; i < planner->builds.count; i++)
        plan_costs(planner, cases, planner->builds.items[i]);
    for (size_t i = 0; i < cases.count; i++)
        plan_depth(planner, cases.items[i]);

    /* The rest is only for the report, and has no place in a baseline file. */
    if (planner->kind == BENCH_DETERMINISTIC)
        return;
    const struct function *function = cases.items[0]->function;
    /* All these cases are available, so cases_available only makes the copy that a task owns. */
    if (function->lesson_n != 0)
        plan_side_by_side(planner, TASK_TUTORIAL, cases_available(cases), function->lesson_n);
    if (function->showcase_n != 0)
        plan_side_by_side(planner, TASK_SHOWCASE, cases_available(cases), function->showcase_n);
}

struct plan plan_bench(const struct catalog *catalog, struct cases cases, enum bench_kind kind,
                       struct limits limits, bool counts_instructions) {
    struct names builds = cases_builds(cases);
    struct planner planner = {.catalog = catalog,
                              .kind = kind,
                              .limits = limits,
                              .counts_instructions = counts_instructions,
                              .is_built_in = has_built_in_functions(catalog),
                              .builds = builds,
                              .main_build = default_build(builds)};
    struct names functions = cases_functions(cases);
    for (size_t i = 0; i < functions.count; i++) {
        struct cases of_function = cases_where(cases, functions.items[i], NULL, NULL);
        plan_function(&planner, of_function);
        cases_free(&of_function);
    }
    names_free(&functions);
    names_free(&builds);
    return planner.plan;
}

static void tasks_free(struct tasks *tasks) {
    for (size_t i = 0; i < tasks->count; i++) {
        struct task *task = &tasks->items[i];
        cases_free(&task->cases);
        free(task->query.sizes.items);
        free(task->query.stacks.items);
    }
    free(tasks->items);
}

void plan_free(struct plan *plan) {
    tasks_free(&plan->side_by_side);
    tasks_free(&plan->alone);
}
