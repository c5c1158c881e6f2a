#include "cli/commands.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/replace_file.h"
#include "cli/conclusion.h"
#include "cli/result_files.h"
#include "cli/samples.h"
#include "cli/shell_commands.h"
#include "cli/views.h"
#include "program/describe_program.h"
#include "program/explore/exploration.h"
#include "results/final_verdicts.h"

#include <sys/stat.h>

static const char *next_free_path(const char *folder) {
    for (unsigned number = 1;; number++)
        if (lstat(permanent_text("%s/overflow-%u", folder, number), &(struct stat){0}) != 0)
            return permanent_text("%s/overflow-%u", folder, number);
}

static void save_inputs(const char *folder, const struct exploration *result, FILE *stream) {
    if (!result->queries.count || !result->answers[0].overflow.stack_bytes)
        note("nothing was saved: no shape overflowed");
    for (size_t i = 0; i < result->queries.count && result->answers[i].overflow.stack_bytes; i++) {
        const struct program_query *asked = &result->queries.items[i];
        const char *command = save_overflow(&asked->program, &asked->query,
                                            result->answers[i].overflow, next_free_path(folder));
        if (command)
            fprintf(stream, "%s%s\n", i ? "" : "\nSaved inputs. These show the overflows:\n",
                    command);
    }
}

/* What stands in the way of an expectation, beyond the shapes' own verdicts. */
static void add_doubts(const struct query *query, const struct exploration *result,
                       struct names *unmet) {
    if (!query->expects_safe && !query->max_stack)
        return;
    for (size_t i = 0; i < result->crashes.count; i++)
        APPEND(*unmet, permanent_text("expected a safe verdict, and %s overflows",
                                      shape_sample(result->crashes.items[i].name.shape)));
    if (result->basis.untried)
        APPEND(*unmet, "expected a safe verdict, and some constructs were not tried");
    if (!result->queries.count && !result->crashes.count && !result->notices_damage)
        APPEND(*unmet, "expected a safe verdict, and no shape was found in a program that accepts "
                       "anything. Have it exit with an error on bad input");
}

enum exit_code command_explore(const struct options *options) {
    if (!measures_a_program(options))
        fail("explore needs a program after --, as in: recbench explore samples -- ./parser");
    if (count_in_command(&options->program, "{n}"))
        fail("explore has no {n} to put in the command. `recbench threshold` does");
    const char *folder = options->texts[OPTION_SAVE];
    struct query query = threshold_query(options);
    query.naming = NAMES_SHAPE_TOO;
    query.may_be_rejected = query.wants_any_cycle = true;
    struct samples samples =
        read_samples((struct names){options->operands.items + 1, options->operands.count - 1});
    if (folder) {
        fail_on(folder_create(folder));
        fail_on(file_check_room(next_free_path(folder)));
    }
    struct exploration result = explore_program((struct program_query){options->program, query},
                                                samples, options->most_runs);
    fail_on(result.problem);
    for (size_t i = 0; i < result.queries.count; i++)
        finalise_verdicts(result.answers[i].records);
    if (!result.notices_damage)
        note("%s accepted every damaged sample, so valid input could not be told from junk, and "
             "keywords from other words. If it can exit with an error on bad input, have it do so",
             case_text(options->program.name));
    struct answer all = joined_answers(result.answers, result.queries.count);
    APPEND_ALL(all.records, result.crashes);
    add_doubts(&query, &result, &all.unmet);
    if (has_option(options, OPTION_SAVE_BASELINE))
        save_answers(options->texts[OPTION_SAVE_BASELINE], &options->program, &query, all.records);
    bool is_json = has_option(options, OPTION_JSON);
    if (is_json) {
        struct context context =
            describe_program(&options->program, options->limits, CONTEXT_MACHINE);
        context.explored = result.basis;
        print_results(context, all.records);
    } else {
        view_shapes(&result);
    }
    if (folder)
        save_inputs(folder, &result, is_json ? stderr : stdout);
    fprintf(is_json ? stderr : stdout,
            "%sRepetition cannot make length fields, indentation or names that must differ. For "
            "those, use `recbench threshold --generate`.\n%s\n",
            is_json || !all.records.count ? "" : "\n", basis_text(&result));
    return conclude(all);
}
