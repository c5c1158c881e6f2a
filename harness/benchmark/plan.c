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
    const char *main_build;
    struct plan plan;
};

/* The plots set the main build beside the same compiler at -O0. */
static bool is_plotted_build(const struct planner *planner, const char *build) {
    const char *level = strstr(planner->main_build, "-O");
    if (strcmp(build, planner->main_build) == 0)
        return true;
    if (!level)
        return false;
    size_t compiler_length = (size_t)(level - planner->main_build);
    return strncmp(build, planner->main_build, compiler_length) == 0 &&
           strcmp(build + compiler_length, "-O0") == 0;
}

/* A usual bench gives every one of these a verdict on every stack. */
static bool is_core_result(const struct planner *planner, struct case_name name) {
    return planner->kind == BENCH_USUAL && has_built_in_functions(planner->catalog) &&
           is_core_function(name.function) && is_core_form(name.strategy) &&
           is_plotted_build(planner, name.build);
}

static void plan_depth(struct planner *planner, const struct built_case *item) {
    const struct function *function = item->function;
    bool is_quick = planner->kind == BENCH_QUICK,
         is_baseline = planner->kind == BENCH_DETERMINISTIC;
    bool is_main = strcmp(item->name.build, planner->main_build) == 0;
    unsigned long largest = is_quick ? function->typical_n : largest_size(function);
    struct query query = USUAL_QUERY;
    query.limits = planner->limits;
    query.asks_growth = true;
    for (size_t i = 0; i < function->sizes.count; i++)
        if (function->sizes.items[i] <= largest &&
            function->sizes.items[i] <= largest_feasible_n(item))
            APPEND(query.sizes, function->sizes.items[i]);
    query.ignores_clock = is_baseline;
    query.wants_cycle = !is_baseline && is_main && !has_built_in_functions(planner->catalog);
    /* A faster algorithm keeps its range: over less, a library's scratch space passes for a line.
     */
    if (is_quick && item->range <= function->range)
        query.default_max_n = function->typical_n;
    if (function->gate_small_stack_only && planner->kind != BENCH_THOROUGH)
        query.estimates_above = largest;
    if (is_core_result(planner, item->name)) {
        /* Up to this many times its largest size, a run of a core function takes under a second. */
        enum { AFFORDABLE_MULTIPLE = 4 };
        if (function->gate_small_stack_only)
            query.estimates_above = AFFORDABLE_MULTIPLE * largest;
        query.confirms_estimate = true;
    }

    size_t given = planner->limits.stack_bytes;
    bool is_left_out = is_baseline ? function->gate_small_stack_only : is_quick && !is_main;
    if (given < SMALL_STACK_BYTES && !is_left_out)
        APPEND(query.stacks, given);
    APPEND(query.stacks, SMALL_STACK_BYTES);
    if (given > SMALL_STACK_BYTES && !is_left_out)
        APPEND(query.stacks, given);
    APPEND(planner->plan.side_by_side,
           (struct task){.kind = TASK_DEPTH, .item = item, .query = query});
}

/* The -O2 builds or, if there is none, the main one. */
static bool is_counted(const struct planner *planner, struct names builds, const char *build) {
    for (size_t i = 0; i < builds.count; i++)
        if (is_o2(builds.items[i]))
            return is_o2(build);
    return strcmp(build, planner->main_build) == 0;
}

static bool is_contrasted(const struct built_case *item, unsigned long n) {
    const struct function *function = item->function;
    if (n != function->contrast_n || !function->contrast)
        return false;
    struct names contrasted = names_split(function->contrast);
    bool found = names_contain(contrasted, item->name.strategy);
    names_free(&contrasted);
    return found;
}

/* `group` is one function's cases in one build. The reference strategy is timed even if -s left it
 * out. */
static void plan_time_at(struct planner *planner, struct cases group, unsigned long n,
                         enum task_kind kind) {
    if (!group.count)
        return;
    /* The ratios that the report leads with get the most time. */
    const struct function *function = group.items[0]->function;
    bool leads = n == function->typical_n &&
                 (function->deep_n || function->machine_words ||
                  !has_built_in_functions(planner->catalog)) &&
                 strcmp(group.items[0]->name.build, planner->main_build) == 0;
    double seconds = planner->kind == BENCH_QUICK ? 0.001 : 0.002;
    double spare_time = planner->kind == BENCH_QUICK ? 0 : leads ? 2 : 0.25;
    struct task task = {.kind = kind,
                        .n = n,
                        .seconds_per_case = leads ? 4 * seconds : seconds,
                        .spare_time = spare_time};
    for (size_t i = 0; i < group.count; i++)
        if (n <= largest_feasible_n(group.items[i]) || is_contrasted(group.items[i], n))
            APPEND(task.cases, group.items[i]);
    if (!task.cases.count)
        return;
    struct case_name name = group.items[0]->name;
    name.strategy = function->reference_strategy;
    const struct built_case *reference_strategy = cases_find(planner->catalog->cases, name);
    if (reference_strategy && !reference_strategy->unavailable && !cases_find(group, name))
        APPEND(task.cases, reference_strategy);
    APPEND(planner->plan.alone, task);
}

