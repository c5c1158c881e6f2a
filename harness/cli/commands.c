#include "cli/commands.h"

#include "cli/selection.h"
#include "cli/views.h"
#include "measure/sweep.h"
#include "results/compare.h"
#include "results/context.h"
#include "results/document.h"
#include "results/record.h"
#include "run/run.h"

#include <string.h>

static const double SECONDS_PER_TIMED_CASE = 0.05;

static void note_unchecked_functions(struct cases cases) {
    struct names functions = cases_functions(cases);
    for (size_t i = 0; i < functions.count; i++) {
        const char *name = functions.items[i];
        if (catalog_function(name)->reference)
            continue;
        if (cases_strategies(cases_where(catalog_cases(), name, NULL, NULL)).count > 1)
            note("%s has no reference: its strategies must agree, but nothing else checked them",
                 name);
        else
            note("%s has no reference and only one strategy: nothing checked its values", name);
    }
}

static bool printed_as_json(const struct options *options, struct cases cases, json_t *records) {
    if (has_option(options, OPTION_JSON))
        document_print(stdout, context_describe(cases, options->limits, CONTEXT_MACHINE), records);
    return has_option(options, OPTION_JSON);
}

/* Names each faulty case once. Records of one case need not be together. */
static enum exit_code conclude(struct cases cases, const json_t *records) {
    note_unchecked_functions(cases);
    json_t *named = json_object(), *record;
    size_t i;
    json_array_foreach (records, i, record)
        if (record_is_fault(record) && !json_object_get(named, case_text(record).chars)) {
            json_object_set_new(named, case_text(record).chars, json_true());
            note("%s: %s", case_text(record).chars, status_text(record).chars);
        }
    return json_object_size(named) ? EXIT_FAULT_FOUND : EXIT_DONE;
}

static enum exit_code show(const struct options *options, struct cases cases, json_t *records,
                           void (*view)(const json_t *)) {
    if (!printed_as_json(options, cases, records))
        view(records);
    return conclude(cases, records);
}

enum exit_code command_list(const struct options *options) {
    struct cases cases = select_many(options);
    if (!printed_as_json(options, cases, json_array()))
        view_list(cases);
    return EXIT_DONE;
}

static struct text why_unfinished(const struct implementation *item, const json_t *record,
                                  struct limits limits) {
    struct text stack = size_text((double)limits.stack_bytes);
    const char *cause = record_text(record, "cause");
    if (record_is(record, "status", "stack-overflow"))
        return text_of("stack overflow: it needs more than the %s stack", stack.chars);
    if (record_is(record, "status", "stack-limit"))
        return text_of("stack-limit: it turned back by itself, on a stack of %s", stack.chars);
    if (record_is(record, "status", "out-of-memory"))
        return text_of("out of memory: it needs more than %s of heap",
                       size_text((double)limits.memory_bytes).chars);
    if (!record_is(record, "status", "timeout") || *cause)
        return status_text(record);
    return text_of("timeout: not finished after %g s%s%s%s", limits.seconds,
                   item->exponential ? ". Its call tree is exponential in n" : "",
                   item->try_instead ? "; try -s " : "",
                   item->try_instead ? item->try_instead : "");
}

/* For the commands that run one case, and have no answer unless it finishes. */
static enum exit_code conclude_one(const struct implementation *item, const json_t *record,
                                   struct limits limits) {
    if (record_is(record, "status", "ok")) {
        note_unchecked_functions((struct cases){&item, 1});
        return EXIT_DONE;
    }
    note("%s, n = %s: %s", case_text(record).chars, count_text(record_count(record, "n")).chars,
         why_unfinished(item, record, limits).chars);
    return record_is_fault(record) ? EXIT_FAULT_FOUND : EXIT_UNFINISHED;
}

enum exit_code command_eval(const struct options *options) {
    const struct implementation *item = select_one(options, NULL, NULL);
    json_t *record =
        measure_value(item, select_n(options, 2, item->function), options->limits, true);
    if (!printed_as_json(options, (struct cases){&item, 1}, json_pack("[O]", record)) &&
        record_is(record, "status", "ok"))
        puts(record_text(record, "value"));
    return conclude_one(item, record, options->limits);
}

