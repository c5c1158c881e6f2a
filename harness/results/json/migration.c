#include "results/json/migration.h"

#include "base/memory.h"
#include "results/final_verdicts.h"
#include "results/warnings.h"

#include <string.h>

/* In format 1, `overflows_at` was the first n that did not fit, whether it overflowed or was
 * refused. */
static void migrate_threshold(struct record *record) {
    struct threshold *threshold = &record->threshold;
    unsigned long failed = threshold->overflows_at, completed = threshold->completes_at;
    threshold->tried_to =
        failed == NONE || (completed != NONE && completed > failed) ? completed : failed;
    /* An irregular one gave the largest n that finished, even above a failure. */
    if (completed != NONE && completed > failed)
        threshold->completes_at = NONE;
    threshold->verdict = VERDICT_INCONCLUSIVE;
    if (failed != NONE && threshold->limited_by == STATUS_REFUSED) {
        threshold->refuses_at = failed;
        threshold->overflows_at = NONE;
        record->cause = "0.1.0 did not look past a refusal";
    } else if (failed != NONE) {
        threshold->verdict = VERDICT_OVERFLOWS;
        threshold->safe_limit =
            threshold->completes_at == NONE ? NONE : threshold->completes_at / 2;
    } else if (record->threshold.boundary == BOUNDARY_NONE && threshold->stopped_by == STOP_MAX_N) {
        threshold->verdict = completed == NONE ? VERDICT_INCONCLUSIVE : VERDICT_FITS;
    } else if (!record->cause) {
        record->cause = threshold->stopped_by == STOP_MEMORY ? "the search ran out of memory"
                                                             : "the search ran out of time";
    }
}

static const char *algorithm_of(const struct context *context, struct case_name name) {
    const struct strategy_facts *strategy = context_strategy(context, name);
    return strategy ? strategy->algorithm : NULL;
}

static bool is_timed_against_reference(const struct record *record) {
    bool is_time = record->measure == MEASURE_TIME || record->measure == MEASURE_COLD_TIME;
    return is_time && record->time.reference_strategy;
}

static void migrate_from_format_1(struct record *record, const json_t *object,
                                  const struct context *context) {
    if (record->measure == MEASURE_THRESHOLD)
        migrate_threshold(record);
    if (record->measure == MEASURE_GROWTH && record->growth.kind == GROWTH_LINEAR &&
        json_is_true(json_object_get(object, "accelerating")))
        record->growth.kind = GROWTH_SUPERLINEAR;
    if (is_timed_against_reference(record))
        record->time.other_algorithm = algorithms_differ(
            algorithm_of(context, record->name),
            algorithm_of(context, (struct case_name){record->name.function,
                                                     .strategy = record->time.reference_strategy}));
}

/* Splits a command line as format 2 quoted it: with single quotes, and a backslash before a quote
 * that stands for itself. */
static struct names words_of_shell(const char *line) {
    struct names words = {0};
    char *end = permanent_copy(line, strlen(line) + 1);
    while (*line) {
        APPEND(words, end);
        bool is_quoted = false;
        for (; *line && (is_quoted || *line != ' '); line++) {
            if (*line == '\'') {
                is_quoted = !is_quoted;
                continue;
            }
            if (!is_quoted && line[0] == '\\' && line[1])
                line++;
            *end++ = *line;
        }
        *end++ = '\0';
        if (*line == ' ')
            line++;
    }
    return words;
}

static const struct shape *shape_from_options(const char *line) {
    struct names words = words_of_shell(line ?: "");
    struct shape_spelling spelling = {0};
    for (size_t i = 0; i + 1 < words.count; i += 2) {
        for (size_t part = 0; part < SHAPE_PARTS; part++)
            if (same_text(words.items[i], permanent_text("--%s", part_names[part])))
                spelling.parts[part] = words.items[i + 1];
        if (same_text(words.items[i], "--generate"))
            spelling.generator = words.items[i + 1];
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

/* Format 2 told a program by its labels, kept its one shape in the context, and left warnings to
 * the table. */
static void migrate_from_format_2(struct record *record, const struct context *context) {
    const struct build *build = context_build(context, record->name.build);
    if (build && build->language)
        record->name.kind = SUBJECT_LANGUAGE;
    else if (same_text(record->name.strategy, PROGRAM_LABEL) &&
             same_text(record->name.build, PROGRAM_LABEL))
        record->name.kind = SUBJECT_PROGRAM;
    if (is_timed_against_reference(record) &&
        !same_text(record->time.reference_strategy, record->name.strategy))
        record->time.equals_reference = is_as_good_as_equal(&record->time);
    if (record->measure != MEASURE_THRESHOLD)
        return;
    record->threshold.varies =
        record->name.kind != SUBJECT_CASE && record->threshold.boundary == BOUNDARY_IRREGULAR;
    add_warnings(record);
    warn_of_a_full_stack(record);
    const struct function_facts *function = context_function(context, record->name.function);
    if (record->name.kind == SUBJECT_PROGRAM)
        record->name.shape = shape_from_options(function ? function->input : NULL);
}

bool format_has_field(int format, const char *name) {
    if (same_text(name, "verdict"))
        return format >= 2;
    if (same_text(name, "kind"))
        return format >= 3;
    return true;
}

void migrate_context(struct context *context, int format) {
    /* Format 3 was measured as the current one is, so its baseline files can be updated in part. */
    if (format <= 2 && context->migrated_from == NONE)
        context->migrated_from = (unsigned long)format;
    if (context->migrated_from == 1) {
        /* It ran a case on a bare stack, and not on a thread, so all of its bytes differ. */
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