/* The built-in functions' very largest sizes would take a sixth of the whole bench. */
static unsigned long largest_timed(const struct planner *planner, const struct function *function) {
    if (planner->kind != BENCH_USUAL || !has_built_in_functions(planner->catalog))
        return largest_size(function);
    return function->deep_n ?: 10 * function->typical_n;
}

/* Every size in the main build, and the typical one in the others. A case that cannot finish at
 * that size is timed at the largest that it can. */
static void plan_times(struct planner *planner, struct cases group) {
    const struct function *function = group.items[0]->function;
    bool is_main = strcmp(group.items[0]->name.build, planner->main_build) == 0;
    bool has_contrast = false;
    for (size_t i = 0; i < function->sizes.count; i++) {
        unsigned long n = function->sizes.items[i];
        if (n == function->typical_n ||
            (is_main && planner->kind != BENCH_QUICK && n <= largest_timed(planner, function))) {
            plan_time_at(planner, group, n, TASK_TIME);
            if (is_main && n <= function->deep_n)
                plan_time_at(planner, group, n, TASK_COLD_TIME);
            has_contrast |= n == function->contrast_n;
        } else if (n < function->typical_n) {
            struct cases slow = {0};
            for (size_t k = 0; k < group.count; k++)
                if (i + 1 < function->sizes.count &&
                    function->sizes.items[i + 1] > largest_feasible_n(group.items[k]))
                    APPEND(slow, group.items[k]);
            plan_time_at(planner, slow, n, TASK_TIME);
            cases_free(&slow);
        }
    }
    if (is_main && function->contrast_n && !has_contrast && planner->kind != BENCH_QUICK)
        plan_time_at(planner, group, function->contrast_n, TASK_TIME);
}

static void plan_function(struct planner *planner, struct cases own, struct names builds,
                          bool counts_instructions) {
    const struct function *function = own.items[0]->function;
    for (size_t b = 0; b < builds.count; b++) {
        struct cases group = cases_where(own, NULL, NULL, builds.items[b]);
        if (group.count && planner->kind != BENCH_DETERMINISTIC)
            plan_times(planner, group);
        if (group.count && counts_instructions && is_counted(planner, builds, builds.items[b]))
            APPEND(
                planner->plan.side_by_side,
                (struct task){.kind = TASK_INSTRUCTIONS, .cases = group, .n = function->typical_n});
        else
            cases_free(&group);
    }
    for (size_t i = 0; i < own.count; i++)
        plan_depth(planner, own.items[i]);
    if (function->lesson_n && planner->kind != BENCH_DETERMINISTIC)
        APPEND(planner->plan.side_by_side, (struct task){.kind = TASK_TUTORIAL,
                                                         .cases = cases_available(own),
                                                         .n = function->lesson_n});
    if (function->showcase_n && planner->kind != BENCH_DETERMINISTIC)
        APPEND(planner->plan.side_by_side, (struct task){.kind = TASK_SHOWCASE,
                                                         .cases = cases_available(own),
                                                         .n = function->showcase_n});
}

struct plan plan_bench(const struct catalog *catalog, struct cases cases, enum bench_kind kind,
                       struct limits limits, bool counts_instructions) {
    struct names builds = cases_builds(cases), functions = cases_functions(cases);
    struct planner planner = {catalog, kind, limits, default_build(builds), {{0}, {0}}};
    for (size_t f = 0; f < functions.count; f++) {
        struct cases own = cases_where(cases, functions.items[f], NULL, NULL);
        plan_function(&planner, own, builds, counts_instructions);
        cases_free(&own);
    }
    names_free(&builds);
    names_free(&functions);
    return planner.plan;
}

static void tasks_free(struct tasks *tasks) {
    for (size_t i = 0; i < tasks->count; i++) {
        cases_free(&tasks->items[i].cases);
        free(tasks->items[i].query.sizes.items);
        free(tasks->items[i].query.stacks.items);
    }
    free(tasks->items);
}

void plan_free(struct plan *plan) {
    tasks_free(&plan->side_by_side);
    tasks_free(&plan->alone);
}
