/* A program behind the subject interface. Opening it makes a first run at n = 1, and later runs are
 * judged against what that one showed. */
#include "program/program_subject.h"

#include "base/memory.h"
#include "program/endings.h"
#include "program/runs/write_problems.h"
#include "program/setup_problems.h"
#include "results/record.h"

#include <stdlib.h>
#include <sys/resource.h>

/* An input this shallow is nested, and yet below any depth limit. */
enum { SHALLOW_DAMAGE_N = 2 };

struct program_subject {
    struct subject subject; /* first, so that a pointer to it is a pointer to the whole */
    const struct program *program;
    struct names environment;
    struct normal_behaviour normal;
    size_t usual_denied_writes;       /* how many it is denied at n = 1 */
    unsigned long smallest_refused_n; /* so far, or NONE */

    /* What the program does at SHALLOW_DAMAGE_N. It is found out when damage is first tried. */
    struct {
        bool is_known;
        bool output_varies; /* two runs on the same input print different things */
        bool notices_damage;
        const char *reason; /* the `reason` of its printed text */
    } shallow;

    /* What the program writes to stderr when it gives up and still exits as if it had completed, or
     * NULL if that is not known. */
    const char *complaint_at_limit;
};

static struct execution execution_for(const struct program_subject *subject,
                                      struct run_request request) {
    return (struct execution){.program = subject->program,
                              .environment = subject->environment.items,
                              .request = request,
                              .decides_a_verdict = true,
                              .is_likely_to_fail =
                                  request.tries_damage || request.n >= subject->smallest_refused_n};
}

/* ---- Silent refusals
 *
 * A program may stop at its depth limit and still exit as if it had completed. To tell, its input
 * is damaged at the deepest point. If the program notices such damage in a shallow input, but not
 * in a deep one, then it never read the deep one that far. */

static bool ends_differently(const struct program_subject *subject,
                             const struct tracer_report *damaged,
                             const struct tracer_report *intact) {
    if (damaged->ending != intact->ending || damaged->exit_code != intact->exit_code)
        return true;
    return !subject->shallow.output_varies && damaged->printed.digest != intact->printed.digest;
}

static const char SKIPS_DEEP_INPUT[] = "it reports no error, but ignores the deepest input";

static const char *doubt_after_damage(const struct observation *run) {
    const char *ending = status_names[run->status];
    if (run->cause)
        ending = permanent_text("%s: %s", ending, run->cause);
    return permanent_text(
        "when its input for n = %s is damaged at the deepest point, it ends with %s",
        count_text(run->n), ending);
}

struct reaction_to_damage {
    bool notices;      /* some damage changed how the program ended or what it printed */
    const char *doubt; /* set if it overflowed or crashed, or if the input could not be made */
};

/* `intact` is the report of the same request with no damage. */
static struct reaction_to_damage try_damage(const struct program_subject *subject,
                                            struct run_request request,
                                            const struct tracer_report *intact) {
    static const enum damage damages[] = {DAMAGE_JUNK, DAMAGE_BLANKS};
    struct execution execution = execution_for(subject, request);
    struct reaction_to_damage reaction = {0};
    for (size_t i = 0; i < COUNT_OF(damages) && !reaction.notices; i++) {
        execution.damage = damages[i];
        struct execution_result result = run_program_once(&execution);
        struct observation run = observe_program(&execution, &result, subject->normal);
        if (result.lacks_input || run.status == STATUS_OVERFLOW || run.status == STATUS_CRASHED)
            reaction.doubt = doubt_after_damage(&run);
        reaction.notices = ends_differently(subject, &result.report, intact);
    }
    return reaction;
}

static void learn_shallow_behaviour(struct program_subject *subject, struct run_request request) {
    request.n = SHALLOW_DAMAGE_N;
    struct execution execution = execution_for(subject, request);
    struct execution_result result = run_program_once(&execution);
    uint64_t first_digest = result.report.printed.digest;
    result = run_program_once(&execution);
    subject->shallow.output_varies = result.report.printed.digest != first_digest;
    subject->shallow.notices_damage = try_damage(subject, request, &result.report).notices;
    subject->shallow.reason = permanent_text("%s", result.report.printed.reason);
    subject->shallow.is_known = true;
}

