/* Facts about a program's command line, and the environment that programs are run in. */
#include "program/program.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/process.h"

#include <stdlib.h>
#include <string.h>

static size_t count_in_text(const char *text, const char *placeholder) {
    size_t count = 0;
    const char *match = strstr(text, placeholder);
    while (match) {
        count++;
        match = strstr(match + 1, placeholder);
    }
    return count;
}

size_t count_in_command(const struct program *program, const char *placeholder) {
    size_t count = 0;
    for (size_t i = 0; i < program->command.count; i++)
        count += count_in_text(program->command.items[i], placeholder);
    return count;
}

bool takes_input_as_file(const struct program *program) {
    return count_in_command(program, "{input}") > 0;
}

const char *sample_that_names_input(const struct program *program) {
    const char *sample = program->input_like;
    if (!sample || !takes_input_as_file(program))
        return NULL;
    bool is_a_descriptor = same_text(sample, "/dev/stdin") || path_is_within(sample, "/dev/fd") ||
                           path_is_within(sample, "/proc/self/fd");
    return is_a_descriptor ? NULL : sample;
}

bool depends_on_n(const struct program *program) {
    return count_in_command(program, "{n}") > 0 || shape_depends_on_n(program->input);
}

/* A sanitizer's report would otherwise end in exit code 1, like a refusal, or let the program go
 * on. The leak check is turned off because it cannot run under ptrace. */
#define SANITIZER_OPTIONS ":detect_leaks=0:halt_on_error=1:abort_on_error=1"

/* The variables that get options added, before or after those that the user has set. */
static const struct adjustment {
    const char *variable, *before, *after;
} adjustments[] = {
    /* Node prints only ten frames by default, and so few seldom show a cycle twice. */
    {"NODE_OPTIONS", .before = "--stack-trace-limit=100 ", .after = ""},
    {"ASAN_OPTIONS", .before = "", .after = SANITIZER_OPTIONS},
    {"UBSAN_OPTIONS", .before = "", .after = SANITIZER_OPTIONS},
    {"LSAN_OPTIONS", .before = "", .after = SANITIZER_OPTIONS},
    {"MSAN_OPTIONS", .before = "", .after = SANITIZER_OPTIONS},
    {"TSAN_OPTIONS", .before = "", .after = SANITIZER_OPTIONS},
};

static const char *adjusted_variable(const struct adjustment *adjustment) {
    const char *users_value = getenv(adjustment->variable);
    return permanent_text("%s=%s%s%s", adjustment->variable, adjustment->before,
                          users_value ? users_value : "", adjustment->after);
}

struct names environment_for_programs(void) {
    const char *prefixes[COUNT_OF(adjustments) + 1] = {NULL};
    for (size_t i = 0; i < COUNT_OF(adjustments); i++)
        prefixes[i] = permanent_text("%s=", adjustments[i].variable);

    struct names environment = environment_without(prefixes);
    for (size_t i = 0; i < COUNT_OF(adjustments); i++)
        APPEND(environment, adjusted_variable(&adjustments[i]));
    APPEND(environment, NULL);
    return environment;
}
