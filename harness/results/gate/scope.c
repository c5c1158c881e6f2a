#include "results/gate/scope.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

static const char *compiler_in(const struct context *context, const char *name) {
    const struct build *build = context_build(context, name);
    return build ? build->compiler : NULL;
}

const char *toolchain_difference(const struct context *old, const struct context *new,
                                 struct case_name name) {
    if (!same_text(old->older_method, new->older_method))
        return permanent_text("method of measuring (%s's)", old->older_method ?: new->older_method);
    if (!same_text(old->architecture, new->architecture))
        return "architecture";
    /* A program's records name its compiler. */
    if (name.kind == SUBJECT_PROGRAM)
        return new->is_of_another_command ? "command" : NULL;
    if (!same_text(old->libc, new->libc))
        return "libc";
    if (!same_text(old->gmp, new->gmp))
        return "GMP";
    /* The harness's compiler matters too: malloc's stand-in runs on the measured stack. */
    bool same = same_text(old->harness_compiler, new->harness_compiler) &&
                same_text(compiler_in(old, name.build), compiler_in(new, name.build));
    return same ? NULL : "compiler";
}

/* -s chooses by name, for all functions at once. */
static bool has_strategy_named(const struct context *context, const char *strategy) {
    for (size_t i = 0; i < context->functions.count; i++)
        if (context_strategy(context, (struct case_name){context->functions.items[i].name,
                                                         .strategy = strategy}))
            return true;
    return false;
}

bool was_not_selected(const struct context *context, struct case_name name) {
    return (context->narrowed.function && !context_function(context, name.function)) ||
           (context->narrowed.build && !context_build(context, name.build)) ||
           (context->narrowed.strategy && !has_strategy_named(context, name.strategy));
}

bool could_not_be_built(const struct context *old, const struct context *new,
                        struct case_name name) {
    return names_contain(new->absent_builds, name.build) ||
           (name.kind == SUBJECT_LANGUAGE && !context_build(new, name.build)) ||
           (unavailable_in(context_strategy(new, name), name.build) &&
            toolchain_difference(old, new, name));
}

static void say_of(FILE *line, const char *before, struct names *names, const char *after) {
    if (names->count)
        fprintf(line, "%s%s%s ", before, names_joined(*names, ", "), after);
    names_free(names);
}

void note_scope(struct scope *scope, struct case_name name, const char *difference) {
    if (difference) {
        scope->has_partial_program |= name.kind == SUBJECT_PROGRAM;
        if (name.kind != SUBJECT_PROGRAM)
            names_add(&scope->partial, name.build);
        names_add(&scope->differences, difference);
    } else if (name.kind == SUBJECT_PROGRAM) {
        scope->has_whole_program = true;
    } else {
        names_add(&scope->whole, name.build);
    }
}

const char *scope_summary(const struct context *old, const struct context *new,
                          struct scope *scope) {
    struct names absent = {0};
    for (size_t i = 0; i < old->builds.count; i++)
        if (names_contain(new->absent_builds, old->builds.items[i].name))
            names_add(&absent, old->builds.items[i].name);

    char *text;
    size_t length;
    FILE *line = open_memstream(&text, &length);
    bool complete = !scope->partial.count && !absent.count;
    if (scope->has_whole_program)
        fputs("Gated verdicts, growth and bytes. ", line);
    say_of(line, "Gated values, verdicts, growth, bytes and counts at ", &scope->whole, ".");
    say_of(line, "Gated only values, verdicts and growth at ", &scope->partial, ":");
    if (scope->has_partial_program)
        fputs("Gated only verdicts and growth: ", line);
    say_of(line, "bytes and counts are not gated under a different ", &scope->differences, ".");
    say_of(line, "Did not compare ", &absent, ": the compiler is absent here.");
    if (scope->skipped_unselected)
        fputs("Cases that were not selected were not compared. ", line);
    if (old->stack_limit_bytes != new->stack_limit_bytes ||
        old->memory_limit_bytes != new->memory_limit_bytes)
        fputs("The two differ in --stack or --memory. ", line);
    if (old->older_search && !old->older_method && !new->older_search)
        fprintf(line,
                "The old results are from %s, whose search tried other n. Figures that depend on "
                "those were not gated. ",
                old->older_search);
    fputs("Times are never gated.", line);
    if (!complete)
        fputs(" To gate everything under one toolchain, use make check BASE=REV.", line);
    fclose(line);
    const char *summary = permanent_text("%s", text);
    free(text);
    return summary;
}
