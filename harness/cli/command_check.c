#include "cli/commands.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/shell.h"
#include "cli/result_files.h"
#include "cli/shell_commands.h"
#include "cli/views.h"
#include "program/saved_check.h"
#include "results/final_verdicts.h"
#include "results/gate/compare.h"
#include "results/gate/saved_answers.h"
#include "results/json/document_json.h"
#include "results/machine.h"

#include <stdlib.h>

/* One file's share of the saved checks, which start at `first`. */
struct baseline_file {
    const char *path;
    struct document old, new;
    size_t first;
};

static struct baseline_file add_saved_checks(const struct options *options, const char *path,
                                             struct program_queries *queries) {
    struct document stored = load_results(path);
    struct baseline_file baseline = {path, .old.context.architecture = stored.context.architecture,
                                     .first = queries->count};
    const char *name = options->texts[OPTION_NAME];
    for (const struct record *each = stored.records.items;
         each < stored.records.items + stored.records.count; each++) {
        if (!record_saved_check(each) || (name && !same_text(name, each->name.function)))
            continue;
        const char *folder =
            permanent_text("%s/%s", folder_of_file(path), each->threshold.saved_check->folder);
        struct program_query query = query_of_saved_check(each, path_resolved(folder) ?: folder);
        if (measures_a_program(options)) {
            query.program.command = options->program.command;
            query.program.folder = path_resolved(".");
        }
        APPEND(*queries, query);
        APPEND(baseline.old.records, *each);
    }
    if (!baseline.old.records.count)
        fail("%s has no question%s%s. `threshold` and `explore` store them, with --save-baseline",
             path, name ? " named " : "", name ?: "");
    return baseline;
}

static void require_one_program(struct program_queries queries) {
    struct names names = {0};
    for (size_t i = 0; i < queries.count; i++)
        names_add(&names, queries.items[i].program.name.function);
    if (names.count > 1)
        fail("the command after -- can stand for only one of %s. Choose with --name",
             names_joined(names, ", "));
    names_free(&names);
}

static const char *repeating_command(const struct program_query *query) {
    const char *folder = path_between(path_resolved("."), query->program.folder),
               *command = threshold_command(&query->program, &query->query);
    return same_text(folder, ".")
               ? command
               : permanent_text(
                     "(cd %s && %s)",
                     shell_words((struct names){
                         (const char *[]){*folder == '.' ? folder : permanent_text("./%s", folder)},
                         1}),
                     command);
}

static bool got_worse(const struct comparison *comparison, const struct record *record) {
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const struct change *change = &comparison->changes.items[i];
        if (change->new == record && change->gated && change->direction == WORSE)
            return true;
    }
    return false;
}

static void add_comparison(struct comparison *all, struct comparison more) {
    APPEND_ALL(all->changes, more.changes);
    all->compared += more.compared;
    for (size_t i = 0; i < DIRECTIONS; i++)
        all->gated[i] += more.gated[i];
    all->scope = all->leaves_out_bytes ? all->scope : more.scope;
    all->leaves_out_bytes |= more.leaves_out_bytes;
    free(more.changes.items);
}

/* `queries` and `answers` are the baseline file's own. Returns whether --update may store them. */
static bool judge(const struct options *options, struct baseline_file *baseline,
                  const struct program_query *queries, const struct answer *answers,
                  struct check *check) {
    struct records all = baseline->old.records;
    struct document asked = {.context = baseline->old.context};
    machine_describe_toolchain(&baseline->new.context);
    baseline->new.context.is_of_another_command = measures_a_program(options);
    for (size_t i = 0; i < all.count; i++)
        if (!answers[i].problem) {
            struct record answer =
                portable_answer(answers[i].records.items[0], queries[i].program.folder);
            answer.threshold.saved_check = all.items[i].threshold.saved_check;
            APPEND(asked.records, all.items[i]);
            APPEND(baseline->new.records, answer);
        }
    finalise_verdicts(baseline->new.records);
    add_comparison(&check->comparison,
                   compare_documents(&asked, &baseline->new, options->tolerance_percent));
    bool may_store = true;
    for (size_t i = 0; i < all.count; i++) {
        struct failure failure = {baseline->path, repeating_command(&queries[i]), &all.items[i],
                                  stored_answer(&baseline->new, &all.items[i]), answers[i].unmet};
        if (answers[i].problem)
            failure.reasons =
                (struct names){permanent_copy(&answers[i].problem, sizeof(char *)), 1};
        may_store &= !failure.reasons.count;
        if (failure.reasons.count || got_worse(&check->comparison, failure.new)) {
            APPEND(check->failures, failure);
            continue;
        }
        enum verdict verdict = failure.new->threshold.verdict;
        check->known_overflows += verdict == VERDICT_OVERFLOWS;
        check->known_inconclusive += verdict == VERDICT_INCONCLUSIVE;
    }
    return may_store;
}

enum exit_code command_check(const struct options *options) {
    bool is_update = has_option(options, OPTION_UPDATE), may_store = true;
    if (is_update && measures_a_program(options))
        fail("--update stores the answers of the saved commands, so it does not go with a command "
             "after --");
    size_t count = options->operands.count - 1;
    struct baseline_file *baselines = resize(NULL, count, sizeof *baselines);
    struct program_queries queries = {0};
    for (size_t i = 0; i < count; i++)
        baselines[i] = add_saved_checks(options, options->operands.items[i + 1], &queries);
    if (measures_a_program(options))
        require_one_program(queries);
    struct answer *answers = answer_program_queries(queries);
    struct check check = {.comparison.tolerance_percent = options->tolerance_percent,
                          .saved_check_count = queries.count};
    for (struct baseline_file *each = baselines; each < baselines + count; each++)
        may_store &=
            judge(options, each, queries.items + each->first, answers + each->first, &check);
    check.was_updated = is_update && may_store;
    for (size_t i = 0; i < count && check.was_updated; i++)
        update_answers(baselines[i].path, baselines[i].new.records);
    if (has_option(options, OPTION_JSON))
        check_print(stdout, &check);
    else
        view_check(&check, has_option(options, OPTION_MARKDOWN));
    if (is_update && !may_store)
        note("nothing was stored, since a question could not be asked or an expectation failed");
    free(baselines);
    return check.failures.count && !check.was_updated ? EXIT_FAULT_FOUND : EXIT_DONE;
}
