/* Looks things up in a document's context, and frees a document. */
#include "results/document.h"

#include <stdlib.h>
#include <string.h>

bool algorithms_differ(const char *algorithm, const char *reference_algorithm) {
    return algorithm && reference_algorithm && strcmp(algorithm, reference_algorithm) != 0;
}

const struct build *context_build(const struct context *context, const char *name) {
    for (size_t i = 0; i < context->builds.count; i++)
        if (same_text(context->builds.items[i].name, name))
            return &context->builds.items[i];
    return NULL;
}

const struct function_facts *context_function(const struct context *context, const char *name) {
    for (size_t i = 0; i < context->functions.count; i++)
        if (same_text(context->functions.items[i].name, name))
            return &context->functions.items[i];
    return NULL;
}

const struct strategy_facts *context_strategy(const struct context *context,
                                              struct case_name name) {
    const struct function_facts *function = context_function(context, name.function);
    if (!function)
        return NULL;
    for (size_t i = 0; i < function->strategies.count; i++)
        if (same_text(function->strategies.items[i].name, name.strategy))
            return &function->strategies.items[i];
    return NULL;
}

static struct source_file *source_file_at(const struct context *context, const char *path) {
    for (size_t i = 0; i < context->sources.count; i++)
        if (same_text(context->sources.items[i].path, path))
            return &context->sources.items[i];
    return NULL;
}

const char *source_digest(const struct context *context, const char *path) {
    const struct source_file *file = source_file_at(context, path);
    return file ? file->digest : NULL;
}

void set_source_digest(struct context *context, const char *path, const char *digest) {
    struct source_file *file = source_file_at(context, path);
    if (file)
        file->digest = digest;
    else
        APPEND(context->sources, (struct source_file){.path = path, .digest = digest});
}

const char *unavailable_in(const struct strategy_facts *strategy, const char *build) {
    if (!strategy)
        return NULL;
    for (size_t i = 0; i < strategy->unavailable.count; i++)
        if (same_text(strategy->unavailable.items[i].build, build))
            return strategy->unavailable.items[i].reason;
    return NULL;
}

static void function_facts_free(struct function_facts *function) {
    for (size_t i = 0; i < function->strategies.count; i++) {
        free(function->strategies.items[i].unavailable.items);
        names_free(&function->strategies.items[i].files);
    }
    free(function->strategies.items);
}

void document_free(struct document *document) {
    struct context *context = &document->context;
    for (size_t i = 0; i < context->functions.count; i++)
        function_facts_free(&context->functions.items[i]);
    free(context->functions.items);
    free(context->builds.items);
    free(context->explorations.items);
    free(context->sources.items);
    names_free(&context->absent_builds);
    free(document->records.items);
    *document = (struct document){0};
}
