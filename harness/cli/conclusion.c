#include "cli/conclusion.h"

#include "base/memory.h"
#include "benchmark/describe_cases.h"
#include "program/describe_program.h"
#include "results/json/document_json.h"

#include <stdlib.h>

void note_limits_of(const struct selection *selection) {
    struct names functions = cases_functions(selection->cases);
    for (size_t i = 0; i < functions.count; i++) {
        struct cases own = cases_where(selection->catalog.cases, functions.items[i], NULL, NULL);
        const struct function *function = own.items[0]->function;
        struct names strategies = cases_strategies(own);
        if (function->prebuilt)
            note("%s links prebuilt code (%s), which keeps its own flags in every build",
                 function->name, function->prebuilt);
        if (!function->has_reference && strategies.count > 1)
            note("%s has no reference: its strategies must agree, but nothing else checked them",
                 function->name);
        else if (!function->has_reference)
            note("%s has no reference and only one strategy: nothing checked its values",
                 function->name);
        names_free(&strategies);
        cases_free(&own);
    }
    names_free(&functions);
}

void fail_on_any_problem(struct records records) {
    for (size_t i = 0; i < records.count; i++)
        fail_on(records.items[i].problem);
}

enum exit_code name_faults(struct records records) {
    struct names named = {0};
    for (const struct record *each = records.items; each < records.items + records.count; each++)
        if (is_fault(each->status) && !names_contain(named, case_text(each->name))) {
            names_add(&named, case_text(each->name));
            note("%s: %s", case_text(each->name), status_text(each));
        }
    enum exit_code code = named.count ? EXIT_FAULT_FOUND : EXIT_DONE;
    names_free(&named);
    return code;
}

enum exit_code conclude(struct answer answer) {
    enum exit_code code = name_faults(answer.records);
    for (size_t i = 0; i < answer.unmet.count; i++)
        note("%s", answer.unmet.items[i]);
    return answer.unmet.count ? EXIT_FAULT_FOUND : code;
}

void print_results(struct context context, struct records records) {
    /* A copy, since printing sorts them. */
    struct document document = {.context = context};
    APPEND_ALL(document.records, records);
    document_print(stdout, &document);
    document_free(&document);
}

bool printed_as_json(const struct options *options, const struct selection *selection,
                     struct records records) {
    if (!has_option(options, OPTION_JSON))
        return false;
    print_results(selection->kind == SUBJECT_CASE
                      ? describe_cases(&selection->catalog, selection->cases, options->limits,
                                       CONTEXT_MACHINE)
                      : describe_program(&options->program, options->limits, CONTEXT_MACHINE),
                  records);
    return true;
}
