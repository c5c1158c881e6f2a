/* Turns the text of a results document into a struct document, or says what is wrong with it. */
#include "results/json/document_json.h"

#include "base/memory.h"
#include "results/json/migration.h"
#include "results/json/raw_text.h"
#include "results/json/read_context.h"
#include "results/json/read_record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t last_index_of(struct records records, const struct record *wanted) {
    size_t last = NONE;
    for (size_t i = 0; i < records.count; i++) {
        if (record_order(&records.items[i], wanted) == 0)
            last = i;
    }
    return last;
}

/* Returns the index of a record that has the same identity as an earlier one, or NONE. */
static size_t index_of_repeat(struct records records) {
    /* In a sorted copy, such records are neighbours. */
    struct records sorted = {0};
    APPEND_ALL(sorted, records);
    records_sort(sorted);
    size_t index = NONE;
    for (size_t i = 1; i < sorted.count; i++) {
        if (record_order(&sorted.items[i - 1], &sorted.items[i]) == 0) {
            index = last_index_of(records, &sorted.items[i]);
            break;
        }
    }
    free(sorted.items);
    return index;
}

/* These two return what is wrong with the document, or NULL. They need its text only to name the
 * line of a bad result. */

static const char *read_records(const json_t *array, const char *text, int format,
                                struct document *document) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *problem = read_record(json_array_get(array, i), format, document);
        if (problem)
            return permanent_text("in result %zu, at line %zu, %s", i + 1, line_of_result(text, i),
                                  problem);
    }
    size_t repeat = index_of_repeat(document->records);
    if (repeat != NONE)
        return permanent_text("it has the same result twice: the second is at line %zu",
                              line_of_result(text, repeat));
    records_sort(document->records);
    migrate_records(document->records, format);
    return NULL;
}

static const char *read_document(const json_t *root, const char *text, struct document *document) {
    /* Jansson gives 0 for a value that is absent or is not a number. */
    double format = json_number_value(json_object_get(root, "format"));
    const json_t *context = json_object_get(root, "context");
    const json_t *records = json_object_get(root, "results");
    if (format > RESULTS_FORMAT)
        return permanent_text(
            "its format is %g, and this recbench reads up to %d: use a newer recbench", format,
            RESULTS_FORMAT);
    bool has_format = format >= 1 && format == floor(format);
    if (!has_format || !json_is_object(context) || !json_is_array(records))
        return "not a recbench results document, which has \"format\", \"context\" and \"results\"";

    const char *problem = read_context(context, &document->context);
    if (problem)
        return permanent_text("in its context, %s", problem);
    migrate_context(&document->context, (int)format);
    return read_records(records, text, (int)format, document);
}

/* Explains why Jansson could not parse the text. */
static const char *syntax_problem(struct bytes text, const json_error_t *error) {
    if (has_merge_conflict(text.data))
        return permanent_text("it has a merge conflict, at line %d. Keep one line for each "
                              "saved check, from either side",
                              error->line);
    if (json_error_code(error) == json_error_stack_overflow)
        return "it is nested too deeply to be a recbench results document";
    bool is_at_end = (size_t)error->position >= text.length;
    return permanent_text("%s, at line %d: %s", is_at_end ? "truncated JSON" : "not valid JSON",
                          error->line, error->text);
}

const char *document_parse(const char *text, size_t length, struct document *document) {
    *document = (struct document){0};
    if (length == 0)
        return "the file is empty";
    if (has_too_many_values(text, length))
        return "it has too many values to be a recbench results document";

    struct bytes plain = as_plain_utf8(text, length);
    json_error_t error;
    json_t *root = json_loadb(plain.data, plain.length, JSON_DECODE_ANY, &error);
    const char *problem =
        root ? read_document(root, plain.data, document) : syntax_problem(plain, &error);
    json_decref(root);
    free(plain.data);
    if (problem)
        document_free(document);
    return problem;
}

bool looks_like_a_document(const char *text, size_t length) {
    static const char *const keys[] = {"\"format\"", "\"context\"", "\"recbench\""};
    struct bytes plain = as_plain_utf8(text, length);
    bool has_every_key = true;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!memmem(plain.data, plain.length, keys[i], strlen(keys[i])))
            has_every_key = false;
    }
    free(plain.data);
    return has_every_key;
}
