/* Makes a request from a saved exploration, runs it, and judges what it finds against the answers
 * that the baseline file's saved checks have just given. */
#include "cli/check_exploration.h"

#include "base/files.h"
#include "base/memory.h"
#include "cli/baseline_explorations.h"
#include "cli/samples.h"
#include "cli/shell_commands.h"
#include "program/explore/exploration_answer.h"
#include "program/explore/program_oracle.h"
#include "program/saved_check.h"
#include "results/gate/saved_answers.h"

#include <stdlib.h>

const char *folder_of_saved_check(const char *file, const struct saved_check *saved) {
    /* The stored folder is relative to its file, so that it works in any checkout. */
    const char *folder = permanent_text("%s/%s", folder_of_file(file), saved->folder);
    return path_resolved(folder) ?: folder;
}

struct stored_checks stored_checks_in(const char *file) {
    struct stored_checks checks = {0};
    struct document baseline = load_or_start_baseline(file);
    for (size_t i = 0; i < baseline.records.count; i++) {
        const struct record *record = &baseline.records.items[i];
        const struct saved_check *saved = record_saved_check(record);
        if (!saved)
            continue;
        const char *folder = folder_of_saved_check(file, saved);
        struct stored_check check = {query_of_saved_check(record, folder), record->threshold};
        MAKE_PERMANENT(check.query.query.stacks);
        APPEND(checks, check);
    }
    document_free(&baseline);
    MAKE_PERMANENT(checks);
    return checks;
}

/* The saved paths start from the program's folder, and those of --writes from the current one. */
static struct names with_more_writes(struct names saved, struct names given) {
    struct names writes = {0};
    APPEND_ALL(writes, saved);
    for (size_t i = 0; i < given.count; i++) {
        const char *path = given.items[i];
        APPEND(writes, path[0] == '/' ? path : permanent_text("%s/%s", path_resolved("."), path));
    }
    MAKE_PERMANENT(writes);
    return writes;
}

void apply_options_of_check(const struct options *options, struct program *program) {
    if (program->limits_writes)
        program->writes = with_more_writes(program->writes, options->program.writes);
    if (!measures_a_program(options))
        return;
    program->command = options->program.command;
    program->folder = path_resolved(".");
}

/* One exploration that is being judged. */
struct judgement {
    const struct saved_exploration *saved;
    const char *folder;  /* from which it was saved. The samples' names start from here */
    const char *command; /* repeats the whole exploration */
    struct checked_file *file;
    struct check *check;
};

/* ---- What the file already holds */

/* Whether `found` is the same answer as `known`, or an overflow of the same recursion. Other
 * samples or another compiler can lead the search to another shape for one recursion. Both records
 * are thresholds of today's program, so their call sites can be compared. */
static bool stands_for(const struct record *known, const struct record *found) {
    if (record_order(known, found) == 0)
        return true;
    bool is_comparable = same_text(known->name.function, found->name.function) &&
                         known->stack_limit_bytes == found->stack_limit_bytes;
    bool both_overflow = known->threshold.verdict == VERDICT_OVERFLOWS &&
                         found->threshold.verdict == VERDICT_OVERFLOWS;
    if (!is_comparable || !both_overflow || found->threshold.cycle.count == 0)
        return false;
    struct sites known_sites = sites_in(known->threshold.cycle);
    struct sites found_sites = sites_in(found->threshold.cycle);
    return sites_are_within(&found_sites, &known_sites);
}

static bool is_among(struct records known, const struct record *found) {
    for (size_t i = 0; i < known.count; i++)
        if (stands_for(&known.items[i], found))
            return true;
    return false;
}

/* Whether an earlier failure of this file covers the same recursion. --update accepts a failure
 * that has no reasons, so such a failure must not hide a new one that has some. */
static bool was_reported(const struct judgement *judgement, const struct failure *found) {
    const struct check *check = judgement->check;
    for (size_t i = 0; i < check->failures.count; i++) {
        const struct failure *earlier = &check->failures.items[i];
        bool is_as_grave = earlier->reasons.count > 0 || found->reasons.count == 0;
        /* All the failures of one file point to the same text for its path. */
        if (earlier->file != found->file || !earlier->new)
            continue;
        if (is_as_grave && stands_for(earlier->new, found->new))
            return true;
    }
    return false;
}

/* ---- Judging */

/* The list is permanent. */
static struct names reasons_in(const struct record *record) {
    struct names reasons = {0};
    if (is_fault(record->status))
        APPEND(reasons, status_text(record));
    APPEND_ALL(reasons, record->unmet);
    MAKE_PERMANENT(reasons);
    return reasons;
}