static void refuse_silently(const struct program_subject *subject, const char *cause,
                            struct observation *run) {
    run->of_program.refused_silently = true;
    infer_refusal(run, subject->program, cause);
}

/* `run` seems to have completed, and `report` is the tracer's account of it. */
static void check_for_silent_refusal(struct program_subject *subject, struct run_request request,
                                     const struct tracer_report *report, struct observation *run) {
    /* A scan of memory is slow, and only the endings of these runs matter. */
    request.scans_memory = false;
    if (!subject->shallow.is_known)
        learn_shallow_behaviour(subject, request);

    /* Damage cannot show the last few n of a limit, since a parser may meet the damage just before
     * it would have given up. The program's complaint does show them. */
    const char *reason = report->printed.reason;
    if (same_text(reason, subject->complaint_at_limit)) {
        refuse_silently(subject, reason, run);
        return;
    }

    struct reaction_to_damage reaction = try_damage(subject, request, report);
    run->of_program.notices_damage = reaction.notices;
    if (reaction.doubt)
        run->doubt = reaction.doubt;

    if (subject->shallow.notices_damage && !reaction.notices && request.n > SHALLOW_DAMAGE_N) {
        bool wrote_to_stderr = report->printed.errors[0] != '\0';
        if (wrote_to_stderr && !same_text(reason, subject->shallow.reason))
            subject->complaint_at_limit = permanent_text("%s", reason);
        refuse_silently(subject, wrote_to_stderr ? reason : SKIPS_DEEP_INPUT, run);
    }
}

/* ---- The subject's interface */

static struct observation run_program(struct subject *base, const struct run_request *request) {
    struct program_subject *subject = (struct program_subject *)base;
    struct execution execution = execution_for(subject, *request);
    struct execution_result result = run_program_once(&execution);
    struct observation run = observe_program(&execution, &result, subject->normal);
    if (request->tries_damage && run.status == STATUS_OK)
        check_for_silent_refusal(subject, *request, &result.report, &run);
    judge_denied_writes(subject->program, &result.report.denied, subject->usual_denied_writes,
                        &run);
    if (run.status == STATUS_REFUSED && run.n < subject->smallest_refused_n)
        subject->smallest_refused_n = run.n;
    return run;
}

static void close_program(struct subject *base) {
    struct program_subject *subject = (struct program_subject *)base;
    names_free(&subject->environment);
    free(subject);
}

/* ---- Opening */

static const char NOTHING_DEPENDS_ON_N[] =
    "nothing depends on n: put {n} in an argument or in --generate, or give --open. For a file "
    "that crashes it, use `recbench explore FILE -- PROGRAM`";

/* The first run gets plenty of stack, so that a small --stack is not taken for bad usage. */
static struct limits limits_for_first_run(struct limits limits, size_t largest_stack) {
    if (limits.stack_bytes < USUAL_STACK_BYTES)
        limits.stack_bytes = USUAL_STACK_BYTES;
    if (limits.stack_bytes > largest_stack)
        limits.stack_bytes = largest_stack;
    return limits;
}

static void learn_from_first_run(struct program_subject *subject,
                                 const struct tracer_report *report) {
    subject->normal = normal_behaviour_in(report);
    subject->usual_denied_writes = report->denied.count;
    if (report->compilers[0] != '\0')
        subject->subject.compiler = permanent_text("%s", report->compilers);
    if (report->self_checking_runtime) {
        subject->subject.self_checking_runtime = report->self_checking_runtime->name;
        subject->subject.runtime_max_n = report->self_checking_runtime->max_n;
    }
}

/* Runs n = 1, to learn how the program normally behaves. Returns why it cannot be measured, or
 * NULL. */
