#include "results/json/document_json.h"

#include "results/core_cases.h"
#include "results/json/fields.h"

#include <math.h>

/* An array with an object for each item of any struct that has `items` and `count`. */
#define LIST_JSON(list, fields) list_json((list).items, (list).count, sizeof *(list).items, fields)

static json_t *list_json(const void *items, size_t count, size_t item_size,
                         const struct json_field *fields) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        const void *item = (const char *)items + i * item_size;
        json_array_append_new(array, put_fields(json_object(), fields, item));
    }
    return array;
}

static json_t *cycle_json(struct cycle cycle) {
    return LIST_JSON(cycle, frame_fields);
}

static json_t *points_json(struct points points) {
    json_t *pairs = json_array();
    for (size_t i = 0; i < points.count; i++)
        json_array_append_new(pairs, json_pack("[II]", (json_int_t)points.items[i].n,
                                               (json_int_t)points.items[i].peak));
    return pairs;
}

static json_t *texts_json(struct names texts) {
    json_t *array = json_array();
    for (size_t i = 0; i < texts.count; i++)
        json_array_append_new(array, json_text(texts.items[i]));
    return array;
}

static json_t *saved_check_json(const struct saved_check *saved_check) {
    return put_fields(
        json_pack("{so so*}", "command", texts_json(saved_check->command), "refusals",
                  saved_check->refusals.count ? texts_json(saved_check->refusals) : NULL),
        saved_check_fields, saved_check);
}

static json_t *identity_json(const struct record *record) {
    struct stored_identity identity = {record->name, record->measure, status_word(record)};
    json_t *object = put_fields(json_object(), identity_fields, &identity);
    const struct shape *shape = record->name.shape;
    if (!shape)
        return object;
    struct shape_spelling spelling = shape_spelling_of(shape);
    json_t *parts = json_null();
    if (shape_is_nest(shape)) {
        parts = json_object();
        for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
            json_object_set_new(parts, part_names[part], json_string(spelling.parts[part]));
    }
    json_object_set_new(object, "shape", parts);
    return put_fields(object, origin_fields, &spelling);
}

/* Leaves the list out if it is empty. */
static void put_list(json_t *object, const char *name, json_t *array) {
    if (json_array_size(array) > 0)
        json_object_set(object, name, array);
    json_decref(array);
}

static void put_threshold_parts(json_t *object, const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    /* A program says with a null that no cycle was seen. */
    if (record->name.shape)
        json_object_set_new(object, "cycle", json_null());
    put_list(object, "cycle", cycle_json(threshold->cycle));

    json_t *warnings = json_array();
    for (size_t i = 0; i < MOST_WARNINGS && threshold->warnings[i]; i++)
        json_array_append_new(warnings, json_text(threshold->warnings[i]));
    put_list(object, "warnings", warnings);

    if (threshold->saved_check)
        json_object_set_new(object, "question", saved_check_json(threshold->saved_check));
}

/* A time that has no ratio to its reference strategy says so with nulls. */
static void put_missing_ratio(json_t *object, const struct timing *time) {
    if (time->reference_strategy && isnan(time->ratio))
        json_object_update_new(object, json_pack("{sn sn sn}", "ratio", "ratio_low", "ratio_high"));
}

static json_t *record_json(const struct record *record) {
    json_t *object = identity_json(record);
    put_fields(object, fields_of_measure(record->measure), record);
    switch (record->measure) {
    case MEASURE_STACK:
        put_list(object, "cycle", cycle_json(record->stack.cycle));
        break;
    case MEASURE_GROWTH:
        put_list(object, "points", points_json(record->growth.points));
        break;
    case MEASURE_THRESHOLD:
        put_threshold_parts(object, record);
        break;
    case MEASURE_TIME:
    case MEASURE_COLD_TIME:
        put_missing_ratio(object, &record->time);
        break;
    case MEASURE_CALL_TRACE:
        put_list(object, "lines", LIST_JSON(record->call_trace, event_fields));
        break;
    case MEASURE_ASM:
        put_list(object, "lines", LIST_JSON(record->machine_code, instruction_fields));
        break;
    default:
        break;
    }
    return object;
}

static json_t *strategy_json(const struct strategy_facts *strategy) {
    json_t *object = put_fields(json_object(), strategy_fields, strategy);
    if (strategy->unavailable.count)
        json_object_set_new(object, "unavailable", json_object());
    for (size_t i = 0; i < strategy->unavailable.count; i++)
        json_object_set_new(json_object_get(object, "unavailable"),
                            strategy->unavailable.items[i].build,
                            json_text(strategy->unavailable.items[i].reason));
    return object;
}

/* The "core" fields follow from the names, so results of every format gain them when converted. */
static json_t *function_json(const struct function_facts *function, bool is_own_code) {
    json_t *object = put_fields(json_object(), function_fields, function);
    if (!is_own_code && is_core_function(function->name))
        json_object_set_new(object, "core", json_true());
    json_t *strategies = json_array();
    for (size_t i = 0; i < function->strategies.count; i++) {
        const struct strategy_facts *strategy = &function->strategies.items[i];
        json_t *entry = strategy_json(strategy);
        if (is_core_form(strategy->name) && has_every_core_form(function))
            json_object_set_new(entry, "core", json_true());
        json_array_append_new(strategies, entry);
    }
    json_object_set_new(object, "strategies", strategies);
    return object;
}

