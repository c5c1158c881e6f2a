#include "results/json/migration.h"

#include "base/memory.h"
#include "base/shell.h"
#include "results/warnings.h"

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
    } else if (record->status == STATUS_NONE && threshold->stopped_by == STOP_MAX_N) {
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

static void migrate_from_format_1(struct record *record, const json_t *object,
                                  const struct context *context) {
    if (record->measure == MEASURE_THRESHOLD)
        migrate_threshold(record);
    if (record->growth.kind == GROWTH_LINEAR &&
        json_is_true(json_object_get(object, "accelerating")))
        record->growth.kind = GROWTH_SUPERLINEAR;
    if (record->time.reference_strategy)
        record->time.other_algorithm = algorithms_differ(
            algorithm_of(context, record->name),
            algorithm_of(context, (struct case_name){record->name.function,
                                                     .strategy = record->time.reference_strategy}));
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

/* Format 2 told a program by its labels, kept its one shape in the context, and left warnings to
 * the table. */
static void migrate_from_format_2(struct record *record, const struct context *context) {
    const struct build *build = context_build(context, record->name.build);
    if (build && build->language)
        record->name.kind = SUBJECT_LANGUAGE;
    else if (same_text(record->name.strategy, PROGRAM_LABEL) &&
             same_text(record->name.build, PROGRAM_LABEL))
        record->name.kind = SUBJECT_PROGRAM;
    record->threshold.varies =
        record->name.kind != SUBJECT_CASE && record->status == STATUS_IRREGULAR;
    if (record->time.reference_strategy &&
        !same_text(record->time.reference_strategy, record->name.strategy))
        record->time.equals_reference = is_as_good_as_equal(&record->time);
    if (record->measure != MEASURE_THRESHOLD)
        return;
    add_warnings(record);
    const struct function_facts *function = context_function(context, record->name.function);
    if (record->name.kind == SUBJECT_PROGRAM)
        record->name.shape = shape_from_options(function ? function->input : NULL);
}

void migrate_record(struct record *record, const json_t *object, int format,
                    const struct context *context) {
    if (format <= 1)
        migrate_from_format_1(record, object, context);
    if (format <= 2)
        migrate_from_format_2(record, context);
}