enum exit_code command_trace(const struct options *options) {
    const struct implementation *item = select_one(options, "naive", "gcc-O0");
    unsigned long n = select_n(options, 2, item->function);
    const struct implementation *traced =
        catalog_find(item->function, item->strategy, item->build, true);
    if (!traced)
        fail("%s/%s.c has no trace points: add TRACE_CALL, TRACE_RETURN or TRACE to it",
             item->function, item->strategy);
    struct trace trace = trace_run(traced, n, options->limits, options->trace_limit);
    view_trace(item, n, &trace);
    trace_free(&trace);
    return conclude_one(item, record_of_run(item, "trace", n, &trace.outcome), options->limits);
}

struct sizes {
    unsigned long *items;
    size_t count;
};

/* All are checked before any is run. One given twice is measured once. */
static struct sizes select_sizes(const struct options *options, const char *function) {
    struct sizes sizes = {resize(NULL, options->operand_count, sizeof *sizes.items), 0};
    for (size_t position = 2; position < options->operand_count; position++) {
        size_t first = 0;
        sizes.items[sizes.count] = select_n(options, position, function);
        while (sizes.items[first] != sizes.items[sizes.count])
            first++;
        sizes.count += first == sizes.count;
    }
    return sizes;
}

/* Unless it was asked for by name, an exponential case would only spend the time limit. */
static bool is_hopeless(const struct options *options, const struct implementation *item,
                        unsigned long n) {
    bool hopeless = item->exponential && !options->strategies && n > 2 * case_reach(item);
    if (hopeless)
        note("left out %s %s at n = %s: it is exponential. Name it with -s to run it anyway",
             item->strategy, item->build, count_text(n).chars);
    return hopeless;
}

enum exit_code command_stack(const struct options *options) {
    struct cases cases = select_of_function(options), runnable = select_runnable(options, cases);
    struct sizes sizes = select_sizes(options, cases.items[0]->function);
    json_t *records = json_array();
    for (size_t i = 0; i < runnable.count; i++)
        for (size_t s = 0; s < sizes.count; s++)
            if (!is_hopeless(options, runnable.items[i], sizes.items[s]))
                json_array_append_new(
                    records, measure_stack(runnable.items[i], sizes.items[s], options->limits));
    free(sizes.items);
    return show(options, cases, records, view_stack);
}

enum exit_code command_growth(const struct options *options) {
    struct cases cases = select_of_function(options), runnable = select_runnable(options, cases);
    json_t *records = json_array(), *record;
    for (size_t i = 0; i < runnable.count; i++) {
        struct growth growth = measure_growth(runnable.items[i], options->limits);
        json_array_append_new(records, growth_record(runnable.items[i], &growth));
    }
    if (!printed_as_json(options, cases, records))
        view_growth(cases, records);
    enum exit_code code = conclude(cases, records);
    size_t i;
    json_array_foreach (records, i, record) {
        const char *measured = growth_text(record);
        /* A case without a class has not met the expectation either. */
        if (has_option(options, OPTION_EXPECT) &&
            growth_class_named(measured) > options->expected_growth) {
            note("%s: expected %s growth at most, and got %s", case_text(record).chars,
                 growth_class_names[options->expected_growth],
                 *measured ? measured : status_text(record).chars);
            code = EXIT_FAULT_FOUND;
        }
    }
    return code;
}

/* N itself is run: that a larger n fits does not prove that N does. */
static bool completes_at_least(const struct options *options, const struct implementation *item,
                               struct threshold *threshold) {
    struct outcome outcome = run_checked(job_for(item, options->at_least, options->limits));
    if (outcome.status == RUN_OK || is_fault(outcome.status) || is_too_deep(outcome.status))
        threshold_observe(threshold, options->at_least, &outcome);
    if (outcome.status != RUN_OK)
        note("%s %s %s: expected to complete at n = %s, and got %s", item->function, item->strategy,
             item->build, count_text(options->at_least).chars, run_status_name(outcome.status));
    return outcome.status == RUN_OK;
}

