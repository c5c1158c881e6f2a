/* Turns records and their parts into JSON. */
#include "results/json/write_parts.h"

#include "results/cycle_listing.h"

#include <math.h>

json_t *list_json(const void *items, size_t count, size_t item_size,
                  const struct json_field *fields) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        const void *item = (const char *)items + i * item_size;
        json_array_append_new(array, put_fields(json_object(), fields, item));
    }
    return array;
}

/* These fields follow from the cycle itself, so they are written and never read. */
static void put_listing_fields(json_t *object, struct cycle cycle, size_t position) {
    const char *function = cycle.items[position].function;
    if (function && !same_text(short_name(function), function))
        json_object_set_new(object, "short_function", json_text(short_name(function)));
    size_t times = times_in_cycle(cycle, position);
    if (is_listed_earlier(cycle, position))
        json_object_set_new(object, "listed_earlier", json_true());
    else if (times > 1)
        json_object_set_new(object, "times", json_integer((json_int_t)times));
}

json_t *cycle_json(struct cycle cycle) {
    json_t *frames = LIST_JSON(cycle, frame_fields);
    for (size_t i = 0; i < cycle.count; i++)
        put_listing_fields(json_array_get(frames, i), cycle, i);
    return frames;
}

static json_t *points_json(struct points points) {
    json_t *pairs = json_array();
    for (size_t i = 0; i < points.count; i++) {
        json_t *pair = json_array();
        json_array_append_new(pair, json_integer((json_int_t)points.items[i].n));
        json_array_append_new(pair, json_integer((json_int_t)points.items[i].peak));
        json_array_append_new(pairs, pair);
    }
    return pairs;
}

/* Adds the array to the object unless it is empty, and takes ownership of it in either case. */
static void put_list(json_t *object, const char *name, json_t *array) {
    if (json_array_size(array) > 0)
        json_object_set(object, name, array);
    json_decref(array);
}

/* Input that comes from a generator or a sample has no parts, and is stored as null. */
static json_t *shape_parts_json(const struct shape *shape, const struct shape_spelling *spelling) {
    if (!shape_is_nest(shape))
        return json_null();
    json_t *parts = json_object();
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
        json_object_set_new(parts, part_names[part], json_string(spelling->parts[part]));
    return parts;
}

json_t *identity_json(const struct record *record) {
    struct stored_identity identity = {
        .name = record->name, .measure = record->measure, .status = status_word(record)};
    json_t *object = put_fields(json_object(), identity_fields, &identity);
    const struct shape *shape = record->name.shape;
    if (!shape)
        return object;
    struct shape_spelling spelling = shape_spelling_of(shape);
    json_object_set_new(object, "shape", shape_parts_json(shape, &spelling));
    return put_fields(object, input_source_fields, &spelling);
}

static void put_threshold_parts(json_t *object, const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    /* A program's record always has a "cycle". It stays null unless put_list replaces it. */
    if (record->name.shape)
        json_object_set_new(object, "cycle", json_null());
    put_list(object, "cycle", cycle_json(threshold->cycle));

    json_t *warnings = json_array();
    for (size_t i = 0; i < MOST_WARNINGS && threshold->warnings[i]; i++)
        json_array_append_new(warnings, json_text(threshold->warnings[i]));
    put_list(object, "warnings", warnings);

    if (threshold->saved_check)
        json_object_set_new(object, "question",
                            put_fields(json_object(), saved_check_fields, threshold->saved_check));
}

/* A time that has no ratio to its reference strategy says so with nulls. */
static void put_missing_ratio(json_t *object, const struct timing *time) {
    if (!time->reference_strategy || !isnan(time->ratio))
        return;
    json_object_set_new(object, "ratio", json_null());
    json_object_set_new(object, "ratio_low", json_null());
    json_object_set_new(object, "ratio_high", json_null());
}

json_t *record_json(const struct record *record) {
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

void print_json(FILE *stream, json_t *value, enum json_layout layout) {
    /* With Jansson's usual 17 digits, 0.1 would be printed as 0.10000000000000001. */
    enum { SIGNIFICANT_DIGITS = 12 };
    size_t flags = JSON_REAL_PRECISION(SIGNIFICANT_DIGITS);
    if (layout == INDENTED)
        flags |= JSON_INDENT(1);
    json_dumpf(value, stream, flags);
    json_decref(value);
}
