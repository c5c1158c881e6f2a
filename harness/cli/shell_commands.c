/* Builds the shell commands with which a user can repeat what recbench has found. */
#include "cli/shell_commands.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/shell.h"
#include "cli/fail.h"
#include "program/program_subject.h"

#include <stdlib.h>

enum { KIB = 1024 };

static const char *shell_word(const char *word) {
    return shell_words((struct names){.items = &word, .count = 1});
}

const char *command_in_relative_folder(const char *command, const char *path) {
    if (same_text(path, "."))
        return command;
    /* With ./ in front, cd neither takes the path for an option nor looks for it in CDPATH. */
    if (path[0] != '.')
        path = permanent_text("./%s", path);
    return permanent_text("(cd %s && %s)", shell_word(path), command);
}

const char *command_in_folder(const char *command, const char *folder) {
    return command_in_relative_folder(command, path_between(path_resolved("."), folder));
}

/* ---- The command that shows an overflow */

/* Returns the program's command line, with {n} and {input} filled in. */
static const char *filled_in_command(const struct program *program, unsigned long n,
                                     const char *input_path) {
    const char *n_text = permanent_text("%lu", n);
    struct names words = {0};
    for (size_t i = 0; i < program->command.count; i++) {
        char *with_n = with_replaced(program->command.items[i], "{n}", n_text);
        char *with_both = with_replaced(with_n, "{input}", input_path);
        APPEND(words, permanent_text("%s", with_both));
        free(with_both);
        free(with_n);
    }
    const char *command = shell_words(words);
    names_free(&words);
    return command;
}

/* `ulimit -s` counts in KiB. */
static const char *ulimit_argument(size_t stack_bytes) {
    if (stack_bytes == UNLIMITED_STACK)
        return "unlimited";
    return permanent_text("%zu", stack_bytes / KIB);
}

const char *overflow_command(const struct program *program, const char *input_path,
                             struct reliable_overflow overflow) {
    /* The program must not take the path for an option. */
    if (input_path[0] == '-')
        input_path = permanent_text("./%s", input_path);
    const char *command = filled_in_command(program, overflow.n, input_path);
    if (!takes_input_as_file(program))
        command = permanent_text("%s <%s", command, shell_word(input_path));
    return permanent_text("(ulimit -s %s; %s)", ulimit_argument(overflow.stack_bytes), command);
}

const char *save_overflow(const struct program *program, const struct query *query,
                          struct reliable_overflow overflow, const char *path) {
    if (overflow.n == NONE) {
        bool ever_overflowed = overflow.stack_bytes != 0;
        if (ever_overflowed)
            note("nothing was saved: no input was found that overflows on every run");
        else
            note("nothing was saved: nothing overflowed");
        return NULL;
    }
    fail_on(program_save_input(program, overflow.n, query->limits, path));
    return overflow_command(program, path, overflow);
}

/* ---- The command that repeats a query. It leaves out each option that has its default value. */

static const char *size_list_argument(struct sizes sizes) {
    struct names texts = {0};
    for (size_t i = 0; i < sizes.count; i++)
        APPEND(texts, size_argument(sizes.items[i]));
    const char *list = names_joined(texts, ",");
    names_free(&texts);
    return list;
}

static void add_option(struct names *words, const char *name, const char *value) {
    APPEND(*words, name);
    APPEND(*words, value);
}

static void add_limit_options(struct names *words, const struct query *query) {
    struct limits limits = query->limits;
    struct limits usual = USUAL_LIMITS;
    if (query->stacks.count > 1)
        add_option(words, "--stack", size_list_argument(query->stacks));
    else if (limits.stack_bytes != usual.stack_bytes)
        add_option(words, "--stack", size_argument(limits.stack_bytes));
    if (limits.memory_bytes != usual.memory_bytes)
        add_option(words, "--memory", size_argument(limits.memory_bytes));
    if (limits.seconds != usual.seconds)
        add_option(words, "--timeout", permanent_text("%.12g", limits.seconds));
    if (query->up_to != NONE)
        add_option(words, "--up-to", permanent_text("%lu", query->up_to));
}

static void add_expectation_options(struct names *words, const struct query *query) {
    if (query->at_least != NONE)
        add_option(words, "--at-least", permanent_text("%lu", query->at_least));
    if (query->expects_safe)
        add_option(words, "--expect", "safe");
    if (query->max_stack != 0)
        add_option(words, "--max-stack", size_argument(query->max_stack));
    if (query->expected_growth != GROWTH_NO_CLASS)
        add_option(words, "--expect", growth_class_names[query->expected_growth]);
}

static void add_program_options(struct names *words, const struct program *program) {
    if (program->exit_code != 0)
        add_option(words, "--exit", permanent_text("%d", program->exit_code));
    for (size_t i = 0; i < program->refusals.count; i++)
        add_option(words, "--refusal", program->refusals.items[i]);
    for (size_t i = 0; i < program->writes.count; i++)
        add_option(words, "--writes", program->writes.items[i]);
    if (sample_that_names_input(program))
        add_option(words, "--input-like", program->input_like);
    shape_add_options(program->input, words);
}

/* Frees the words. */
static const char *command_of(struct names words) {
    const char *command = shell_words(words);
    names_free(&words);
    return command;
}

const char *program_command(const struct program *program, const struct query *query,
                            enum measure measure, unsigned long n) {
    struct names words = {0};
    APPEND(words, "recbench");
    APPEND(words, measure_names[measure]);
    if (n != NONE)
        APPEND(words, permanent_text("%lu", n));
    add_limit_options(&words, query);
    add_expectation_options(&words, query);
    add_program_options(&words, program);
    APPEND(words, "--");
    APPEND_ALL(words, program->command);
    return command_of(words);
}

const char *threshold_command(const struct program *program, const struct query *query) {
    return program_command(program, query, MEASURE_THRESHOLD, NONE);
}

const char *explore_command(const struct program_query *asked, struct explore_options options,
                            struct names samples) {
    struct names words = {0};
    APPEND(words, "recbench");
    APPEND(words, "explore");
    add_limit_options(&words, &asked->query);
    add_expectation_options(&words, &asked->query);
    add_program_options(&words, &asked->program);
    if (options.most_runs != DEFAULT_MOST_RUNS)
        add_option(&words, "--runs", permanent_text("%lu", options.most_runs));
    for (size_t i = 0; i < options.bounded.count; i++)
        add_option(&words, "--bounded", options.bounded.items[i]);
    for (size_t i = 0; i < samples.count; i++) {
        /* The path must not be taken for an option. */
        const char *path = samples.items[i];
        APPEND(words, path[0] == '-' ? permanent_text("./%s", path) : path);
    }
    APPEND(words, "--");
    APPEND_ALL(words, asked->program.command);
    return command_of(words);
}

const char *case_threshold_command(const struct record *record, const struct query *query,
                                   const char *impls_folder) {
    struct query on_this_stack = *query;
    on_this_stack.stacks = (struct sizes){0};
    on_this_stack.limits.stack_bytes = record->stack_limit_bytes;

    struct names words = {0};
    APPEND(words, "recbench");
    APPEND(words, "threshold");
    APPEND(words, record->name.function);
    add_option(&words, "-s", record->name.strategy);
    add_option(&words, "-b", record->name.build);
    if (impls_folder)
        add_option(&words, "--impls", impls_folder);
    add_limit_options(&words, &on_this_stack);
    add_expectation_options(&words, query);
    if (record->threshold.cycle.count > 0)
        APPEND(words, "--frames");
    return command_of(words);
}
