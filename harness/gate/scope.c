#include "gate/scope.h"

#include "model/memory.h"

#include <stdio.h>
#include <stdlib.h>

static const char *compiler_in(const struct context *context, const char *name) {
    const struct build *build = context_build(context, name);
    return build ? build->compiler : NULL;
}

const char *toolchain_difference(const struct context *old, const struct context *new,
                                 const char *build) {
    if (!same_text(old->architecture, new->architecture))
        return "architecture";
    /* Whatever a program was built with is part of what is being compared. */
    if (same_text(build, PROGRAM_LABEL))
        return NULL;
    if (!same_text(old->libc, new->libc))
        return "libc";
    if (!same_text(old->gmp, new->gmp))
        return "GMP";
    /* The harness's compiler matters too: malloc's stand-in runs on the measured stack. */
    bool same = same_text(old->harness_compiler, new->harness_compiler) &&
                same_text(compiler_in(old, build), compiler_in(new, build));
    return same ? NULL : "compiler";
}

/* -s chooses by name, for all functions at once. */
static bool has_strategy_named(const struct context *context, const char *strategy) {
    for (size_t i = 0; i < context->functions.count; i++)
        if (context_strategy(context,
                             (struct case_name){context->functions.items[i].name, strategy, NULL}))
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
    const struct build *was = context_build(old, name.build);
    return names_contain(new->absent_builds, name.build) ||
           (was && was->language && !context_build(new, name.build)) ||
           (unavailable_in(context_strategy(new, name), name.build) &&
            toolchain_difference(old, new, name.build));
}

static void say_of(FILE *line, const char *before, struct names *names, const char *after) {
    if (names->count)
        fprintf(line, "%s%s%s ", before, names_joined(*names, ", "), after);
    names_free(names);
}

static bool inputs_differ(const struct context *old, const struct context *new) {
    for (size_t i = 0; i < new->functions.count; i++) {
        const struct function_facts *was = context_function(old, new->functions.items[i].name);
        if (was && !same_text(was->input, new->functions.items[i].input))
            return true;
    }
    return false;
}

const char *scope_summary(const struct context *old, const struct context *new,
                          struct names shared_builds, bool skipped_unselected) {
    struct names whole = {0}, partial = {0}, differences = {0}, absent = {0};
    for (size_t i = 0; i < shared_builds.count; i++) {
        const char *difference = toolchain_difference(old, new, shared_builds.items[i]);
        names_add(difference ? &partial : &whole, shared_builds.items[i]);
        if (difference)
            names_add(&differences, difference);
    }
    for (size_t i = 0; i < old->builds.count; i++)
        if (names_contain(new->absent_builds, old->builds.items[i].name))
            names_add(&absent, old->builds.items[i].name);

    char *text;
    size_t length;
    FILE *line = open_memstream(&text, &length);
    bool complete = !partial.count && !absent.count;
    if (whole.count == 1 && names_contain(whole, PROGRAM_LABEL)) {
        fputs("Gated verdicts, growth and bytes. ", line);
        names_free(&whole);
    }
    say_of(line, "Gated values, verdicts, growth, bytes and counts at ", &whole, ".");
    say_of(line, "Gated only values, verdicts and growth at ", &partial, ":");
    say_of(line, "bytes and counts are not gated under a different ", &differences, ".");
    say_of(line, "Did not compare ", &absent, ": the compiler is absent here.");
    if (skipped_unselected)
        fputs("Cases that were not selected were not compared. ", line);
    if (old->stack_limit_bytes != new->stack_limit_bytes ||
        old->memory_limit_bytes != new->memory_limit_bytes)
        fputs("The two differ in --stack or --memory. ", line);
    if (inputs_differ(old, new))
        fputs("The two were given different input. ", line);
    if (old->migrated_from != NONE && new->migrated_from == NONE)
        fputs("The old results are from 0.1.0, so what the new method alone changes was let "
              "pass: measure them again to gate in full. ",
              line);
    fputs("Times are never gated.", line);
    if (!complete)
        fputs(" To gate everything under one toolchain, use make check BASE=REV.", line);
    fclose(line);
    const char *summary = lasting_text("%s", text);
    free(text);
    return summary;
}
