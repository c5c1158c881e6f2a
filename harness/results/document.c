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
    for (size_t i = 0; function && i < function->strategies.count; i++)
        if (same_text(function->strategies.items[i].name, name.strategy))
            return &function->strategies.items[i];
    return NULL;
}

const char *unavailable_in(const struct strategy_facts *strategy, const char *build) {
    for (size_t i = 0; strategy && i < strategy->unavailable.count; i++)
        if (same_text(strategy->unavailable.items[i].build, build))
            return strategy->unavailable.items[i].reason;
    return NULL;
}

void document_free(struct document *document) {
    struct context *context = &document->context;
    for (size_t f = 0; f < context->functions.count; f++) {
        struct function_facts *function = &context->functions.items[f];
        for (size_t s = 0; s < function->strategies.count; s++)
            free(function->strategies.items[s].unavailable.items);
        free(function->strategies.items);
    }
    free(context->functions.items);
    free(context->builds.items);
    names_free(&context->absent_builds);
    free(document->records.items);
    *document = (struct document){0};
}
