/* `recbench check`: runs the saved checks of some baseline files again, and compares each new
 * answer with the stored one. The checks of all the files run together, to use every core, and are
 * then judged file by file. After that, it repeats each saved exploration. */
#include "cli/commands.h"

#include "base/memory.h"
#include "cli/check_exploration.h"
#include "cli/result_files.h"
#include "cli/shell_commands.h"
#include "cli/views.h"
#include "program/saved_check.h"
#include "results/final_verdicts.h"
#include "results/gate/compare.h"
#include "results/gate/explain.h"
#include "results/gate/saved_answers.h"
#include "results/json/document_json.h"
#include "results/machine.h"

#include <stdlib.h>

struct baseline_file {
    const char *path;
    struct document old; /* the stored records whose checks are run */
    struct document new; /* a record for each of those checks that could be run */
    /* The query for old.records.items[i] is at first_query + i in the list for all the files. */
    size_t first_query;
    struct saved_explorations explorations; /* those that --name allows */
    struct baseline_entries found;          /* by repeating them */
};

/* ---- From baseline files to queries */

static struct program_query query_for_record(const struct options *options, const char *path,
                                             const struct record *record) {
    const char *folder = folder_of_saved_check(path, record->threshold.saved_check);
    struct program_query query = query_of_saved_check(record, folder);
    apply_options_of_check(options, &query.program);
    return query;
}

/* Reads a baseline file, and appends a query for each saved check that --name allows. */
static struct baseline_file load_saved_checks(const struct options *options, const char *path,
                                              struct program_queries *queries) {
    struct document stored = load_results(path);
    struct baseline_file baseline = {
        .path = path,
        .old.context.architecture = stored.context.architecture,
        .first_query = queries->count,
    };
    const char *name = options->texts[OPTION_NAME];
    for (size_t i = 0; i < stored.records.count; i++) {
        const struct record *record = &stored.records.items[i];
        bool is_wanted = !name || same_text(name, record->name.function);
        if (is_wanted && record_saved_check(record)) {
            APPEND(*queries, query_for_record(options, path, record));
            APPEND(baseline.old.records, *record);
        }
    }
    for (size_t i = 0; i < stored.context.explorations.count; i++) {
        const struct saved_exploration *saved = &stored.context.explorations.items[i];
        if (!name || same_text(name, saved->name))
            APPEND(baseline.explorations, *saved);
    }
    if (baseline.old.records.count == 0 && baseline.explorations.count == 0)
        fail("%s has no saved check%s. `threshold` and `explore` store them, with --save-baseline",
             path, name ? permanent_text(" named %s", name) : "");
    return baseline;
}

static void require_one_program(const struct baseline_file *baselines, size_t count) {
    struct names names = {0};
    for (size_t i = 0; i < count; i++) {
        const struct baseline_file *baseline = &baselines[i];
        for (size_t r = 0; r < baseline->old.records.count; r++)
            names_add(&names, baseline->old.records.items[r].name.function);
        for (size_t e = 0; e < baseline->explorations.count; e++)
            names_add(&names, baseline->explorations.items[e].name);
    }
    if (names.count > 1)
        fail("the command after -- can stand for only one of %s. Choose with --name",
             names_joined(names, ", "));
    names_free(&names);
}

/* ---- Judging one file. Here `queries` and `answers` start at the file's first query. */

/* Fills in `baseline->new`, and compares it with the stored records. A check that could not be run
 * is left out of both sides, since it is reported as a failure of its own. */
static struct comparison compare_with_stored(const struct options *options,
                                             struct baseline_file *baseline,
                                             const struct program_query *queries,
                                             const struct answer *answers) {
    machine_describe_toolchain(&baseline->new.context);
    baseline->new.context.is_of_another_command = measures_a_program(options);
    struct document answered = {.context = baseline->old.context};
    for (size_t i = 0; i < baseline->old.records.count; i++) {
        if (answers[i].problem)
            continue;
        const struct record *old = &baseline->old.records.items[i];
        /* A saved check names one stack, so its answer has one record. */
        struct record new = portable_answer(answers[i].records.items[0], queries[i].program.folder);
        new.threshold.saved_check = old->threshold.saved_check;
        APPEND(answered.records, *old);
        APPEND(baseline->new.records, new);
    }
    finalise_verdicts(baseline->new.records);
    /* The comparison points into the records of `answered`, so they are not freed. */
    return compare_documents(&answered, &baseline->new, options->tolerance_percent);
}

/* Adds one file's comparison to the total, and frees its list of changes. */
static void add_comparison(struct comparison *total, struct comparison part) {
    APPEND_ALL(total->changes, part.changes);
    total->compared += part.compared;
    for (size_t direction = 0; direction < DIRECTIONS; direction++)
        total->gated[direction] += part.gated[direction];
    /* Only one line on the scope is printed. The first that tells of ungated bytes is kept. */
    if (!total->has_ungated_bytes) {
        total->scope = part.scope;
        total->has_ungated_bytes = part.has_ungated_bytes;
    }
    free(part.changes.items);
}

