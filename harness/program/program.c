#include "program/program.h"

#include "base/memory.h"
#include "base/process.h"

#include <stdlib.h>
#include <string.h>

size_t count_in_command(const struct program *program, const char *placeholder) {
    size_t count = 0;
    for (size_t i = 0; i < program->command.count; i++)
        for (const char *at = program->command.items[i]; (at = strstr(at, placeholder)); at++)
            count++;
    return count;
}

bool takes_input_as_file(const struct program *program) {
    return count_in_command(program, "{input}") > 0;
}

bool depends_on_n(const struct program *program) {
    return count_in_command(program, "{n}") || shape_depends_on_n(program->input);
}

/* A sanitizer's report would otherwise exit with 1, like a refusal, or even go on. And the leak
 * check cannot run under ptrace. */
struct names environment_for_programs(void) {
    static const char *const variables[] = {"NODE_OPTIONS=",
                                            "ASAN_OPTIONS=",
                                            "UBSAN_OPTIONS=",
                                            "LSAN_OPTIONS=",
                                            "MSAN_OPTIONS=",
                                            "TSAN_OPTIONS=",
                                            NULL};
    struct names environment = environment_without(variables);
    /* Ten frames, which is all that Node prints, seldom show a cycle twice. */
    APPEND(environment,
           permanent_text("NODE_OPTIONS=--stack-trace-limit=100 %s", getenv("NODE_OPTIONS") ?: ""));
    for (const char *const *name = variables + 1; *name; name++) {
        const char *own = getenv(permanent_text("%.*s", (int)strlen(*name) - 1, *name));
        APPEND(environment, permanent_text("%s%s:detect_leaks=0:halt_on_error=1:abort_on_error=1",
                                           *name, own ? own : ""));
    }
    APPEND(environment, NULL);
    return environment;
}
