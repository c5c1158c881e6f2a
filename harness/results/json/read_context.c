/* Turns the "context" object into a struct context. Each function here returns what is wrong with
 * its part of that object, or NULL. A list that is absent counts as empty. */
#include "results/json/read_context.h"

#include "base/memory.h"
#include "results/json/exploration_json.h"
#include "results/json/field_tables.h"

/* Reads a build, a function or a strategy, each of which must have a name. */
static const char *read_named(const json_t *object, const struct json_field *fields, void *holder) {
    if (!json_is_string(json_object_get(object, "name")))
        return "an entry has no \"name\"";
    return get_fields(object, fields, holder);
}

static void read_names(const json_t *array, struct names *names) {
    size_t i;
    const json_t *entry;
    json_array_foreach (array, i, entry) {
        if (json_is_string(entry))
            names_add(names, permanent_text("%s", json_string_value(entry)));
    }
}

static const char *read_strategy(const json_t *object, struct strategy_facts *strategy) {
    const char *problem = read_named(object, strategy_fields, strategy);
    if (problem)
        return problem;
    const char *build;
    json_t *reason;
    json_object_foreach (json_object_get(object, "unavailable"), build, reason) {
        const char *text = json_is_string(reason) ? json_string_value(reason) : "";
        struct absence absence = {.build = permanent_text("%s", build),
                                  .reason = permanent_text("%s", text)};
        APPEND(strategy->unavailable, absence);
    }
    read_names(json_object_get(object, "files"), &strategy->files);
    return NULL;
}

static const char *read_function(const json_t *object, struct function_facts *function) {
    const char *problem = read_named(object, function_fields, function);
    if (problem)
        return problem;
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(object, "strategies"), i, entry) {
        struct strategy_facts strategy = {.rank = NONE};
        problem = read_strategy(entry, &strategy);
        if (problem)
            return problem;
        APPEND(function->strategies, strategy);
    }
    return NULL;
}

static const char *read_functions(const json_t *array, struct context *context) {
    size_t i;
    const json_t *entry;
    json_array_foreach (array, i, entry) {
        struct function_facts function = {0};
        const char *problem = read_function(entry, &function);
        /* A function that was only partly read is kept too, so that its lists are freed. */
        APPEND(context->functions, function);
        if (problem)
            return problem;
    }
    return NULL;
}

static const char *read_builds(const json_t *array, struct context *context) {
    size_t i;
    const json_t *entry;
    json_array_foreach (array, i, entry) {
        struct build build = {0};
        const char *problem = read_named(entry, build_fields, &build);
        if (problem)
            return problem;
        APPEND(context->builds, build);
    }
    return NULL;
}

static void read_sources(json_t *object, struct context *context) {
    const char *path;
    json_t *digest;
    json_object_foreach (object, path, digest) {
        if (!json_is_string(digest))
            continue;
        struct source_file file = {.path = permanent_text("%s", path),
                                   .digest = permanent_text("%s", json_string_value(digest))};
        APPEND(context->sources, file);
    }
}

const char *read_context(const json_t *object, struct context *context) {
    context->stack_limit_bytes = NONE;
    context->memory_limit_bytes = NONE;
    context->migrated_from = NONE;
    context->explored = NOT_EXPLORED;

    const char *problem = get_fields(object, context_fields, context);
    if (problem)
        return problem;
    problem = get_fields(json_object_get(object, "narrowed"), narrowing_fields, &context->narrowed);
    if (problem)
        return problem;
    problem = read_builds(json_object_get(object, "builds"), context);
    if (problem)
        return problem;
    problem = read_explorations(json_object_get(object, "explorations"), &context->explorations);
    if (problem)
        return problem;
    read_names(json_object_get(object, "absent_builds"), &context->absent_builds);
    read_sources(json_object_get(object, "sources"), context);
    return read_functions(json_object_get(object, "functions"), context);
}
