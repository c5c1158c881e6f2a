/* Turns one JSON object into a record, and checks that it has the fields that its measure needs. */
#include "results/json/read_record.h"

#include "base/memory.h"
#include "results/json/field_tables.h"
#include "results/json/migration.h"
#include "results/warnings.h"

#include <math.h>

/* Unless it says otherwise, each function here returns what is wrong with its part, or NULL. */

/* ---- Lists */

typedef const char *item_reader(const json_t *value, void *item);

/* Returns the items of a JSON array in permanent memory, and sets `*count`. An absent array counts
 * as an empty one. The first bad item sets `*problem`, and no item is read once that is set. */
static void *read_list(const json_t *array, item_reader *read_item, size_t item_size, size_t *count,
                       const char **problem) {
    *count = json_array_size(array);
    char *items = resize(NULL, *count, item_size);
    for (size_t i = 0; i < *count && !*problem; i++)
        *problem = read_item(json_array_get(array, i), items + i * item_size);
    return moved_to_permanent(items, *count * item_size);
}

/* Calls read_list to fill in any struct that has `items` and `count`. */
#define READ_LIST(array, read_item, list, problem)                                                 \
    ((list).items = read_list(array, read_item, sizeof *(list).items, &(list).count, problem))

static const char *read_point(const json_t *pair, void *item) {
    struct point *point = item;
    point->n = count_in(json_array_get(pair, 0));
    point->peak = count_in(json_array_get(pair, 1));
    if (point->n == NONE || point->peak == NONE)
        return "\"points\" is not a list of pairs of counts";
    return NULL;
}

static const char *read_frame(const json_t *object, void *item) {
    struct frame *frame = item;
    *frame = (struct frame){.line = NONE, .bytes = NONE, .offset = NONE};
    return get_fields(object, frame_fields, frame);
}

static const char *read_event(const json_t *object, void *item) {
    struct stored_event *event = item;
    *event = (struct stored_event){.text = "", .line = NONE};
    return get_fields(object, event_fields, event);
}

static const char *read_instruction(const json_t *object, void *item) {
    struct stored_instruction *instruction = item;
    *instruction = (struct stored_instruction){.text = "", .line = NONE};
    return get_fields(object, instruction_fields, instruction);
}

/* ---- The parts of a record */

static const char *read_shape_parts(const json_t *parts, struct shape_spelling *spelling) {
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++) {
        const char *text = json_string_value(json_object_get(parts, part_names[part]));
        const char *problem = text ? shape_check_part(text) : "is not text";
        if (problem)
            return permanent_text("its shape's \"%s\" %s", part_names[part], problem);
        spelling->parts[part] = text;
    }
    return NULL;
}

/* "shape" is absent from a record that has no shape. It is null if the input comes from a generator
 * or a sample, and not from parts that repeat. */
static const char *read_shape(const json_t *object, struct record *record) {
    const json_t *parts = json_object_get(object, "shape");
    struct shape_spelling spelling = {0};
    if (parts && !json_is_null(parts)) {
        const char *problem = read_shape_parts(parts, &spelling);
        if (problem)
            return problem;
    }
    const char *problem = get_fields(object, input_source_fields, &spelling);
    if (problem)
        return problem;
    if (parts)
        record->name.shape = shape_parse(spelling);
    return NULL;
}

/* Returns whether the saved check and its record hold all that `recbench check` needs. */
static bool can_be_run(const struct saved_check *saved, const struct record *record) {
    size_t stack_bytes = record->stack_limit_bytes;
    bool has_stack =
        stack_bytes == UNLIMITED_STACK || (stack_bytes > 0 && stack_bytes <= LARGEST_SIZE_BYTES);
    bool is_of_program = record->measure == MEASURE_THRESHOLD &&
                         record->name.kind == SUBJECT_PROGRAM && record->name.shape;
    return is_of_program && has_stack && saved_check_is_whole(saved);
}

/* A saved check is stored under the name "question". `object` is NULL if the record has none. */
static const char *read_saved_check(const json_t *object, struct record *record) {
    if (!object)
        return NULL;
    struct saved_check saved = BLANK_SAVED_CHECK;
    const char *problem = get_fields(object, saved_check_fields, &saved);
    if (problem)
        return problem;
    if (!can_be_run(&saved, record))
        return "its saved check, under \"question\", lacks a command, a folder, a shape or a limit";
    /* can_be_run has checked that the record is a threshold. */
    record->threshold.saved_check = permanent_copy(&saved, sizeof saved);
    return NULL;
}

