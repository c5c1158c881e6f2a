#include "program/program_subject.h"

#include "base/memory.h"
#include "program/endings.h"
#include "results/record.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

struct program_subject {
    struct subject subject;
    const struct program *program;
    struct names environment;
    struct normal_behaviour normal;
    /* These two are found out at n = 2, when damage is first tried. */
    bool has_tried_damage, output_varies, notices_when_shallow;
};

static struct execution execution_for(const struct program_subject *subject,
                                      struct run_request request) {
    return (struct execution){subject->program, subject->environment.items, .request = request};
}

/* Whether either kind of damage changes how it ends or what it says. */
static bool notices_damage(const struct program_subject *subject, struct run_request request,
                           const struct tracer_report *whole, const char **doubt) {
    struct execution execution = execution_for(subject, request);
    for (execution.damage = DAMAGE_JUNK; execution.damage <= DAMAGE_BLANKS; execution.damage++) {
        struct execution_result result = run_program_once(&execution);
        const struct tracer_report *report = &result.report;
        struct observation run = observe_program(&execution, &result, subject->normal);
        if (result.lacks_input || run.status == STATUS_OVERFLOW || run.status == STATUS_CRASHED)
            *doubt = permanent_text(
                "when its input for n = %s is damaged at the deepest point, it ends with %s%s%s",
                count_text(request.n), status_names[run.status], run.cause ? ": " : "",
                run.cause ?: "");
        if (report->ending != whole->ending || report->exit_code != whole->exit_code ||
            (!subject->output_varies && report->printed.digest != whole->printed.digest))
            return true;
    }
    return false;
}

static void try_shallow_damage(struct program_subject *subject, struct run_request request) {
    request.n = 2;
    request.scans_memory = false;
    struct execution execution = execution_for(subject, request);
    struct tracer_report whole = run_program_once(&execution).report;
    subject->has_tried_damage = true;
    subject->output_varies =
        run_program_once(&execution).report.printed.digest != whole.printed.digest;
    subject->notices_when_shallow = notices_damage(subject, request, &whole, &(const char *){NULL});
}

static struct observation run_program(struct subject *base, const struct run_request *request) {
    struct program_subject *subject = (struct program_subject *)base;
    struct execution execution = execution_for(subject, *request);
    struct execution_result result = run_program_once(&execution);
    struct observation run = observe_program(&execution, &result, subject->normal);
    if (!request->tries_damage || run.status != STATUS_OK)
        return run;
    if (!subject->has_tried_damage)
        try_shallow_damage(subject, *request);
    execution.request.scans_memory = false;
    run.of_program.notices_damage =
        notices_damage(subject, execution.request, &result.report, &run.doubt);
    run.of_program.refused_silently =
        subject->notices_when_shallow && !run.of_program.notices_damage && request->n > 2;
    if (run.of_program.refused_silently)
        set_refusal(&run, subject->program,
                    permanent_text("%s", *result.report.printed.errors
                                             ? result.report.printed.reason
                                             : "it gave up in silence"),
                    false);
    return run;
}

static void close_program(struct subject *base) {
    names_free(&((struct program_subject *)base)->environment);
    free(base);
}

/* The problem, after what the program said. */
static const char *with_errors(const struct tracer_report *report, const char *problem) {
    char *errors = formatted("%s", report->printed.errors), *rest;
    const char *printed = "";
    for (char *line = strtok_r(errors, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest))
        printed = permanent_text("%sit said: %s\n", printed, line);
    free(errors);
    return permanent_text("%s%s", printed, problem);
}

/* A slip in quoting is plain once the input is seen. */
static const char *first_rejection(const struct program *program,
                                   const struct tracer_report *report) {
    const char *input = shape_preview(program->input, 1);
    const char *name = case_text(program->name);
    const char *advice =
        report->lost_privileges ? "It is setuid or the like, and a tracer takes its privileges away"
        : report->exit_code == program->exit_code
            ? "Give a --refusal that only its limit prints"
            : permanent_text(
                  "Mend its command line or its input, or give --exit %d if it exits so on "
                  "good input",
                  report->exit_code);
    return with_errors(
        report,
        permanent_text("%s%s%s%s %s with %d at n = 1. %s", *input ? "its input was: " : "", input,
                       *input ? "\n" : "", name,
                       report->exit_code == program->exit_code ? "refuses, and exits" : "exits",
                       report->exit_code, advice));
}

