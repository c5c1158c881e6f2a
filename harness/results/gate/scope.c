/* Decides how much of a case can be compared, and sums that up for the last line of the output. */
#include "results/gate/scope.h"

#include "base/memory.h"

#include <stdio.h>

/* ---- What can be compared */

static const char *compiler_of_build(const struct context *context, const char *build_name) {
    const struct build *build = context_build(context, build_name);
    return build ? build->compiler : NULL;
}

const char *toolchain_difference(const struct context *old, const struct context *new,
                                 struct case_name name) {
    if (!same_text(old->older_method, new->older_method)) {
        const char *release = old->older_method ? old->older_method : new->older_method;
        return permanent_text("method of measuring (%s's)", release);
    }
    if (!same_text(old->architecture, new->architecture))
        return "architecture";
    /* The rest of the context describes the workers. A program's compiler is in its records. */
    if (name.kind == SUBJECT_PROGRAM)
        return new->is_of_another_command ? "command" : NULL;

    if (!same_text(old->libc, new->libc))
        return "libc";
    if (!same_text(old->gmp, new->gmp))
        return "GMP";
    /* The harness's compiler matters too, since the worker's malloc runs on the measured stack. */
    if (!same_text(old->harness_compiler, new->harness_compiler))
        return "compiler";
    if (!same_text(compiler_of_build(old, name.build), compiler_of_build(new, name.build)))
        return "compiler";
    return NULL;
}

/* The option -s selects a name in all functions at once, so a name was selected if any function
 * has a strategy of that name. */
static bool has_strategy_named(const struct context *context, const char *strategy) {
    for (size_t i = 0; i < context->functions.count; i++) {
        struct case_name name = {.function = context->functions.items[i].name,
                                 .strategy = strategy};
        if (context_strategy(context, name))
            return true;
    }
    return false;
}

bool was_not_selected(const struct context *context, struct case_name name) {
    if (context->narrowed.function && !context_function(context, name.function))
        return true;
    if (context->narrowed.build && !context_build(context, name.build))
        return true;
    return context->narrowed.strategy && !has_strategy_named(context, name.strategy);
}

bool could_not_be_built(const struct context *old, const struct context *new,
                        struct case_name name) {
    if (names_contain(new->absent_builds, name.build))
        return true;
    if (name.kind == SUBJECT_LANGUAGE && !context_build(new, name.build))
        return true;
    /* Another compiler may lack a feature that a strategy needs. Under the same toolchain, a
     * strategy that has become unavailable is a regression. */
    bool is_unavailable = unavailable_in(context_strategy(new, name), name.build) != NULL;
    return is_unavailable && toolchain_difference(old, new, name) != NULL;
}

/* ---- What was compared */

void scope_add_case(struct scope *scope, struct case_name name, const char *difference) {
    bool is_program = name.kind == SUBJECT_PROGRAM;
    if (!difference) {
        if (is_program)
            scope->has_fully_gated_program = true;
        else
            names_add(&scope->fully_gated_builds, name.build);
        return;
    }
    names_add(&scope->differences, difference);
    if (is_program)
        scope->has_partly_gated_program = true;
    else
        names_add(&scope->partly_gated_builds, name.build);
}

void scope_free(struct scope *scope) {
    names_free(&scope->fully_gated_builds);
    names_free(&scope->partly_gated_builds);
    names_free(&scope->differences);
}

/* Returns the old builds whose compiler the new run did not find. The caller frees the list. */
static struct names builds_without_compiler(const struct context *old, const struct context *new) {
    struct names absent = {0};
    for (size_t i = 0; i < old->builds.count; i++) {
        const char *build = old->builds.items[i].name;
        if (names_contain(new->absent_builds, build))
            names_add(&absent, build);
    }
    return absent;
}

static void print_what_was_gated(FILE *line, const struct scope *scope) {
    if (scope->has_fully_gated_program)
        fputs("Gated verdicts, growth and bytes. ", line);
    if (scope->fully_gated_builds.count > 0)
        fprintf(line, "Gated values, verdicts, growth, bytes and counts at %s. ",
                names_joined(scope->fully_gated_builds, ", "));

    /* Whatever is partly gated has a difference, so the third text ends either of the first two. */
    if (scope->partly_gated_builds.count > 0)
        fprintf(line, "Gated only values, verdicts, growth and depth limits at %s: ",
                names_joined(scope->partly_gated_builds, ", "));
    if (scope->has_partly_gated_program)
        fputs("Gated only verdicts, growth and depth limits: ", line);
    if (scope->differences.count > 0)
        fprintf(line, "bytes and counts are not gated under a different %s. ",
                names_joined(scope->differences, ", "));
}

static bool limits_differ(const struct context *old, const struct context *new) {
    return old->stack_limit_bytes != new->stack_limit_bytes ||
           old->memory_limit_bytes != new->memory_limit_bytes;
}

bool scope_has_caveat(const struct context *old, const struct context *new,
                      const struct scope *scope) {
    return scope->differences.count > 0 || limits_differ(old, new);
}

static void print_how_settings_differ(FILE *line, const struct context *old,
                                      const struct context *new) {
    if (limits_differ(old, new))
        fputs("The two differ in --stack or --memory. ", line);
    /* Under an older method of measuring, the line has already said that no figure was gated. */
    if (old->older_search && !old->older_method && !new->older_search)
        fprintf(line,
                "The old results are from %s, whose search tried other n. Figures that depend on "
                "those were not gated. ",
                old->older_search);
}

const char *scope_summary(const struct context *old, const struct context *new,
                          const struct scope *scope) {
    struct names absent_builds = builds_without_compiler(old, new);
    char *text;
    size_t length;
    FILE *line = open_memstream(&text, &length);

    print_what_was_gated(line, scope);
    if (absent_builds.count > 0)
        fprintf(line, "Did not compare %s: the compiler is absent here. ",
                names_joined(absent_builds, ", "));
    if (scope->skipped_unselected)
        fputs("Cases that were not selected were not compared. ", line);
    print_how_settings_differ(line, old, new);
    fputs("Times are never gated.", line);
    if (scope->partly_gated_builds.count > 0 || absent_builds.count > 0)
        fputs(" To gate everything under one toolchain, use make check BASE=REV.", line);

    fclose(line);
    names_free(&absent_builds);
    return moved_to_permanent(text, length + 1);
}