static const char *make_first_run(struct program_subject *subject, struct limits limits) {
    const struct program *program = subject->program;
    struct run_request request = {
        .n = 1, .limits = limits_for_first_run(limits, subject->subject.largest_stack)};
    struct execution execution = execution_for(subject, request);
    execution.watches_input = shape_makes_input(program->input);
    struct execution_result result = run_program_once(&execution);
    const struct tracer_report *report = &result.report;
    if (report->ending == ENDING_TRACER_FAILED)
        return permanent_text("%s%s", result.lacks_input ? "at n = 1, " : "", report->problem);
    learn_from_first_run(subject, report);

    enum status status = observe_program(&execution, &result, subject->normal).status;
    /* A rejection is not yet a problem, because the same shape may overflow at a larger n. */
    bool exited_oddly = status == STATUS_INCONCLUSIVE && report->ending == ENDING_EXITED;
    if (status == STATUS_REFUSED || exited_oddly)
        subject->subject.first_rejection = first_rejection_problem(program, report);
    if (status == STATUS_OK && report->child_was_not_found)
        return missing_command_problem(program, report);
    if (status == STATUS_OK && execution.watches_input && !result.has_read_input)
        return unread_input_problem(program, report);

    if (report->addresses_were_random)
        note("turning off address randomisation is forbidden here, so a boundary that depends on "
             "addresses may vary. Allow personality(ADDR_NO_RANDOMIZE), in a container with "
             "--security-opt seccomp=unconfined");
    return NULL;
}

/* The caller releases the subject with close_program. */
static struct program_subject *new_subject(const struct program *program) {
    struct rlimit stack_limit;
    getrlimit(RLIMIT_STACK, &stack_limit);
    struct program_subject *subject = resize(NULL, 1, sizeof *subject);
    *subject = (struct program_subject){
        .subject = {.name = program->name,
                    .first_n = 1,
                    .may_vary = true,
                    .has_no_n = program->has_no_n,
                    .has_input = shape_depends_on_n(program->input),
                    .largest_input_n = shape_largest_n(program->input, LARGEST_INPUT_BYTES),
                    .ceiling_cause = shape_ceiling_cause(program->input),
                    .has_one_input = !program->has_no_n && !depends_on_n(program),
                    .largest_stack = stack_limit.rlim_max,
                    .run = run_program,
                    .close = close_program},
        .program = program,
        .environment = environment_for_programs(),
        .smallest_refused_n = NONE,
    };
    /* The benchmark also runs programs, for other languages. Their records are not named by shape.
     */
    if (program->name.kind == SUBJECT_PROGRAM)
        subject->subject.shape = program->input;
    return subject;
}

const char *program_open(const struct program *program, struct limits limits,
                         struct subject **opened) {
    if (takes_input_as_file(program) && !shape_makes_input(program->input))
        return "{input} needs an input: give --open and --close, or --generate";
    if (!program->has_no_n && !depends_on_n(program) && !shape_is_nest(program->input))
        return NOTHING_DEPENDS_ON_N;

    struct program_subject *subject = new_subject(program);
    if (program->has_no_n) {
        /* A command with no n may do things that must not be done twice, so it gets no first run.
         * With nothing to compare its one run with, all of this is taken as normal. */
        subject->normal = (struct normal_behaviour){
            .handles_a_fault = true, .is_denied_memory = true, .speaks_of_overflow = true};
    } else {
        const char *problem = make_first_run(subject, limits);
        if (problem) {
            close_program(&subject->subject);
            return problem;
        }
    }
    /* One input can show an overflow, as a cycle of names does, but not that a program is safe. */
    if (subject->subject.has_one_input)
        subject->subject.first_rejection =
            permanent_text("this input does not overflow it, and %s", NOTHING_DEPENDS_ON_N);
    *opened = &subject->subject;
    return NULL;
}

const char *program_save_input(const struct program *program, unsigned long n, struct limits limits,
                               const char *path) {
    struct execution execution = {
        .program = program, .request = {.n = n, .limits = limits}, .save_as = path};
    struct execution_result result = run_program_once(&execution);
    if (result.report.problem[0] == '\0')
        return NULL;
    return permanent_text("%s", result.report.problem);
}
