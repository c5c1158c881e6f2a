/* `list`, `eval`, `trace` and `asm`: the commands that show the cases and what one of them does. */
#include "cli/commands.h"

#include "base/memory.h"
#include "benchmark/case_measures.h"
#include "benchmark/disassembly.h"
#include "benchmark/recursion_marks.h"
#include "cli/conclusion.h"
#include "cli/views.h"

enum exit_code command_list(const struct options *options) {
    struct selection selection = select_many(options);
    struct records no_records = {0};
    if (has_option(options, OPTION_JSON))
        print_selection_results(options, &selection, no_records);
    else
        view_list(selection.cases);
    return EXIT_DONE;
}

static const char *timeout_text(const struct built_case *item, double seconds) {
    const char *text = permanent_text("timeout: not finished after %g s", seconds);
    if (item->exponential)
        text = permanent_text("%s. Its call tree is exponential in n", text);
    if (item->try_instead)
        text = permanent_text("%s; try -s %s", text, item->try_instead);
    return text;
}

static const char *why_unfinished(const struct built_case *item, const struct record *record,
                                  struct limits limits) {
    const char *stack = size_text((double)limits.stack_bytes);
    const char *heap = size_text((double)limits.memory_bytes);
    const char *cause = record->cause ? permanent_text(": %s", record->cause) : "";
    if (record->status == STATUS_OVERFLOW)
        return permanent_text("stack overflow: it needs more than the %s stack%s", stack, cause);
    if (record->status == STATUS_REFUSED)
        return permanent_text("stack-limit: it stopped at its own depth limit, on a stack of %s",
                              stack);
    if (record->status == STATUS_OUT_OF_MEMORY)
        return permanent_text("out of memory: it needs more than %s of heap%s", heap, cause);
    if (record->status == STATUS_TIMEOUT && !record->cause)
        return timeout_text(item, limits.seconds);
    return status_text(record);
}

/* Returns the exit code of `eval` or `trace`, which succeed only if their one run finishes. */
static enum exit_code conclude_single_run(const struct selection *selection,
                                          const struct record *record, struct limits limits) {
    if (record->status == STATUS_OK) {
        note_caveats(selection);
        return EXIT_DONE;
    }
    const char *reason = why_unfinished(selection->cases.items[0], record, limits);
    note("%s, n = %s: %s", case_text(record->name), count_text(record->n), reason);
    return is_fault(record->status) ? EXIT_FAULT_FOUND : EXIT_UNFINISHED;
}

enum exit_code command_eval(const struct options *options) {
    const char *functions_own_default = NULL;
    struct selection selection = select_one(options, functions_own_default, USUAL_BUILD);
    const struct built_case *item = selection.cases.items[0];
    unsigned long n = select_sizes(options, &selection).items[0];

    bool show_streams = true;
    struct record record =
        measure_value(&selection.catalog, item, n, options->limits, show_streams);
    fail_on(record.problem);
    struct records records = {.items = &record, .count = 1};
    if (has_option(options, OPTION_JSON))
        print_selection_results(options, &selection, records);
    else if (record.value)
        puts(record.value);
    return conclude_single_run(&selection, &record, options->limits);
}

static const char *how_to_add_a_trace_point(struct case_name name) {
    return permanent_text(
        "%s/%s has no trace points, so there is nothing to show.\n"
        "Add one like this at the start of the function that recurses, and run this again:\n"
        "    TRACE_CALL(\"%s(%%lu)\", n);\n"
        "It takes printf's formats, and %%Zd for an mpz_t. The code that is measured leaves it "
        "out.",
        name.function, name.strategy, name.function);
}

enum exit_code command_trace(const struct options *options) {
    struct selection selection = select_one(options, "naive", "gcc-O0");
    const struct built_case *item = selection.cases.items[0];
    unsigned long n = select_sizes(options, &selection).items[0];
    if (!item->has_call_trace)
        fail_on(how_to_add_a_trace_point(item->name));

    struct call_trace trace =
        call_trace_run(&selection.catalog, item, n, options->limits, options->call_trace_limit);
    fail_on(trace.run.problem);
    view_call_trace(item->name, n, &trace);
    struct record record = record_of_run(item->name, MEASURE_VALUE, &trace.run);
    call_trace_free(&trace);
    return conclude_single_run(&selection, &record, options->limits);
}

/* The accumulator makes a tail call, so its machine code shows whether that became a jump. */
static const char *default_strategy_for_asm(struct cases cases) {
    const char *accumulator = names_match(cases_strategies(cases), "accumulator");
    return accumulator ?: cases.items[0]->name.strategy;
}

enum exit_code command_asm(const struct options *options) {
    struct selection selection = select_of_function(options);
    if (!has_option(options, OPTION_STRATEGY)) {
        const char *strategy = default_strategy_for_asm(selection.cases);
        selection.cases = cases_where(selection.cases, NULL, strategy, NULL);
    }

    struct cases cases = runnable_cases_with_notes(options, &selection);
    for (size_t i = 0; i < cases.count; i++) {
        struct listing listing = disassemble(cases.items[i]);
        if (listing.count == 0)
            fail("asm needs objdump, from binutils, and that could not be run");
        mark_recursion(listing);
        bool is_first = i == 0;
        view_asm(cases.items[i], listing, is_first);
        listing_free(&listing);
    }
    return EXIT_DONE;
}