static void judge_record(const struct judgement *judgement, const struct record *record,
                         const char *command, bool is_known) {
    struct failure failure = {.file = judgement->file->path,
                              .command = command,
                              .new = permanent_copy(record, sizeof *record),
                              .reasons = reasons_in(record)};
    bool is_new_overflow = record->threshold.verdict == VERDICT_OVERFLOWS && !is_known;
    bool fails = is_new_overflow || failure.reasons.count > 0;
    if (fails && !was_reported(judgement, &failure))
        APPEND(judgement->check->failures, failure);
}

static void judge_shape(const struct judgement *judgement, const struct program_query *query,
                        struct records records) {
    struct checked_file *file = judgement->file;
    const char *command = threshold_command(&query->program, &query->query);
    command = command_in_folder(command, query->program.folder);
    for (size_t i = 0; i < records.count; i++) {
        struct record answer =
            answer_to_save(file->path, query->program.folder, query, &records.items[i]);
        bool is_known = is_among(file->answers, &answer);
        judge_record(judgement, &answer, command, is_known);
        if (is_known || is_among(file->found.answers, &answer))
            continue;
        APPEND(file->found.answers, answer);
        judgement->check->new_answer_count++;
    }
}

/* These records are of samples, and have no shape that could be saved. */
static void judge_samples(const struct judgement *judgement, struct records records) {
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        const char *path = stored_sample_path(judgement->file->path, judgement->folder,
                                              shape_sample(record->name.shape));
        bool is_known = names_contain(judgement->saved->overflowing_samples, path);
        judge_record(judgement, record, judgement->command, is_known);
        if (is_known && record->threshold.verdict == VERDICT_OVERFLOWS)
            judgement->check->known_overflows++;
    }
}

/* Returns a failure that belongs to no one record. */
static struct failure failure_of_whole(const struct judgement *judgement, const char *reason) {
    struct failure failure = {.file = judgement->file->path, .command = judgement->command};
    APPEND(failure.reasons,
           permanent_text("exploring %s again: %s", judgement->saved->name, reason));
    MAKE_PERMANENT(failure.reasons);
    return failure;
}

static void judge_exploration(const struct judgement *judgement, const struct query *query,
                              const struct exploration *result) {
    for (size_t i = 0; i < result->queries.count; i++)
        judge_shape(judgement, &result->queries.items[i], result->answers[i].records);
    judge_samples(judgement, result->crashes);
    judge_samples(judgement, result->count.untested);
    struct names unmet = unmet_by_exploration(result, query);
    for (size_t i = 0; i < unmet.count; i++)
        APPEND(judgement->check->failures, failure_of_whole(judgement, unmet.items[i]));

    struct checked_file *file = judgement->file;
    struct saved_exploration updated = *judgement->saved;
    updated.overflowing_samples = overflowing_samples_of(file->path, judgement->folder, result);
    APPEND(file->found.explorations, updated);
    APPEND(judgement->check->coverage,
           permanent_text("%s was explored again. %s", judgement->saved->name,
                          names_joined(coverage_lines(result), " ")));
}

/* ---- Running */

/* Returns the paths of the samples, as seen from a folder. The list is permanent. */
static struct names samples_seen_from(const char *folder, const char *file,
                                      const struct saved_exploration *saved) {
    struct names paths = {0};
    for (size_t i = 0; i < saved->samples.count; i++)
        APPEND(paths, sample_path_in_folder(file, folder, saved->samples.items[i]));
    MAKE_PERMANENT(paths);
    return paths;
}

static const char *repeating_command(const struct exploration_request *request, const char *file,
                                     const struct saved_exploration *saved) {
    const char *folder = request->asked.program.folder;
    struct names paths = samples_seen_from(folder, file, saved);
    return command_in_folder(explore_command(&request->asked, request->options, paths), folder);
}

void check_exploration(const struct options *options, const struct saved_exploration *saved,
                       struct checked_file *file, struct check *check) {
    const char *folder = folder_of_saved_check(file->path, &saved->check);
    struct exploration_request request = {.asked = query_of_saved_exploration(saved, folder),
                                          .options = saved->options,
                                          .saved_checks = stored_checks_in(file->path)};
    apply_options_of_check(options, &request.asked.program);
    for (size_t i = 0; i < request.saved_checks.count; i++) {
        struct program *program = &request.saved_checks.items[i].query.program;
        if (same_text(program->name.function, saved->name))
            apply_options_of_check(options, program);
    }
    struct judgement judgement = {.saved = saved,
                                  .folder = folder,
                                  .command = repeating_command(&request, file->path, saved),
                                  .file = file,
                                  .check = check};

    struct names paths = samples_seen_from(folder, file->path, saved);
    struct exploration result = {.problem = read_samples(folder, paths, &request.samples)};
    if (!result.problem)
        result = explore_program(&request);
    if (result.problem) {
        struct failure failure = failure_of_whole(&judgement, result.problem);
        failure.could_not_explore = true;
        APPEND(check->failures, failure);
    } else {
        judge_exploration(&judgement, &request.asked.query, &result);
    }
    free(request.samples.items);
}