static bool got_worse(const struct comparison *comparison, const struct record *record) {
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const struct change *change = &comparison->changes.items[i];
        if (change->new == record && change->gated && change->direction == WORSE)
            return true;
    }
    return false;
}

/* Returns why the check could not be run, or else the expectations that it failed. */
static struct names reasons_for_failure(const struct answer *answer) {
    if (!answer->problem)
        return answer->unmet;
    struct names reasons = {0};
    APPEND(reasons, answer->problem);
    return reasons;
}

static const char *repeating_command(const struct program_query *query) {
    const char *command = threshold_command(&query->program, &query->query);
    return command_in_folder(command, query->program.folder);
}

/* Adds the file's changes and failures to `check`. */
static void judge_file(const struct options *options, struct baseline_file *baseline,
                       const struct program_query *queries, const struct answer *answers,
                       struct check *check) {
    add_comparison(&check->comparison, compare_with_stored(options, baseline, queries, answers));
    for (size_t i = 0; i < baseline->old.records.count; i++) {
        const struct record *old = &baseline->old.records.items[i];
        const struct record *new = stored_answer(&baseline->new, old);
        /* `new` is NULL only if the check could not be run, and then there is a reason. */
        struct names reasons = reasons_for_failure(&answers[i]);
        if (reasons.count > 0 || got_worse(&check->comparison, new)) {
            struct failure failure = {
                .file = baseline->path,
                .command = repeating_command(&queries[i]),
                .old = old,
                .new = new,
                .reasons = reasons,
            };
            APPEND(check->failures, failure);
        } else if (new->threshold.verdict == VERDICT_OVERFLOWS) {
            check->known_overflows++;
        } else if (new->threshold.verdict == VERDICT_INCONCLUSIVE) {
            check->known_inconclusive++;
        }
    }
}

static void explore_again(const struct options *options, struct baseline_file *baseline,
                          struct check *check) {
    if (has_option(options, OPTION_SAVED_ONLY)) {
        check->skipped_exploration_count += baseline->explorations.count;
        return;
    }
    check->exploration_count += baseline->explorations.count;
    struct checked_file file = {.path = baseline->path, .answers = baseline->new.records};
    for (size_t i = 0; i < baseline->explorations.count; i++)
        check_exploration(options, &baseline->explorations.items[i], &file, check);
    baseline->found = file.found;
}

/* ---- The command */

static void update_file(struct baseline_file *baseline) {
    APPEND_ALL(baseline->found.answers, baseline->new.records);
    store_in_baseline(baseline->path, baseline->found);
}

/* --update accepts a worse answer, but not a failed expectation or a check that could not be run.
 */
static bool may_store_answers(const struct check *check) {
    for (size_t i = 0; i < check->failures.count; i++)
        if (check->failures.items[i].reasons.count > 0)
            return false;
    return true;
}

enum exit_code command_check(const struct options *options) {
    bool wants_update = has_option(options, OPTION_UPDATE);
    if (wants_update && measures_a_program(options))
        fail("--update stores the answers of the saved commands, so it does not go with a command "
             "after --");

    struct names paths = operands_after_command(options);
    struct baseline_file *baselines = resize(NULL, paths.count, sizeof *baselines);
    struct program_queries queries = {0};
    for (size_t i = 0; i < paths.count; i++)
        baselines[i] = load_saved_checks(options, paths.items[i], &queries);
    if (measures_a_program(options))
        require_one_program(baselines, paths.count);

    struct answer *answers = answer_program_queries(queries);
    struct check check = {
        .comparison.tolerance_percent = options->tolerance_percent,
        .saved_check_count = queries.count,
    };
    for (size_t i = 0; i < paths.count; i++) {
        size_t first = baselines[i].first_query;
        /* The files may hold only explorations. */
        if (queries.count > 0)
            judge_file(options, &baselines[i], &queries.items[first], &answers[first], &check);
        explore_again(options, &baselines[i], &check);
    }

    check.was_updated = wants_update && may_store_answers(&check);
    if (check.was_updated)
        for (size_t i = 0; i < paths.count; i++)
            update_file(&baselines[i]);
    free(baselines);

    explain_check(&check);
    struct gate_style style = {.markdown = has_option(options, OPTION_MARKDOWN),
                               .lists_all = has_option(options, OPTION_ALL)};
    if (has_option(options, OPTION_JSON))
        check_print(stdout, &check);
    else
        view_check(&check, style);
    if (wants_update && !check.was_updated)
        note("nothing was stored, since a saved check could not be run or an expectation failed");
    bool passed = check.failures.count == 0 || check.was_updated;
    return passed ? EXIT_DONE : EXIT_FAULT_FOUND;
}
