/* The migrations, from the oldest format to the newest. Releases 0.1.0, 0.2.0 and 0.3.0 wrote
 * formats 1, 2 and 3. An old record passes through each later migration in turn. */
#include "results/json/migration.h"

#include "base/memory.h"
#include "results/final_verdicts.h"
#include "results/warnings.h"

#include <string.h>

static bool is_timed_against_reference(const struct record *record) {
    bool is_time = record->measure == MEASURE_TIME || record->measure == MEASURE_COLD_TIME;
    return is_time && record->time.reference_strategy;
}

/* ---- Format 1 */

/* Format 1 had no `tried_to`, so the larger of the two n that it did store stands in for that. */
static void migrate_run_sizes(struct threshold *threshold) {
    unsigned long failed_at = threshold->overflows_at;
    unsigned long completed_at = threshold->completes_at;
    if (failed_at == NONE) {
        threshold->tried_to = completed_at;
    } else if (completed_at != NONE && completed_at > failed_at) {
        /* An irregular threshold gave the largest n that completed, even above a failure. The
         * largest one below the failure is not known. */
        threshold->tried_to = completed_at;
        threshold->completes_at = NONE;
    } else {
        threshold->tried_to = failed_at;
    }
}

/* Format 1 had no verdicts, and its `overflows_at` was the first n that did not complete, whether
 * that run overflowed or was refused. */
static void migrate_verdict(struct record *record) {
    struct threshold *threshold = &record->threshold;
    bool has_failure = threshold->overflows_at != NONE;
    bool reached_max_n =
        threshold->boundary == BOUNDARY_NONE && threshold->stopped_by == STOP_MAX_N;
    threshold->verdict = VERDICT_INCONCLUSIVE;
    bool was_refused = has_failure && threshold->limited_by == STATUS_REFUSED;
    if (was_refused) {
        threshold->refuses_at = threshold->overflows_at;
        threshold->overflows_at = NONE;
        record->cause = "0.1.0 did not look past a refusal";
    } else if (has_failure) {
        threshold->verdict = VERDICT_OVERFLOWS;
        /* The recommended limit is half of the largest n that completes. */
        threshold->safe_limit =
            threshold->completes_at == NONE ? NONE : threshold->completes_at / 2;
    } else if (reached_max_n) {
        if (threshold->completes_at != NONE)
            threshold->verdict = VERDICT_FITS;
    } else if (!record->cause) {
        /* The search was cut short, and format 1 knew only these two reasons for that. */
        record->cause = threshold->stopped_by == STOP_MEMORY ? "the search ran out of memory"
                                                             : "the search ran out of time";
    }
}

static const char *algorithm_of(const struct context *context, struct case_name name) {
    const struct strategy_facts *strategy = context_strategy(context, name);
    return strategy ? strategy->algorithm : NULL;
}

static void migrate_from_format_1(struct record *record, const json_t *object,
                                  const struct context *context) {
    if (record->measure == MEASURE_THRESHOLD) {
        migrate_run_sizes(&record->threshold);
        migrate_verdict(record);
    }
    /* Format 1 had no superlinear class, and marked such growth with a flag. */
    if (record->measure == MEASURE_GROWTH && record->growth.kind == GROWTH_LINEAR &&
        json_is_true(json_object_get(object, "accelerating")))
        record->growth.kind = GROWTH_SUPERLINEAR;
    if (is_timed_against_reference(record)) {
        struct case_name reference = record->name;
        reference.strategy = record->time.reference_strategy;
        record->time.other_algorithm = algorithms_differ(algorithm_of(context, record->name),
                                                         algorithm_of(context, reference));
    }
}

/* ---- Format 2 */

/* Splits a command line as format 2 quoted it: with single quotes, and with a backslash before a
 * quote that stands for itself. The words are permanent, and the caller frees the list. */
static struct names split_shell_words(const char *line) {
    struct names words = {0};
    /* The words are written over a copy of the line, since they are never longer than it. */
    char *output = permanent_copy(line, strlen(line) + 1);
    while (*line) {
        APPEND(words, output);
        bool is_quoted = false;
        while (*line && (is_quoted || *line != ' ')) {
            if (*line == '\'') {
                is_quoted = !is_quoted;
            } else {
                if (!is_quoted && line[0] == '\\' && line[1])
                    line++;
                *output = *line;
                output++;
            }
            line++;
        }
        *output = '\0';
        output++;
        if (*line == ' ')
            line++;
    }
    return words;
}