const char *never_read_text(const struct program *program, const struct tracer_report *report) {
    return with_errors(
        report, permanent_text("%s never read its input, which was %s", case_text(program->name),
                               takes_input_as_file(program)
                                   ? "the file that {input} names"
                                   : "on standard input. Put {input} where it takes a file"));
}

/* Runs n = 1, to learn the program's normal behaviour and to check that it can be measured at all.
 */
static const char *make_first_run(struct program_subject *subject, struct limits limits) {
    const struct program *program = subject->program;
    struct execution execution = execution_for(subject, (struct run_request){1, .limits = limits});
    execution.watches_input = shape_makes_input(program->input);
    struct execution_result result = run_program_once(&execution);
    const struct tracer_report *report = &result.report;
    subject->normal = (struct normal_behaviour){report->handled_a_fault, report->was_denied_memory,
                                                *report->printed.caught};
    subject->subject.compiler = *report->compilers ? permanent_text("%s", report->compilers) : NULL;
    if (report->self_checking_runtime) {
        subject->subject.self_checking_runtime = report->self_checking_runtime->name;
        subject->subject.runtime_max_n = report->self_checking_runtime->max_n;
    }

    struct observation run = observe_program(&execution, &result, subject->normal);
    const char *name = case_text(program->name);
    if (report->ending == ENDING_TRACER_FAILED)
        return permanent_text("%s%s", result.lacks_input ? "at n = 1, " : "", report->problem);
    if (run.status == STATUS_REFUSED ||
        (run.status == STATUS_INCONCLUSIVE && report->ending == ENDING_EXITED))
        subject->subject.first_rejection = first_rejection(program, report);
    if (run.status == STATUS_OK && report->child_was_not_found)
        return with_errors(report, permanent_text("%s runs a command that was not found", name));
    if (run.status == STATUS_OK && execution.watches_input && !result.has_read_input)
        return never_read_text(program, report);
    if (report->addresses_were_random)
        note("turning off address randomisation is forbidden here, so a boundary that depends on "
             "addresses may vary. Allow personality(ADDR_NO_RANDOMIZE), in a container with "
             "--security-opt seccomp=unconfined");
    return NULL;
}

const char *program_open(const struct program *program, struct limits limits,
                         struct subject **opened) {
    if (takes_input_as_file(program) && !shape_makes_input(program->input))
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
                    .has_no_n = program->has_no_n,
                    .has_input = shape_depends_on_n(program->input),
                    .largest_input_n = shape_largest_n(program->input, LARGEST_INPUT_BYTES),
                    .largest_stack = stack.rlim_max,
                    .run = run_program,
                    .close = close_program},
        .program = program,
        .environment = environment_for_programs(),
    };
    if (program->name.kind == SUBJECT_PROGRAM)
        subject->subject.shape = program->input;
    /* With plenty of stack, so that a small --stack is not taken for bad usage. */
    if (limits.stack_bytes < USUAL_STACK_BYTES)
        limits.stack_bytes = USUAL_STACK_BYTES;
    if (limits.stack_bytes > stack.rlim_max)
        limits.stack_bytes = stack.rlim_max;
    /* A command with no n may do things that must not be done twice. */
    subject->normal =
        (struct normal_behaviour){program->has_no_n, program->has_no_n, program->has_no_n};
    const char *problem = program->has_no_n ? NULL : make_first_run(subject, limits);
    if (problem)
        close_program(&subject->subject);
    else
        *opened = &subject->subject;
    return problem;
}

const char *program_save_input(const struct program *program, unsigned long n, struct limits limits,
                               const char *path) {
    struct execution_result result = run_program_once(
        &(struct execution){program, .request = {n, .limits = limits}, .save_as = path});
    return *result.report.problem ? permanent_text("%s", result.report.problem) : NULL;
}
