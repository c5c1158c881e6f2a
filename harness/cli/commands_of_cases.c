/* The commands that only a case can answer. */
#include "cli/commands.h"

#include "base/memory.h"
#include "benchmark/case_measures.h"
#include "benchmark/disassembly.h"
#include "benchmark/recursion_marks.h"
#include "benchmark/timing/timer.h"
#include "cli/conclusion.h"
#include "cli/views.h"

#include <string.h>

enum exit_code command_list(const struct options *options) {
    struct selection selection = select_many(options);
    if (!printed_as_json(options, &selection, (struct records){0}))
        view_list(selection.cases);
    return EXIT_DONE;
}

static const char *why_unfinished(const struct built_case *item, const struct record *record,
                                  struct limits limits) {
    const char *stack = size_text((double)limits.stack_bytes);
    const char *detail = permanent_text("%s%s", record->cause ? ": " : "", record->cause ?: "");
    if (record->status == STATUS_OVERFLOW)
        return permanent_text("stack overflow: it needs more than the %s stack%s", stack, detail);
    if (record->status == STATUS_REFUSED)
        return permanent_text("stack-limit: it turned back by itself, on a stack of %s", stack);
    if (record->status == STATUS_OUT_OF_MEMORY)
        return permanent_text("out of memory: it needs more than %s of heap%s",
                              size_text((double)limits.memory_bytes), detail);
    if (record->status != STATUS_TIMEOUT || record->cause)
        return status_text(record);
    return permanent_text("timeout: not finished after %g s%s%s%s", limits.seconds,
                          item->exponential ? ". Its call tree is exponential in n" : "",
                          item->try_instead ? "; try -s " : "", item->try_instead ?: "");
}

/* For the commands that run one case, and have no answer unless it finishes. */
static enum exit_code conclude_one(const struct selection *selection, const struct record *record,
                                   struct limits limits) {
    if (record->status == STATUS_OK) {
        note_limits_of(selection);
        return EXIT_DONE;
    }
    note("%s, n = %s: %s", case_text(record->name), count_text(record->n),
         why_unfinished(selection->cases.items[0], record, limits));
    return is_fault(record->status) ? EXIT_FAULT_FOUND : EXIT_UNFINISHED;
}

enum exit_code command_eval(const struct options *options) {
    struct selection selection = select_one(options, NULL, USUAL_BUILD);
    struct record record =
        measure_value(&selection.catalog, selection.cases.items[0],
                      select_sizes(options, &selection).items[0], options->limits, true);
    fail_on(record.problem);
    if (!printed_as_json(options, &selection, (struct records){&record, 1}) && record.value)
        puts(record.value);
    return conclude_one(&selection, &record, options->limits);
}

enum exit_code command_trace(const struct options *options) {
    struct selection selection = select_one(options, "naive", "gcc-O0");
    const struct built_case *item = selection.cases.items[0];
    unsigned long n = select_sizes(options, &selection).items[0];
    if (!item->has_call_trace)
        fail("%s/%s.c has no trace points: add TRACE_CALL, TRACE_RETURN or TRACE to it",
             item->name.function, item->name.strategy);
    struct call_trace trace =
        call_trace_run(&selection.catalog, item, n, options->limits, options->call_trace_limit);
    fail_on(trace.run.problem);
    view_call_trace(item->name, n, &trace);
    struct record record = record_of_run(item->name, MEASURE_VALUE, &trace.run);
    call_trace_free(&trace);
    return conclude_one(&selection, &record, options->limits);
}

enum exit_code command_asm(const struct options *options) {
    struct selection selection = select_of_function(options);
    bool were_named = has_option(options, OPTION_STRATEGY);
    if (!were_named) {
        const char *usual = names_match(cases_strategies(selection.cases), "accumulator");
        selection.cases = cases_where(
            selection.cases, NULL, usual ? usual : selection.cases.items[0]->name.strategy, NULL);
    }
    struct cases cases = runnable_cases(&selection, were_named);
    for (size_t i = 0; i < cases.count; i++) {
        struct listing listing = disassemble(cases.items[i]);
        if (!listing.count)
            fail("asm needs objdump, from binutils, and that could not be run");
        mark_recursion(listing);
        view_asm(cases.items[i], listing, i == 0);
        listing_free(&listing);
    }
    return EXIT_DONE;
}

/* The reference strategy is timed in every chosen build, even if -s has left it out. */
static void add_reference_strategy(struct selection *selection, const char *reference_strategy) {
    struct names builds = cases_builds(selection->cases);
    struct cases all =
        cases_where(selection->catalog.cases, selection->cases.items[0]->name.function, NULL, NULL);
    struct cases chosen = {0};
    for (size_t i = 0; i < all.count; i++) {
        struct case_name name = all.items[i]->name;
        if (cases_find(selection->cases, name) ||
            (strcmp(name.strategy, reference_strategy) == 0 && names_contain(builds, name.build)))
            APPEND(chosen, all.items[i]);
    }
    selection->cases = chosen;
}

enum exit_code command_time(const struct options *options) {
    struct selection selection = select_of_function(options);
    const struct function *function = selection.cases.items[0]->function;
    const char *reference_strategy = function->reference_strategy;
    if (has_option(options, OPTION_BASELINE))
        reference_strategy = names_require(
            cases_strategies(cases_where(selection.catalog.cases, function->name, NULL, NULL)),
            options->texts[OPTION_BASELINE], "strategy");
    /* First, so that it fails if only the reference strategy could run. */
    runnable_cases(&selection, has_option(options, OPTION_STRATEGY));
    add_reference_strategy(&selection, reference_strategy);
    struct cases runnable = runnable_cases(&selection, false);
    struct names builds = cases_builds(runnable);
    struct sizes sizes = select_sizes(options, &selection);

    struct timing_request request = {.reference_strategy = reference_strategy,
                                     .limits = options->limits,
                                     .is_cold = has_option(options, OPTION_COLD),
                                     .seconds_per_case = 0.012,
                                     .spare_time = 8};
    struct records records = {0};
    for (size_t s = 0; s < sizes.count; s++)
        for (size_t b = 0; b < builds.count; b++) {
            struct cases group = {0};
            for (size_t i = 0; i < runnable.count; i++) {
                const struct built_case *item = runnable.items[i];
                if (strcmp(item->name.build, builds.items[b]) == 0 &&
                    (strcmp(item->name.strategy, reference_strategy) == 0 ||
                     !is_left_out_as_exponential(options, item, sizes.items[s])))
                    APPEND(group, item);
            }
            request.n = sizes.items[s];
            measure_time(&selection.catalog, group, request, &records);
            cases_free(&group);
        }
    fail_on_any_problem(records);
    if (!printed_as_json(options, &selection, records))
        view_time(selection.cases, records, reference_strategy);
    note_limits_of(&selection);
    return name_faults(records);
}
