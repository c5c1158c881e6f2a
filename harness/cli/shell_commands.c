#include "cli/shell_commands.h"

#include "base/memory.h"
#include "base/shell.h"
#include "cli/fail.h"
#include "program/program_subject.h"

#include <stdlib.h>
#include <string.h>

static char *plain_command(const struct program *program, const char *path,
                           struct reliable_overflow saved) {
    /* So that it cannot be taken for an option. */
    path = *path == '-' ? permanent_text("./%s", path) : path;
    struct names words = {0};
    for (size_t i = 0; i < program->command.count; i++) {
        char *with_n =
            with_replaced(program->command.items[i], "{n}", permanent_text("%lu", saved.n));
        char *word = with_replaced(with_n, "{input}", path);
        APPEND(words, permanent_text("%s", word));
        free(word);
        free(with_n);
    }
    bool is_file = takes_input_as_file(program);
    char *command = formatted("(ulimit -s %s; %s%s%s)",
                              saved.stack_bytes == UNLIMITED_STACK
                                  ? "unlimited"
                                  : permanent_text("%zu", saved.stack_bytes / 1024),
                              shell_words(words), is_file ? "" : " <",
                              is_file ? "" : shell_words((struct names){&path, 1}));
    names_free(&words);
    return command;
}

const char *save_overflow(const struct program *program, const struct query *query,
                          struct reliable_overflow overflow, const char *path) {
    if (overflow.n == NONE) {
        note("nothing was saved: %s", overflow.stack_bytes
                                          ? "no input was found that overflows on every run"
                                          : "nothing overflowed");
        return NULL;
    }
    fail_on(program_save_input(program, overflow.n, query->limits, path));
    return plain_command(program, path, overflow);
}

static const char *size_option(size_t bytes) {
    const char *unit = "BKMG";
    for (; unit[1] && bytes % 1024 == 0; bytes /= 1024)
        unit++;
    return bytes == UNLIMITED_STACK ? "unlimited" : permanent_text("%zu%c", bytes, *unit);
}

static void add_option(struct names *words, bool is_needed, const char *name, const char *value) {
    if (is_needed) {
        APPEND(*words, name);
        APPEND(*words, value);
    }
}

const char *threshold_command(const struct program *program, const struct query *query) {

    struct limits limits = query->limits, usual = USUAL_LIMITS;

    struct names words = {0}, stacks = {0};
    for (size_t i = 0; i < query->stacks.count; i++)
        APPEND(stacks, size_option(query->stacks.items[i]));
    add_option(&words, true, "recbench", "threshold");
    add_option(&words, stacks.count > 1 || limits.stack_bytes != usual.stack_bytes, "--stack",
               names_joined(stacks, ","));
    add_option(&words, limits.memory_bytes != usual.memory_bytes, "--memory",
               size_option(limits.memory_bytes));
    add_option(&words, limits.seconds != usual.seconds, "--timeout",
               permanent_text("%.12g", limits.seconds));
    add_option(&words, query->up_to != NONE, "--up-to", permanent_text("%lu", query->up_to));
    add_option(&words, query->at_least != NONE, "--at-least",
               permanent_text("%lu", query->at_least));
    add_option(&words, query->expects_safe, "--expect", "safe");
    add_option(&words, query->max_stack, "--max-stack", size_option(query->max_stack));
    add_option(&words, program->exit_code, "--exit", permanent_text("%d", program->exit_code));
    for (size_t i = 0; i < program->refusals.count; i++)
        add_option(&words, true, "--refusal", program->refusals.items[i]);
    shape_add_options(program->input, &words);
    APPEND(words, "--");
    APPEND_ALL(words, program->command);
    const char *line = shell_words(words);
    names_free(&words);
    names_free(&stacks);
    return line;
}
