#include "program/program_subject.h"

#include "base/memory.h"
#include "results/record.h"
#include "program/endings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

struct program_subject {
    struct subject subject;
    const struct program *program;
    struct names environment;
    struct habits habits;
    /* These two are found out at n = 2, when damage is first tried. */
    bool has_tried_damage, output_varies, notices_when_shallow;
};

static struct run_request request_for(const struct program_subject *subject, struct probe probe) {
    return (struct run_request){subject->program, subject->environment.items, .probe = probe};
}

/* Whether either kind of damage changes how it ends or what it says. */
static bool notices_damage(const struct program_subject *subject, struct probe probe,
                           const struct trace_report *whole, const char **doubt) {
    struct run_request request = request_for(subject, probe);
    for (request.damage = DAMAGE_JUNK; request.damage <= DAMAGE_BLANKS; request.damage++) {
        struct run_result result = run_once(&request);
        const struct trace_report *report = &result.report;
        struct observation run = observe_program(&request, &result, subject->habits);
        if (result.lacks_input || run.status == STATUS_OVERFLOW || run.status == STATUS_CRASHED)
            *doubt = lasting_text(
                "when its input for n = %s is damaged at the deepest point, it ends with %s%s%s",
                count_text(probe.n).chars, status_names[run.status], run.cause ? ": " : "",
                run.cause ?: "");
        if (report->ending != whole->ending || report->exit_code != whole->exit_code ||
            (!subject->output_varies && report->said.digest != whole->said.digest))
            return true;
    }
    return false;
}

static void try_shallow_damage(struct program_subject *subject, struct probe probe) {
    probe.n = 2;
    probe.scans_memory = false;
    struct run_request request = request_for(subject, probe);
    struct trace_report whole = run_once(&request).report;
    subject->has_tried_damage = true;
    subject->output_varies = run_once(&request).report.said.digest != whole.said.digest;
    subject->notices_when_shallow = notices_damage(subject, probe, &whole, &(const char *){NULL});
}

static struct observation run_program(struct subject *base, const struct probe *probe) {
    struct program_subject *subject = (struct program_subject *)base;
    struct run_request request = request_for(subject, *probe);
    struct run_result result = run_once(&request);
    struct observation run = observe_program(&request, &result, subject->habits);
    if (!probe->tries_damage || run.status != STATUS_OK)
        return run;
    if (!subject->has_tried_damage)
        try_shallow_damage(subject, *probe);
    request.probe.scans_memory = false;
    run.notices_damage = notices_damage(subject, request.probe, &result.report, &run.doubt);
    run.gave_up = subject->notices_when_shallow && !run.notices_damage && probe->n > 2;
    if (run.gave_up)
        set_refusal(&run, subject->program,
                    lasting_text("%s", *result.report.said.errors ? result.report.said.reason
                                                                  : "it gave up in silence"),
                    false);
    return run;
}

static void close_program(struct subject *base) {
    names_free(&((struct program_subject *)base)->environment);
    free(base);
}

/* The problem, after what the program said. */
static const char *with_errors(const struct trace_report *report, struct text problem) {
    char *errors = formatted("%s", report->said.errors), *rest;
    const char *said = "";
    for (char *line = strtok_r(errors, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest))
        said = lasting_text("%sit said: %s\n", said, line);
    free(errors);
    return lasting_text("%s%s", said, problem.chars);
}

/* A slip in quoting is plain once the input is seen. */
static const char *first_rejection(const struct program *program,
                                   const struct trace_report *report) {
    struct text input = input_text(&program->input, 1), name = case_text(program->name);
    struct text advice =
        report->lost_privileges
            ? text_of("It is setuid or the like, and a tracer takes its privileges away")
        : report->exit_code == program->exit_code
            ? text_of("Give a --refusal that only its limit prints")
            : text_of("Mend its command line or its input, or give --exit %d if it exits so on "
                      "good input",
                      report->exit_code);
    return with_errors(
        report, text_of("%s%s%s%s %s with %d at n = 1. %s", *input.chars ? "its input was: " : "",
                        input.chars, *input.chars ? "\n" : "", name.chars,
                        report->exit_code == program->exit_code ? "refuses, and exits" : "exits",
                        report->exit_code, advice.chars));
}

