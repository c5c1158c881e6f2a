/* Words the problems that a first run reveals, with advice on how to mend each. */
#include "program/setup_problems.h"

#include "base/memory.h"
#include "program/runs/write_problems.h"
#include "results/record.h"

#include <stdlib.h>
#include <string.h>

/* Puts each line of the program's stderr before the problem. */
static const char *after_stderr(const struct tracer_report *report, const char *problem) {
    char *errors = formatted("%s", report->printed.errors);
    const char *quoted = "";
    char *unread;
    char *line = strtok_r(errors, "\r\n", &unread);
    while (line) {
        quoted = permanent_text("%sit said: %s\n", quoted, line);
        line = strtok_r(NULL, "\r\n", &unread);
    }
    free(errors);
    return permanent_text("%s%s", quoted, problem);
}

static const char *advice_on_rejection(const struct program *program,
                                       const struct tracer_report *report) {
    if (report->denied.count > 0)
        return permanent_text("Before that, %s", denied_write_text(program, &report->denied));
    if (report->lost_privileges)
        return "It is setuid, setgid or has capabilities, and a tracer takes those away";
    if (report->exit_code == program->exit_code)
        return "Give --refusal a text that it prints only at its depth limit";
    return permanent_text("Correct its command line or its input, or give --exit %d if that is how "
                          "it exits on good input",
                          report->exit_code);
}

const char *first_rejection_problem(const struct program *program,
                                    const struct tracer_report *report) {
    bool exited_as_expected = report->exit_code == program->exit_code;
    const char *action = exited_as_expected ? "refuses, and exits" : "exits";
    const char *problem =
        permanent_text("%s %s with %d at n = 1. %s", case_text(program->name), action,
                       report->exit_code, advice_on_rejection(program, report));
    /* A mistake in quoting is obvious once the user sees the input. */
    const char *input = shape_preview(program->input, 1);
    if (input[0] != '\0')
        problem = permanent_text("its input was: %s\n%s", input, problem);
    return after_stderr(report, problem);
}

const char *unread_input_problem(const struct program *program,
                                 const struct tracer_report *report) {
    const char *place = takes_input_as_file(program)
                            ? "the file that {input} names"
                            : "on standard input. Put {input} where it takes a file";
    const char *problem =
        permanent_text("%s never read its input, which was %s", case_text(program->name), place);
    return after_stderr(report, problem);
}

const char *missing_command_problem(const struct program *program,
                                    const struct tracer_report *report) {
    const char *problem =
        permanent_text("%s runs a command that was not found", case_text(program->name));
    return after_stderr(report, problem);
}