static json_t *context_json(const struct context *context) {
    json_t *builds = LIST_JSON(context->builds, build_fields);
    json_t *functions = json_array();
    for (size_t i = 0; i < context->functions.count; i++)
        json_array_append_new(functions,
                              function_json(&context->functions.items[i], context->own_code));
    json_t *object = put_fields(json_object(), context_fields, context);
    json_object_update_new(
        object, json_pack("{so so so so}", "builds", builds, "absent_builds",
                          texts_json(context->absent_builds), "narrowed",
                          put_fields(json_object(), narrowing_fields, &context->narrowed),
                          "functions", functions));
    return object;
}

static void print_json(FILE *stream, json_t *value, size_t indent) {
    json_dumpf(value, stream, JSON_INDENT(indent) | JSON_REAL_PRECISION(12));
    json_decref(value);
}

void document_print(FILE *stream, const struct document *document) {
    records_sort(document->records);
    fprintf(stream, "{\"format\": %d,\n\"context\": ", RESULTS_FORMAT);
    print_json(stream, context_json(&document->context), 1);
    fputs(",\n\"results\": [", stream);
    for (size_t i = 0; i < document->records.count; i++) {
        fputs(i ? ",\n" : "\n", stream);
        print_json(stream, record_json(&document->records.items[i]), 0);
    }
    fputs("\n]}\n", stream);
}

static json_t *side_json(struct side side) {
    if (side.word)
        return json_text(side.word);
    if (isnan(side.number))
        return json_null();
    return side.number == floor(side.number) ? json_integer((json_int_t)side.number)
                                             : json_real(side.number);
}

static json_t *change_json(const struct change *change) {
    static const char *const directions[] = {[WORSE] = "worse", [BETTER] = "better", [NEW] = "new"};
    static const char *const fields[FIELDS] = {
        [FIELD_CASE] = "case",
        [FIELD_STATUS] = "status",
        [FIELD_GROWTH] = "growth",
        [FIELD_BYTES_PER_LEVEL] = "bytes_per_level",
        [FIELD_VERDICT] = "verdict",
        [FIELD_COMPLETES_AT] = "completes_at",
        [FIELD_MAX_N] = "reach",
        [FIELD_PEAK_STACK] = "peak_stack_bytes",
        [FIELD_PEAK_HEAP] = "peak_heap_bytes",
        [FIELD_ALLOCATIONS] = "allocations",
        [FIELD_INSTRUCTIONS] = "instructions",
        [FIELD_TIME] = "median_ns",
        [FIELD_VALUE] = "value",
        [FIELD_VALUE_DIGEST] = "value_digest",
    };
    const struct record *record = changed_record(change);
    json_t *object = identity_json(record);
    json_object_del(object, "status");
    if (change->field == FIELD_CASE)
        json_object_set_new(object, "measure", json_null());
    else if (record->n != NONE)
        json_object_set_new(object, "n", json_integer((json_int_t)record->n));
    else if (record->stack_limit_bytes != NONE)
        json_object_set_new(object, "stack_limit_bytes",
                            json_integer((json_int_t)record->stack_limit_bytes));
    json_object_update_new(
        object,
        json_pack("{ss ss sb so so so* so* so* so*}", "field", fields[change->field], "verdict",
                  directions[change->direction], "gated", change->gated, "old",
                  side_json(side_of(change->old, change->field)), "new",
                  side_json(side_of(change->new, change->field)), "change_percent",
                  json_real(change->percent), "cause", json_text(change->cause), "old_cycle",
                  change->cycle_changed ? cycle_json(record_cycle(change->old)) : NULL, "new_cycle",
                  change->cycle_changed ? cycle_json(record_cycle(change->new)) : NULL));
    return object;
}

static json_t *comparison_json(const struct comparison *comparison) {
    json_t *changes = json_array();
    for (size_t i = 0; i < comparison->changes.count; i++)
        json_array_append_new(changes, change_json(&comparison->changes.items[i]));
    return json_pack(
        "{sb sI sI sI sI sf so so}", "passed", !comparison->gated[WORSE], "compared",
        (json_int_t)comparison->compared, "worse", (json_int_t)comparison->gated[WORSE], "better",
        (json_int_t)comparison->gated[BETTER], "new", (json_int_t)comparison->gated[NEW],
        "tolerance_percent", comparison->tolerance_percent, "scope", json_text(comparison->scope),
        "changes", changes);
}

void comparison_print(FILE *stream, const struct comparison *comparison) {
    print_json(stream, comparison_json(comparison), 1);
    fputc('\n', stream);
}

void check_print(FILE *stream, const struct check *check) {
    json_t *object = comparison_json(&check->comparison), *failures = json_array();
    for (const struct failure *each = check->failures.items;
         each < check->failures.items + check->failures.count; each++)
        json_array_append_new(failures,
                              json_pack("{so so so so so?}", "file", json_text(each->file),
                                        "reasons", texts_json(each->reasons), "command",
                                        json_text(each->command), "old", record_json(each->old),
                                        "new", each->new ? record_json(each->new) : NULL));
    json_object_update_new(object,
                           json_pack("{sb sb sI sI so}", "passed", !check->failures.count,
                                     "updated", check->was_updated, "questions",
                                     (json_int_t)check->saved_check_count, "known_overflows",
                                     (json_int_t)check->known_overflows, "failures", failures));
    print_json(stream, object, 1);
    fputc('\n', stream);
}