enum exit_code command_threshold(const struct options *options) {
    struct cases cases = select_of_function(options), runnable = select_runnable(options, cases);
    require_result_fits(options, cases.items[0]->function, options->at_least);
    json_t *records = json_array();
    bool met = true;
    for (size_t i = 0; i < runnable.count; i++) {
        const struct implementation *item = runnable.items[i];
        struct growth growth = measure_growth(item, options->limits);
        struct threshold_plan plan = {.limits = options->limits,
                                      .range = threshold_range(item),
                                      .forecast_seconds = options->limits.seconds};
        /* So that an overflow at N is narrowed down like any other. */
        if (plan.range < options->at_least)
            plan.range = options->at_least;
        struct threshold threshold = measure_threshold(item, &growth, plan);
        if (has_option(options, OPTION_AT_LEAST))
            met &= completes_at_least(options, item, &threshold);
        json_array_append_new(records,
                              threshold_record(item, &threshold, options->limits.stack_bytes));
    }
    enum exit_code code = show(options, cases, records, view_threshold);
    return met ? code : EXIT_FAULT_FOUND;
}

enum exit_code command_time(const struct options *options) {
    struct cases asked = select_of_function(options);
    const char *function = asked.items[0]->function;
    const char *baseline = catalog_function(function)->baseline;
    if (options->baseline)
        baseline =
            names_require(cases_strategies(cases_where(catalog_cases(), function, NULL, NULL)),
                          options->baseline, "strategy");
    /* Fails if only the baseline, which is added next, could run. */
    select_runnable(&(struct options){0}, asked);
    struct options with_baseline = *options;
    if (options->strategies)
        with_baseline.strategies = formatted("%s,%s", options->strategies, baseline);
    struct cases cases = select_of_function(&with_baseline);
    struct cases runnable = select_runnable(options, cases);
    struct sizes sizes = select_sizes(options, function);

    json_t *records = json_array();
    for (size_t s = 0; s < sizes.count; s++) {
        struct cases group = {0};
        for (size_t i = 0; i < runnable.count; i++)
            if (strcmp(runnable.items[i]->strategy, baseline) == 0 ||
                !is_hopeless(options, runnable.items[i], sizes.items[s]))
                cases_add(&group, runnable.items[i]);
        measure_time(records, group, baseline, sizes.items[s], options->limits,
                     SECONDS_PER_TIMED_CASE);
        cases_free(&group);
    }
    free(sizes.items);
    return show(options, cases, records, view_time);
}

enum exit_code command_bench(const struct options *options) {
    bool quick = has_option(options, OPTION_QUICK);
    bool deterministic = has_option(options, OPTION_DETERMINISTIC);
    if (quick && deterministic)
        fail("--quick cannot make or check a baseline, so it does not go with --deterministic");
    struct cases cases = select_many(options), runnable = select_runnable(options, cases);
    document_require_room(options->output);
    enum sweep_kind kind = quick ? SWEEP_QUICK : deterministic ? SWEEP_DETERMINISTIC : SWEEP_FULL;
    json_t *records = sweep(runnable, kind, options->limits);
    json_t *context = context_describe(cases, options->limits,
                                       deterministic ? CONTEXT_TOOLCHAIN : CONTEXT_SOURCES);
    document_save(options->output, context, records);
    if (has_option(options, OPTION_JSON))
        document_print(stdout, context, records);
    else
        printf("Wrote %s results for %s cases to %s/results.json\n",
               count_text(json_array_size(records)).chars, count_text(runnable.count).chars,
               options->output);
    return conclude(cases, records);
}

enum exit_code command_compare(const struct options *options) {
    if (has_option(options, OPTION_JSON) && has_option(options, OPTION_MARKDOWN))
        fail("choose --json or --markdown, not both");
    const char *old_path = options->operands[1], *new_path = options->operands[2];
    json_t *old_document = document_load(old_path), *new_document = document_load(new_path);
    json_t *comparison = compare_documents(old_document, new_document, options->tolerance_percent);
    if (!comparison)
        fail("%s and %s have no result in common, so nothing was compared", old_path, new_path);
    if (has_option(options, OPTION_JSON)) {
        json_dumpf(comparison, stdout, JSON_INDENT(1) | JSON_REAL_PRECISION(7));
        putchar('\n');
    } else {
        view_comparison(comparison, has_option(options, OPTION_MARKDOWN));
    }
    return json_is_true(json_object_get(comparison, "passed")) ? EXIT_DONE : EXIT_FAULT_FOUND;
}