/* Format 2 had one shape for a program, and kept it in the context as a line of options, such as
 * `--open '(' --close ')'`. */
static const struct shape *shape_from_context(const struct context *context, const char *program) {
    const struct function_facts *function = context_function(context, program);
    struct names words = split_shell_words(function && function->input ? function->input : "");
    struct shape_spelling spelling = {0};
    for (size_t i = 0; i + 1 < words.count; i += 2) {
        const char *option = words.items[i];
        const char *value = words.items[i + 1];
        for (size_t part = 0; part < SHAPE_PARTS; part++) {
            if (same_text(option, permanent_text("--%s", part_names[part])))
                spelling.parts[part] = value;
        }
        if (same_text(option, "--generate"))
            spelling.generator = value;
    }
    names_free(&words);
    return shape_parse(spelling);
}

/* 0.2.0 called a stack safe however little of it was left. */
static void warn_of_a_full_stack(struct record *record) {
    enum { SIGNAL_FRAME_BYTES = 4096 };
    const struct threshold *threshold = &record->threshold;
    size_t stack_bytes = size_of_deepest_stack(record);
    if (!is_safe(threshold->verdict) || threshold->reserve_bytes == NONE ||
        threshold->peak_stack_bytes >= stack_bytes)
        return;
    if (threshold->peak_stack_bytes + threshold->reserve_bytes + SIGNAL_FRAME_BYTES > stack_bytes)
        add_warning(record, "no room is left for a signal, or for lazy binding");
}

/* Format 2 had no "kind". A language was known by its build, and a program by its labels. */
static void migrate_kind(struct case_name *name, const struct context *context) {
    const struct build *build = context_build(context, name->build);
    if (build && build->language)
        name->kind = SUBJECT_LANGUAGE;
    else if (same_text(name->strategy, PROGRAM_LABEL) && same_text(name->build, PROGRAM_LABEL))
        name->kind = SUBJECT_PROGRAM;
}

static void migrate_from_format_2(struct record *record, const struct context *context) {
    migrate_kind(&record->name, context);
    if (is_timed_against_reference(record) &&
        !same_text(record->time.reference_strategy, record->name.strategy))
        record->time.equals_reference = is_as_good_as_equal(&record->time);
    if (record->measure != MEASURE_THRESHOLD)
        return;

    /* Format 2 had no `varies`, so an irregular boundary stands in for it. That does not hold for
     * a case of the benchmark, which is taken to give the same figures in every run. */
    record->threshold.varies =
        record->name.kind != SUBJECT_CASE && record->threshold.boundary == BOUNDARY_IRREGULAR;
    /* Format 2 stored no warnings. */
    derive_warnings(record);
    warn_of_a_full_stack(record);
    if (record->name.kind == SUBJECT_PROGRAM)
        record->name.shape = shape_from_context(context, record->name.function);
}

/* ---- What the reader calls */

bool format_has_field(int format, const char *name) {
    if (same_text(name, "verdict"))
        return format >= 2;
    if (same_text(name, "kind"))
        return format >= 3;
    return true;
}

void migrate_context(struct context *context, int format) {
    /* `migrated_from` marks results that were measured in an older way, which only formats 1 and 2
     * were. A baseline file of format 3 stays unmarked, so that it can be updated in part. */
    if (format <= 2 && context->migrated_from == NONE)
        context->migrated_from = (unsigned long)format;
    if (context->migrated_from == 1) {
        /* 0.1.0 ran a case on a bare stack, and not on a thread, so all of its bytes differ. */
        context->older_method = "0.1.0";
        context->older_search = "0.1.0";
    } else if (context->migrated_from == 2) {
        context->older_search = "0.2.0";
    }
}

void migrate_record(struct record *record, const json_t *object, int format,
                    const struct context *context) {
    if (format <= 1)
        migrate_from_format_1(record, object, context);
    if (format <= 2)
        migrate_from_format_2(record, context);
}

void migrate_records(struct records records, int format) {
    /* Up to format 3, these judgements were left to the report. */
    if (format <= 3)
        finalise_verdicts(records);
}
