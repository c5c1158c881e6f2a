/* Prints what `compare --json` and `check --json` have found. */
#include "results/json/document_json.h"

#include "results/json/write_parts.h"

#include <math.h>

static const char *const direction_names[DIRECTIONS] = {
    [WORSE] = "worse", [BETTER] = "better", [NEW] = "new"};

static const char *const field_names[FIELDS] = {
    [FIELD_CASE] = "case",
    [FIELD_STATUS] = "status",
    [FIELD_GROWTH] = "growth",
    [FIELD_BYTES_PER_LEVEL] = "bytes_per_level",
    [FIELD_VERDICT] = "verdict",
    [FIELD_COMPLETES_AT] = "completes_at",
    [FIELD_MAX_N] = "reach", /* the stored name of the largest n to try */
    [FIELD_PEAK_STACK] = "peak_stack_bytes",
    [FIELD_PEAK_HEAP] = "peak_heap_bytes",
    [FIELD_ALLOCATIONS] = "allocations",
    [FIELD_INSTRUCTIONS] = "instructions",
    [FIELD_TIME] = "median_ns",
    [FIELD_VALUE] = "value",
    [FIELD_VALUE_DIGEST] = "value_digest",
};

static void put_count(json_t *object, const char *name, unsigned long count) {
    json_object_set_new(object, name, json_integer((json_int_t)count));
}

/* Leaves the field out if the value is NULL, as json_real(NAN) and json_text(NULL) are. */
static void put_if_present(json_t *object, const char *name, json_t *value) {
    if (value)
        json_object_set_new(object, name, value);
}

static json_t *field_value_json(const struct record *record, enum field field) {
    struct field_value value = field_value_of(record, field);
    if (value.word)
        return json_text(value.word);
    if (isnan(value.number))
        return json_null();
    if (value.number == floor(value.number))
        return json_integer((json_int_t)value.number);
    return json_real(value.number);
}

/* Returns an object that says which record has changed, or which case if all of it has. */
static json_t *changed_identity_json(const struct change *change) {
    const struct record *record = changed_record(change);
    json_t *object = identity_json(record);
    json_object_del(object, "status");
    if (change->field == FIELD_CASE)
        json_object_set_new(object, "measure", json_null());
    else if (record->n != NONE)
        put_count(object, "n", record->n);
    else if (record->stack_limit_bytes != NONE)
        put_count(object, "stack_limit_bytes", record->stack_limit_bytes);
    return object;
}

static json_t *change_json(const struct change *change) {
    json_t *object = changed_identity_json(change);
    json_object_set_new(object, "field", json_string(field_names[change->field]));
    json_object_set_new(object, "verdict", json_string(direction_names[change->direction]));
    json_object_set_new(object, "gated", json_boolean(change->gated));
    json_object_set_new(object, "old", field_value_json(change->old, change->field));
    json_object_set_new(object, "new", field_value_json(change->new, change->field));
    put_if_present(object, "change_percent", json_real(change->percent));
    put_if_present(object, "cause", json_text(change->cause));
    if (change->cycle_changed) {
        json_object_set_new(object, "old_cycle", cycle_json(record_cycle(change->old)));
        json_object_set_new(object, "new_cycle", cycle_json(record_cycle(change->new)));
    }
    return object;
}

static json_t *finding_json(const struct finding *finding) {
    json_t *changes = json_array();
    for (size_t i = 0; i < finding->changes.count; i++)
        json_array_append_new(changes, json_integer((json_int_t)finding->changes.items[i]));

    json_t *object = json_object();
    json_object_set_new(object, "cause", json_string(cause_words[finding->cause].name));
    json_object_set_new(object, "fails", json_boolean(finding->fails));
    json_object_set_new(object, "summary", json_text(finding->summary));
    json_object_set_new(object, "details", texts_json(finding->details));
    put_if_present(object, "command", json_text(finding->command));
    json_object_set_new(object, "files", texts_json(finding->files));
    json_object_set_new(object, "cases", texts_json(finding->cases));
    json_object_set_new(object, "changes", changes);
    return object;
}

static json_t *comparison_json(const struct comparison *comparison) {
    json_t *changes = json_array();
    for (size_t i = 0; i < comparison->changes.count; i++)
        json_array_append_new(changes, change_json(&comparison->changes.items[i]));
    json_t *findings = json_array();
    for (size_t i = 0; i < comparison->findings.count; i++)
        json_array_append_new(findings, finding_json(&comparison->findings.items[i]));

    json_t *object = json_object();
    json_object_set_new(object, "passed", json_boolean(comparison->gated[WORSE] == 0));
    put_count(object, "compared", comparison->compared);
    put_count(object, "worse", comparison->gated[WORSE]);
    put_count(object, "better", comparison->gated[BETTER]);
    put_count(object, "new", comparison->gated[NEW]);
    json_object_set_new(object, "tolerance_percent", json_real(comparison->tolerance_percent));
    json_object_set_new(object, "scope", json_text(comparison->scope));
    json_object_set_new(object, "findings", findings);
    json_object_set_new(object, "changes", changes);
    return object;
}

void comparison_print(FILE *stream, const struct comparison *comparison) {
    print_json(stream, comparison_json(comparison), INDENTED);
    fputc('\n', stream);
}

static json_t *failure_json(const struct failure *failure) {
    json_t *object = json_object();
    json_object_set_new(object, "file", json_text(failure->file));
    json_object_set_new(object, "reasons", texts_json(failure->reasons));
    json_object_set_new(object, "command", json_text(failure->command));
    json_object_set_new(object, "old", failure->old ? record_json(failure->old) : json_null());
    json_object_set_new(object, "new", failure->new ? record_json(failure->new) : json_null());
    return object;
}

void check_print(FILE *stream, const struct check *check) {
    json_t *failures = json_array();
    for (size_t i = 0; i < check->failures.count; i++)
        json_array_append_new(failures, failure_json(&check->failures.items[i]));

    json_t *object = comparison_json(&check->comparison);
    /* This replaces the comparison's own "passed", because a check can fail with no change. */
    json_object_set_new(object, "passed", json_boolean(check->failures.count == 0));
    json_object_set_new(object, "updated", json_boolean(check->was_updated));
    /* JSON keeps the released name for saved checks. */
    put_count(object, "questions", check->saved_check_count);
    put_count(object, "explorations", check->exploration_count);
    put_count(object, "skipped_explorations", check->skipped_exploration_count);
    put_count(object, "new_answers", check->new_answer_count);
    json_object_set_new(object, "coverage", texts_json(check->coverage));
    put_count(object, "known_overflows", check->known_overflows);
    json_object_set_new(object, "failures", failures);
    print_json(stream, object, INDENTED);
    fputc('\n', stream);
}
