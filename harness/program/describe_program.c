/* A program shares the benchmark's format of results. It is therefore described as one function,
 * with one strategy, in one build. */
#include "program/describe_program.h"

#include "base/memory.h"
#include "base/shell.h"

/* Returns the options that would make this input, or NULL if there is no input. */
static const char *describe_input(const struct shape *input) {
    struct names words = {0};
    shape_add_options(input, &words);
    const char *text = words.count > 0 ? shell_words(words) : NULL;
    names_free(&words);
    return text;
}

struct context describe_program(const struct program *program, struct limits limits,
                                enum context_detail detail) {
    struct context context = describe_machine(limits, detail);
    struct function_facts facts = {.name = program->name.function,
                                   .command = shell_words(program->command),
                                   .input = describe_input(program->input)};
    APPEND(facts.strategies, (struct strategy_facts){.name = PROGRAM_LABEL, .rank = NONE});
    APPEND(context.functions, facts);
    APPEND(context.builds, (struct build){.name = PROGRAM_LABEL});
    context.main_build = PROGRAM_LABEL;
    context.own_code = true;
    return context;
}
