#include "results/scope.h"

#include "base/names.h"
#include "base/text.h"
#include "results/record.h"

#include <stdlib.h>
#include <string.h>

static void add_selected(struct scope *scope, const char *kind, const json_t *named) {
    json_object_set_new(scope->selected, text_of("%s/%s", kind, record_text(named, "name")).chars,
                        json_true());
}

struct scope scope_of(const json_t *old_document, const json_t *new_document) {
    struct scope scope = {json_object_get(old_document, "context"),
                          json_object_get(new_document, "context"), json_object(), json_object(),
                          false};
    size_t i, s;
    json_t *function, *strategy, *build;
    json_array_foreach (json_object_get(scope.new_context, "builds"), i, build)
        add_selected(&scope, "build", build);
    json_array_foreach (json_object_get(scope.new_context, "functions"), i, function) {
        add_selected(&scope, "function", function);
        json_array_foreach (json_object_get(function, "strategies"), s, strategy) {
            add_selected(&scope, "strategy", strategy);
            struct text key =
                text_of("%s/%s", record_text(function, "name"), record_text(strategy, "name"));
            json_object_set(scope.strategies, key.chars, strategy);
        }
    }
    return scope;
}

void scope_free(struct scope *scope) {
    json_decref(scope->strategies);
    json_decref(scope->selected);
}

static bool limits_differ(const struct scope *scope) {
    return record_count(scope->old_context, "stack_limit_bytes") !=
               record_count(scope->new_context, "stack_limit_bytes") ||
           record_count(scope->old_context, "memory_limit_bytes") !=
               record_count(scope->new_context, "memory_limit_bytes");
}

static bool was_not_selected(const struct scope *scope, const json_t *record) {
    const char *kind;
    json_t *narrowed;
    json_object_foreach (json_object_get(scope->new_context, "narrowed"), kind, narrowed)
        if (!json_object_get(scope->selected,
                             text_of("%s/%s", kind, record_text(record, kind)).chars))
            return true;
    return false;
}

static const char *compiler_in(const json_t *context, const char *name) {
    size_t i;
    json_t *build;
    json_array_foreach (json_object_get(context, "builds"), i, build)
        if (record_is(build, "name", name))
            return record_text(build, "compiler");
    return "";
}

const char *scope_difference(const struct scope *scope, const char *build) {
    /* The harness's compiler matters too: malloc's stand-in runs on the measured stack. */
    static const char *const shared[][2] = {{"architecture", "architecture"},
                                            {"libc", "libc"},
                                            {"gmp", "GMP"},
                                            {"harness_compiler", "compiler"}};
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        if (!record_is(scope->old_context, shared[i][0],
                       record_text(scope->new_context, shared[i][0])))
            return shared[i][1];
    bool same =
        strcmp(compiler_in(scope->old_context, build), compiler_in(scope->new_context, build)) == 0;
    return same ? NULL : "compiler";
}

static bool compiler_is_absent(const struct scope *scope, const char *build) {
    size_t i;
    json_t *name;
    json_array_foreach (json_object_get(scope->new_context, "absent_builds"), i, name)
        if (json_is_string(name) && strcmp(json_string_value(name), build) == 0)
            return true;
    return false;
}

static const json_t *strategy_of(const struct scope *scope, const json_t *record) {
    struct text key =
        text_of("%s/%s", record_text(record, "function"), record_text(record, "strategy"));
    return json_object_get(scope->strategies, key.chars);
}

bool scope_excuses(struct scope *scope, const json_t *record) {
    const char *build = record_text(record, "build");
    if (compiler_is_absent(scope, build))
        return true;
    if (was_not_selected(scope, record)) {
        scope->skipped_unselected = true;
        return true;
    }
    return json_object_get(json_object_get(strategy_of(scope, record), "unavailable"), build) &&
           scope_difference(scope, build);
}

bool scope_is_up_to_library(const struct scope *scope, const json_t *record) {
    return record_is(strategy_of(scope, record), "declared_growth", "up-to-library");
}

static void say_of(FILE *line, const char *before, struct names *names, const char *after) {
    char *joined = names_joined(*names);
    if (names->count)
        fprintf(line, "%s%s%s ", before, joined, after);
    free(joined);
    names_free(names);
}

char *scope_summary(const struct scope *scope, json_t *shared_builds) {
    struct names whole = {0}, partial = {0}, differences = {0}, absent = {0};
    const char *name;
    json_t *build;
    json_object_foreach (shared_builds, name, build) {
        const char *difference = scope_difference(scope, name);
        names_add(difference ? &partial : &whole, name);
        if (difference)
            names_add(&differences, difference);
    }
    size_t i;
    json_array_foreach (json_object_get(scope->old_context, "builds"), i, build)
        if (compiler_is_absent(scope, record_text(build, "name")))
            names_add(&absent, record_text(build, "name"));

    char *text;
    size_t length;
    FILE *line = open_memstream(&text, &length);
    bool complete = !partial.count && !absent.count;
    say_of(line, "Gated values, growth, bytes and counts at ", &whole, ".");
    say_of(line, "Gated only values and growth at ", &partial, ":");
    say_of(line, "bytes and counts are not gated under a different ", &differences, ".");
    say_of(line, "Did not compare ", &absent, ": the compiler is absent here.");
    if (scope->skipped_unselected)
        fputs("Cases that were not selected were not compared. ", line);
    if (limits_differ(scope))
        fputs("The two differ in --stack or --memory. ", line);
    fputs("Times are never gated.", line);
    if (!complete)
        fputs(" To gate everything under one toolchain, use make check BASE=REV.", line);
    fclose(line);
    return text;
}
