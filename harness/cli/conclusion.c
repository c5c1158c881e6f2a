/* Turns the records of a finished command into JSON, closing notes and an exit code. */
#include "cli/conclusion.h"

#include "base/memory.h"
#include "benchmark/describe_cases.h"
#include "program/describe_program.h"
#include "results/json/document_json.h"

static void note_caveats_of_function(const struct catalog *catalog, const char *name) {
    /* Even the strategies that were not selected count, since they check each other's values. */
    struct cases cases = cases_where(catalog->cases, name, NULL, NULL);
    struct names strategies = cases_strategies(cases);
    const struct function *function = cases.items[0]->function;
    if (function->prebuilt)
        note("%s links prebuilt code (%s), which keeps its own flags in every build", name,
             function->prebuilt);
    if (!function->has_reference) {
        if (strategies.count > 1)
            note("%s has no reference: its strategies must agree, but nothing else checked them",
                 name);
        else
            note("%s has no reference and only one strategy: nothing checked its values", name);
    }
    names_free(&strategies);
    cases_free(&cases);
}

void note_caveats(const struct selection *selection) {
    struct names functions = cases_functions(selection->cases);
    for (size_t i = 0; i < functions.count; i++)
        note_caveats_of_function(&selection->catalog, functions.items[i]);
    names_free(&functions);
}

void fail_on_any_problem(struct records records) {
    for (size_t i = 0; i < records.count; i++)
        fail_on(records.items[i].problem);
}

enum exit_code report_faults(struct records records) {
    struct names reported = {0};
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        if (!is_fault(record->status))
            continue;
        const char *subject = case_text(record->name);
        if (!names_contain(reported, subject)) {
            names_add(&reported, subject);
            note("%s: %s", subject, status_text(record));
        }
    }
    bool found_a_fault = reported.count > 0;
    names_free(&reported);
    return found_a_fault ? EXIT_FAULT_FOUND : EXIT_DONE;
}

enum exit_code conclude(struct answer answer) {
    enum exit_code code = report_faults(answer.records);
    for (size_t i = 0; i < answer.unmet.count; i++)
        note("%s", answer.unmet.items[i]);
    return answer.unmet.count > 0 ? EXIT_FAULT_FOUND : code;
}

void print_results(struct context context, struct records records) {
    /* Printing sorts the records, so the document gets a copy of the list. */
    struct document document = {.context = context};
    document.context.notes.items = notes_so_far(&document.context.notes.count);
    APPEND_ALL(document.records, records);
    document_print(stdout, &document);
    document_free(&document);
}

void print_selection_results(const struct options *options, const struct selection *selection,
                             struct records records) {
    struct context context;
    if (selection->kind == SUBJECT_CASE)
        context =
            describe_cases(&selection->catalog, selection->cases, options->limits, CONTEXT_MACHINE);
    else
        context = describe_program(&options->program, options->limits, CONTEXT_MACHINE);
    print_results(context, records);
}

FILE *stream_for_remarks(const struct options *options) {
    return has_option(options, OPTION_JSON) ? stderr : stdout;
}