const char *never_read_text(const struct program *program, const struct trace_report *report) {
    return with_errors(
        report, text_of("%s never read its input, which was %s", case_text(program->name).chars,
                        takes_input_as_file(program)
                            ? "the file that {input} names"
                            : "on standard input. Put {input} where it takes a file"));
}

/* Runs n = 1, to learn the program's habits and to check that it can be measured at all. */
static const char *make_first_run(struct program_subject *subject, struct limits limits) {
    const struct program *program = subject->program;
    struct run_request request = request_for(subject, (struct probe){1, .limits = limits});
    request.watches_input = has_input(&program->input);
    struct run_result result = run_once(&request);
    const struct trace_report *report = &result.report;
    subject->habits =
        (struct habits){report->handled_a_fault, report->was_denied_memory, *report->said.caught};
    subject->subject.compiler = *report->compilers ? lasting_text("%s", report->compilers) : NULL;
    subject->subject.self_checking = report->self_checking;

    struct observation run = observe_program(&request, &result, subject->habits);
    struct text name = case_text(program->name);
    if (report->ending == TRACE_FAILED)
        return lasting_text("%s%s", result.lacks_input ? "at n = 1, " : "", report->problem);
    if (run.status == STATUS_REFUSED ||
        (run.status == STATUS_INCONCLUSIVE && report->ending == TRACE_EXITED))
        subject->subject.first_rejection = first_rejection(program, report);
    if (run.status == STATUS_OK && report->child_was_not_found)
        return with_errors(report, text_of("%s runs a command that was not found", name.chars));
    if (run.status == STATUS_OK && request.watches_input && !result.has_read_input)
        return never_read_text(program, report);
    if (report->addresses_were_random)
        note("turning off address randomisation is forbidden here, so a boundary that depends on "
             "addresses may vary. Allow personality(ADDR_NO_RANDOMIZE), in a container with "
             "--security-opt seccomp=unconfined");
    return NULL;
}

const char *program_open(const struct program *program, struct limits limits,
                         struct subject **opened) {
    if (takes_input_as_file(program) && !has_input(&program->input))
        return "{input} needs an input: give --open and --close, or --generate";
    if (!program->has_no_n && !depends_on_n(program))
        return "nothing depends on n: put {n} in an argument or in --generate, or give --open. For "
               "a file that crashes it, use `recbench explore FILE -- PROGRAM`";
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    struct program_subject *subject = resize(NULL, 1, sizeof *subject);
    *subject = (struct program_subject){
        .subject = {.name = program->name,
                    .first_n = 1,
                    .may_vary = true,
                    .has_input = input_depends_on_n(&program->input),
                    .largest_n = largest_n_of(&program->input),
                    .largest_stack = stack.rlim_max,
                    .run = run_program,
                    .close = close_program},
        .program = program,
        .environment = environment_for_programs(),
    };
    /* With plenty of stack, so that a small --stack is not taken for bad usage. */
    if (limits.stack_bytes < USUAL_STACK_BYTES)
        limits.stack_bytes = USUAL_STACK_BYTES;
    if (limits.stack_bytes > stack.rlim_max)
        limits.stack_bytes = stack.rlim_max;
    /* A command with no n may do things that must not be done twice. */
    subject->habits = (struct habits){program->has_no_n, program->has_no_n, program->has_no_n};
    const char *problem = program->has_no_n ? NULL : make_first_run(subject, limits);
    if (problem)
        close_program(&subject->subject);
    else
        *opened = &subject->subject;
    return problem;
}

const char *program_save_input(const struct program *program, unsigned long n, struct limits limits,
                               const char *path) {
    struct run_result result =
        run_once(&(struct run_request){program, .probe = {n, .limits = limits}, .save_as = path});
    return *result.report.problem ? lasting_text("%s", result.report.problem) : NULL;
}
