#include "cli/shell_commands.h"

#include "cli/fail.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "program/program_subject.h"

#include <stdlib.h>
#include <string.h>

static char *plain_command(const struct program *program, const char *path,
                           struct sure_overflow saved) {
    /* So that it cannot be taken for an option. */
    path = *path == '-' ? lasting_text("./%s", path) : path;
    struct names words = {0};
    for (size_t i = 0; i < program->command.count; i++) {
        char *with_n =
            with_replaced(program->command.items[i], "{n}", text_of("%lu", saved.n).chars);
        char *word = with_replaced(with_n, "{input}", path);
        APPEND(words, lasting_text("%s", word));
        free(word);
        free(with_n);
    }
    bool is_file = takes_input_as_file(program);
    char *command = formatted("(ulimit -s %s; %s%s%s)",
                              saved.stack_bytes == UNLIMITED_STACK
                                  ? "unlimited"
                                  : text_of("%zu", saved.stack_bytes / 1024).chars,
                              shell_words(words), is_file ? "" : " <",
                              is_file ? "" : shell_words((struct names){&path, 1}));
    names_free(&words);
    return make_printable(command);
}

const char *save_overflow(const struct question *question, struct sure_overflow sure,
                          const char *path) {
    if (sure.n == NONE) {
        note("nothing was saved: %s", sure.stack_bytes
                                          ? "no input was found that overflows on every run"
                                          : "nothing overflowed");
        return NULL;
    }
    fail_on(program_save_input(&question->program, sure.n, question->limits, path));
    return plain_command(&question->program, path, sure);
}

static const char *size_option(size_t bytes) {
    const char *unit = "BKMG";
    for (; unit[1] && bytes % 1024 == 0; bytes /= 1024)
        unit++;
    return bytes == UNLIMITED_STACK ? "unlimited" : lasting_text("%zu%c", bytes, *unit);
}

static void add_option(struct names *words, bool is_needed, const char *name, const char *value) {
    if (is_needed) {
        APPEND(*words, name);
        APPEND(*words, value);
    }
}

const char *threshold_command(const struct question *question) {
    const struct program *program = &question->program;
    struct limits limits = question->limits, usual = USUAL_LIMITS;
    struct request request = question->request;
    struct names words = {0}, stacks = {0};
    for (size_t i = 0; i < question->stacks.count; i++)
        APPEND(stacks, size_option(question->stacks.items[i]));
    add_option(&words, true, "recbench", "threshold");
    add_option(&words, stacks.count > 1 || limits.stack_bytes != usual.stack_bytes, "--stack",
               names_joined(stacks, ","));
    add_option(&words, limits.memory_bytes != usual.memory_bytes, "--memory",
               size_option(limits.memory_bytes));
    add_option(&words, limits.seconds != usual.seconds, "--timeout",
               lasting_text("%g", limits.seconds));
    add_option(&words, request.up_to != NONE, "--up-to", lasting_text("%lu", request.up_to));
    add_option(&words, request.at_least != NONE, "--at-least",
               lasting_text("%lu", request.at_least));
    add_option(&words, question->expects_safe, "--expect", "safe");
    add_option(&words, question->max_stack, "--max-stack", size_option(question->max_stack));
    add_option(&words, program->exit_code, "--exit", lasting_text("%d", program->exit_code));
    for (size_t i = 0; i < program->refusals.count; i++)
        add_option(&words, true, "--refusal", program->refusals.items[i]);
    add_shape_options(&words, &program->input);
    APPEND(words, "--");
    APPEND_ALL(words, program->command);
    const char *line = shell_words(words);
    names_free(&words);
    names_free(&stacks);
    return line;
}
