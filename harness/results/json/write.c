/* Prints a results document: its context, and then its records. */
#include "results/json/document_json.h"

#include "results/core_cases.h"
#include "results/json/exploration_json.h"
#include "results/json/write_parts.h"

#include <stdlib.h>
#include <string.h>

/* Returns an object that gives, for each build that lacks the strategy, the reason. */
static json_t *unavailable_json(const struct strategy_facts *strategy) {
    json_t *reasons = json_object();
    for (size_t i = 0; i < strategy->unavailable.count; i++) {
        const struct absence *absence = &strategy->unavailable.items[i];
        json_object_set_new(reasons, absence->build, json_text(absence->reason));
    }
    return reasons;
}

static json_t *strategy_json(const struct strategy_facts *strategy) {
    json_t *object = put_fields(json_object(), strategy_fields, strategy);
    if (strategy->unavailable.count > 0)
        json_object_set_new(object, "unavailable", unavailable_json(strategy));
    if (strategy->files.count > 0)
        json_object_set_new(object, "files", texts_json(strategy->files));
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

static int by_path(const void *left, const void *right) {
    const struct source_file *a = left;
    const struct source_file *b = right;
    return strcmp(a->path, b->path);
}

/* Sorts the files in place, so that their order does not depend on how they were gathered. */
static json_t *sources_json(const struct context *context) {
    qsort(context->sources.items, context->sources.count, sizeof *context->sources.items, by_path);
    json_t *digests = json_object();
    for (size_t i = 0; i < context->sources.count; i++) {
        const struct source_file *file = &context->sources.items[i];
        /* A path that is not UTF-8 must be spelt as it is in the strategies' lists. */
        json_t *path = json_text(file->path);
        json_object_set_new(digests, json_string_value(path), json_text(file->digest));
        json_decref(path);
    }
    return digests;
}

static json_t *context_json(const struct context *context) {
    json_t *narrowed = put_fields(json_object(), narrowing_fields, &context->narrowed);
    json_t *functions = json_array();
    for (size_t i = 0; i < context->functions.count; i++) {
        const struct function_facts *function = &context->functions.items[i];
        json_array_append_new(functions, function_json(function, context->own_code));
    }

    json_t *object = put_fields(json_object(), context_fields, context);
    json_object_set_new(object, "builds", LIST_JSON(context->builds, build_fields));
    json_object_set_new(object, "absent_builds", texts_json(context->absent_builds));
    json_object_set_new(object, "narrowed", narrowed);
    json_object_set_new(object, "functions", functions);
    if (context->explorations.count > 0)
        json_object_set_new(object, "explorations", explorations_json(context->explorations));
    if (context->sources.count > 0)
        json_object_set_new(object, "sources", sources_json(context));
    return object;
}

/* The outermost object is printed by hand, because Jansson has one layout for a whole value. */
void document_print(FILE *stream, const struct document *document) {
    records_sort(document->records);
    fprintf(stream, "{\"format\": %d,\n\"context\": ", RESULTS_FORMAT);
    print_json(stream, context_json(&document->context), INDENTED);
    fputs(",\n\"results\": [", stream);
    for (size_t i = 0; i < document->records.count; i++) {
        fputs(i == 0 ? "\n" : ",\n", stream);
        print_json(stream, record_json(&document->records.items[i]), ON_ONE_LINE);
    }
    fputs("\n]}\n", stream);
}
