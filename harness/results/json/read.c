#include "results/json/document_json.h"

#include "base/memory.h"
#include "results/json/fields.h"
#include "results/json/migration.h"
#include "results/json/read_record.h"

#include <iconv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each of these returns what is wrong with its part of the document, or NULL. */

static const char *read_named(const json_t *object, const struct json_field *fields, void *holder) {
    return json_is_string(json_object_get(object, "name")) ? get_fields(object, fields, holder)
                                                           : "an entry has no \"name\"";
}

static const char *read_function(const json_t *object, struct function_facts *function) {
    const char *problem = read_named(object, function_fields, function), *build;
    size_t i;
    json_t *entry, *reason;
    json_array_foreach (json_object_get(object, "strategies"), i, entry) {
        struct strategy_facts strategy = {.rank = NONE};
        if (!problem)
            problem = read_named(entry, strategy_fields, &strategy);
        json_object_foreach (json_object_get(entry, "unavailable"), build, reason)
            APPEND(strategy.unavailable,
                   (struct absence){permanent_text("%s", build),
                                    permanent_text("%s", json_string_value(reason) ?: "")});
        APPEND(function->strategies, strategy);
    }
    return problem;
}

static const char *read_context(const json_t *object, struct context *context) {
    context->stack_limit_bytes = context->memory_limit_bytes = context->migrated_from = NONE;
    context->explored = NOT_EXPLORED;
    const char *problem = get_fields(object, context_fields, context);
    if (!problem)
        problem =
            get_fields(json_object_get(object, "narrowed"), narrowing_fields, &context->narrowed);
    size_t i;
    json_t *entry;
    json_array_foreach (json_object_get(object, "builds"), i, entry) {
        struct build build = {0};
        if (!problem && !(problem = read_named(entry, build_fields, &build)))
            APPEND(context->builds, build);
    }
    json_array_foreach (json_object_get(object, "absent_builds"), i, entry)
        if (json_is_string(entry))
            names_add(&context->absent_builds, permanent_text("%s", json_string_value(entry)));
    json_array_foreach (json_object_get(object, "functions"), i, entry) {
        struct function_facts function = {0};
        if (!problem)
            problem = read_function(entry, &function);
        APPEND(context->functions, function);
    }
    return problem;
}

/* Jansson keeps no positions. A result is an object in an array at the top level. */
static size_t line_of_result(const char *text, size_t position) {
    size_t line = 1, depth = 0;
    for (bool is_quoted = false, is_in_array = false; *text; line += *text++ == '\n') {
        is_quoted ^= *text == '"';
        if (is_quoted) {
            text += *text == '\\';
            continue;
        }
        is_in_array = depth == 1 ? *text == '[' : is_in_array;
        if (*text == '{' && depth == 2 && is_in_array && !position--)
            break;
        depth += (size_t)((*text == '{' || *text == '[') - (*text == '}' || *text == ']'));
    }
    return line;
}

/* The position of a record that repeats an earlier one, or NONE. It sorts them. */
static size_t position_of_repeat(struct records records) {
    struct records unsorted = {0};
    APPEND_ALL(unsorted, records);
    records_sort(records);
    size_t position = NONE;
    for (size_t i = 1; i < records.count && position == NONE; i++)
        if (record_order(&records.items[i - 1], &records.items[i]) == 0)
            for (position = records.count - 1;
                 record_order(&unsorted.items[position], &records.items[i]);)
                position--;
    free(unsorted.items);
    return position;
}

static const char *read_document(const json_t *root, const char *text, struct document *document) {
    double format = json_number_value(json_object_get(root, "format"));
    json_t *context = json_object_get(root, "context"), *records = json_object_get(root, "results");
    if (format > RESULTS_FORMAT)
        return permanent_text(
            "its format is %g, and this recbench reads up to %d: use a newer recbench", format,
            RESULTS_FORMAT);
    if (format < 1 || format != floor(format) || !json_is_array(records) ||
        !json_is_object(context))
        return "not a recbench results document, which has \"format\", \"context\" and \"results\"";
    const char *problem = read_context(context, &document->context);
    if (problem)
        return permanent_text("in its context, %s", problem);
    migrate_context(&document->context, (int)format);
    for (size_t i = 0; i < json_array_size(records); i++)
        if ((problem = read_record(json_array_get(records, i), (int)format, document)))
            return permanent_text("in result %zu, at line %zu, %s", i + 1, line_of_result(text, i),
                                  problem);
    migrate_records(document->records, (int)format);
    size_t repeat = position_of_repeat(document->records);
    return repeat == NONE
               ? NULL
               : permanent_text("it has the same result twice: the second is at line %zu",
                                line_of_result(text, repeat));
}

/* Windows tools save with a byte-order mark, and PowerShell's `>` in UTF-16. The caller frees it.
 */
static char *as_plain_utf8(const char *text, size_t *length) {
    size_t room = 2 * *length, left = *length, unused = room;
    char *plain = resize(NULL, room + 1, 1), *from = (char *)text, *to = plain;
    if (left >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0)) {
        iconv_t decoder = iconv_open("UTF-8", "UTF-16");
        iconv(decoder, &from, &left, &to, &unused);
        iconv_close(decoder);
    } else {
        size_t mark = left >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        to = mempcpy(plain, text + mark, left - mark);
    }
    *to = '\0';
    *length = (size_t)(to - plain);
    return plain;
}

/* Jansson takes over a hundred bytes for each object, so a file of nothing else is far larger in
 * memory. No real document comes near this share of them. */
static bool is_mostly_brackets(const char *text, size_t length) {
    size_t brackets = 0;
    for (size_t i = 0; i < length; i++)
        brackets += text[i] == '{' || text[i] == '[' || text[i] == ',';
    return brackets > LARGEST_DOCUMENT_BYTES / 8;
}

const char *document_parse(const char *text, size_t length, struct document *document) {
    *document = (struct document){0};
    if (!length)
        return "the file is empty";
    if (is_mostly_brackets(text, length))
        return "it has too many values to be a recbench results document";
    char *plain = as_plain_utf8(text, &length);
    json_error_t error;
    json_t *root = json_loadb(plain, length, JSON_DECODE_ANY, &error);
    const char *problem;
    if (root)
        problem = read_document(root, plain, document);
    else if (strstr(plain, "\n<<<<<<<") || strncmp(plain, "<<<<<<<", 7) == 0)
        problem = permanent_text("it has a merge conflict, at line %d. Keep one line for each "
                                 "question, from either side",
                                 error.line);
    else if (json_error_code(&error) == json_error_stack_overflow)
        problem = "it is nested too deeply to be a recbench results document";
    else
        problem =
            permanent_text("%s, at line %d: %s",
                           (size_t)error.position >= length ? "truncated JSON" : "not valid JSON",
                           error.line, error.text);
    json_decref(root);
    free(plain);
    if (problem)
        document_free(document);
    return problem;
}

bool looks_like_a_document(const char *text, size_t length) {
    static const char *const keys[] = {"\"format\"", "\"context\"", "\"recbench\""};
    char *plain = as_plain_utf8(text, &length);
    bool has_all = true;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        has_all &= memmem(plain, length, keys[i], strlen(keys[i])) != NULL;
    free(plain);
    return has_all;
}