static void read_warnings(const json_t *array, struct record *record) {
    size_t i;
    const json_t *warning;
    json_array_foreach (array, i, warning) {
        if (json_is_string(warning))
            add_warning(record, permanent_text("%s", json_string_value(warning)));
    }
}

static const char *read_figures(const json_t *object, struct record *record) {
    const char *problem = get_fields(object, fields_of_measure(record->measure), record);
    const json_t *cycle = json_object_get(object, "cycle");
    const json_t *lines = json_object_get(object, "lines");
    switch (record->measure) {
    case MEASURE_STACK:
        READ_LIST(cycle, read_frame, record->stack.cycle, &problem);
        break;
    case MEASURE_GROWTH:
        READ_LIST(json_object_get(object, "points"), read_point, record->growth.points, &problem);
        break;
    case MEASURE_THRESHOLD:
        READ_LIST(cycle, read_frame, record->threshold.cycle, &problem);
        read_warnings(json_object_get(object, "warnings"), record);
        break;
    case MEASURE_CALL_TRACE:
        READ_LIST(lines, read_event, record->call_trace, &problem);
        break;
    case MEASURE_ASM:
        READ_LIST(lines, read_instruction, record->machine_code, &problem);
        break;
    default:
        break;
    }
    return problem;
}

/* ---- The fields that a record must have. These return the name of one that it lacks, or NULL. */

static const char *missing_identity(const json_t *object, int format) {
    for (size_t i = 0; identity_fields[i].name; i++) {
        const char *name = identity_fields[i].name;
        bool is_present = json_string_length(json_object_get(object, name)) > 0;
        if (!is_present && format_has_field(format, name))
            return name;
    }
    return NULL;
}

static const char *missing_from_threshold(const json_t *object, int format) {
    /* The field may be null, which stands for an unlimited stack. */
    if (!json_object_get(object, "stack_limit_bytes"))
        return "stack_limit_bytes";
    bool has_verdict = json_is_string(json_object_get(object, "verdict"));
    if (!has_verdict && format_has_field(format, "verdict"))
        return "verdict";
    return NULL;
}

static const char *missing_from_growth(const struct record *record) {
    if (record->status != STATUS_OK)
        return NULL;
    if (record->growth.kind == GROWTH_NO_CLASS)
        return "growth";
    if (isnan(record->growth.bytes_per_level))
        return "bytes_per_level";
    return NULL;
}

static bool needs_n(const struct record *record) {
    /* A program's stack can be measured for a command in which nothing depends on n. */
    if (record->measure == MEASURE_STACK)
        return record->name.kind != SUBJECT_PROGRAM;
    return record->measure != MEASURE_ASM;
}

static const char *missing_figure(const struct record *record, const json_t *object, int format) {
    if (record->measure == MEASURE_THRESHOLD)
        return missing_from_threshold(object, format);
    if (record->measure == MEASURE_GROWTH)
        return missing_from_growth(record);
    bool needs_median = is_timed(record->measure) && record->status == STATUS_OK;
    if (needs_median && !json_is_number(json_object_get(object, "median_ns")))
        return "median_ns";
    if (needs_n(record) && record->n == NONE)
        return "n";
    return NULL;
}

/* ---- The whole record */

const char *read_record(const json_t *object, int format, struct document *document) {
    const char *missing = missing_identity(object, format);
    if (missing)
        return permanent_text("it has no \"%s\"", missing);
    struct stored_identity identity = {0};
    const char *problem = get_fields(object, identity_fields, &identity);
    if (problem)
        return problem;

    struct record record = record_new(identity.name, identity.measure, STATUS_OK);
    if (!set_status_from_word(&record, identity.status))
        return permanent_text("\"status\" is \"%.40s\", which no %s result has", identity.status,
                              measure_names[record.measure]);
    problem = read_figures(object, &record);
    if (!problem)
        problem = read_shape(object, &record);
    if (!problem)
        problem = read_saved_check(json_object_get(object, "question"), &record);
    if (problem)
        return problem;
    missing = missing_figure(&record, object, format);
    if (missing)
        return permanent_text("it has no \"%s\"", missing);

    migrate_record(&record, object, format, &document->context);
    APPEND(document->records, record);
    return NULL;
}
