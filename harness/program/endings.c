/* Turns the tracer's report of a run into an observation. A refusal and a completed run both count
 * as safe, so every other explanation of an ending is ruled out before those two. */
#include "program/endings.h"

#include "base/memory.h"

#include <errno.h>
#include <string.h>

/* The cause is copied, since it may point into the report. */
static void conclude(struct observation *run, enum status status, const char *cause) {
    run->status = status;
    run->cause = permanent_text("%s", cause);
}

/* Like conclude, but adds the line in which the program said why it stopped, if there is one. */
static void conclude_with_reason(struct observation *run, enum status status, const char *cause,
                                 const struct tracer_report *report) {
    const char *reason = report->printed.reason;
    if (reason[0] != '\0')
        cause = permanent_text("%s: %s", cause, reason);
    conclude(run, status, cause);
}

void infer_refusal(struct observation *run, const struct program *program, const char *cause) {
    conclude(run, STATUS_REFUSED, cause);
    if (run->n >= SMALLEST_LIMIT || run->doubt)
        return;
    const char *input = shape_preview(program->input, run->n);
    const char *introduction = input[0] != '\0' ? ". The input was " : "";
    run->doubt = permanent_text(
        "it refuses n = %lu (%s), which is more likely a mistake in the input than a depth "
        "limit%s%s. Correct the input, or give --refusal with the limit's message",
        run->n, cause, introduction, input);
}

/* Whether a runtime reported an overflow whose exception --refusal names. The user then regards
 * that exception as the program's depth limit. */
static bool raised_expected_exception(const struct program *program,
                                      const struct printed_text *printed) {
    if (!printed->runtime)
        return false;
    for (size_t i = 0; i < program->refusals.count; i++)
        if (strstr(program->refusals.items[i], printed->runtime->exception))
            return true;
    return false;
}

/* The tracer does not see every lack of memory. malloc can fail without asking the kernel, and a
 * runtime has a heap limit of its own. Returns the line that tells of one, or NULL. */
static const char *words_of_no_memory(const struct printed_text *printed) {
    if (printed->heap_limit[0] != '\0')
        return printed->heap_limit;
    /* Python reports the depth limit of its parser as a MemoryError. */
    if (printed->parser_limit[0] != '\0')
        return NULL;
    const char *line = printed->reason;
    bool speaks_of_memory = strcasestr(line, strerror(ENOMEM)) ||
                            strcasestr(line, "out of memory") ||
                            strcasestr(line, "not enough memory") || strstr(line, "MemoryError");
    return speaks_of_memory ? line : NULL;
}

struct normal_behaviour normal_behaviour_in(const struct tracer_report *report) {
    return (struct normal_behaviour){
        .handles_a_fault = report->handled_a_fault,
        .memory_denials = report->memory_denials,
        .speaks_of_memory = words_of_no_memory(&report->printed) != NULL,
        .speaks_of_overflow = report->printed.caught[0] != '\0',
    };
}

/* An unexpected exit code is a refusal only if nothing else can explain it. */
static void judge_unexpected_exit(struct observation *run, const struct program *program,
                                  const struct tracer_report *report,
                                  struct normal_behaviour normal) {
    const char *exited = permanent_text("it exited with %d", report->exit_code);
    const char *reason = report->printed.reason;
    const char *no_memory = words_of_no_memory(&report->printed);
    if (no_memory) {
        conclude(run, STATUS_OUT_OF_MEMORY, permanent_text("%s: %s", exited, no_memory));
    } else if (program->refusals.count > 0) {
        const char *cause = permanent_text("%s, and did not print the text of --refusal", exited);
        conclude_with_reason(run, STATUS_INCONCLUSIVE, cause, report);
    } else if (report->handled_a_fault && !normal.handles_a_fault) {
        const char *cause = permanent_text("%s after a fault", exited);
        conclude_with_reason(run, STATUS_INCONCLUSIVE, cause, report);
    } else if (report->child_was_killed) {
        const char *cause = permanent_text("%s after a child was killed", exited);
        conclude_with_reason(run, STATUS_INCONCLUSIVE, cause, report);
    } else {
        infer_refusal(run, program, reason[0] != '\0' ? reason : exited);
    }
}

/* Words about a full stack may be a program's own depth limit. But with a traceback they are more
 * likely the overflow of a runtime that is not in the list. */
static void doubt_unknown_report(struct observation *run, const struct printed_text *printed) {
    if (!printed->has_unknown_report || run->status != STATUS_REFUSED)
        return;
    run->doubt =
        permanent_text("at n = %s it prints \"%s\" as an uncaught error, which may be an overflow "
                       "in a runtime that recbench does not know. If that is its depth limit, name "
                       "it with --refusal",
                       count_text(run->n), printed->caught);
}

static void check_value(struct observation *run, const struct program *program,
                        const char *output) {
    const char *right = program->right_value(program->value_context, run->n);
    if (!right) {
        conclude(run, STATUS_INCONCLUSIVE, "the value could not be checked");
        return;
    }
    if (strcmp(output, permanent_text("%s\n", right)) == 0)
        return;
    int first_line_length = (int)strcspn(output, "\n");
    const char *cause = permanent_text("it printed '%.*s', but the reference gives %s",
                                       first_line_length, output, right);
    conclude(run, STATUS_WRONG_VALUE, cause);
}

/* Judges a program that exited by itself, with no sign of an overflow or a crash. If no branch
 * applies, the run has completed, and keeps STATUS_OK. */
static void judge_exit(struct observation *run, const struct program *program,
                       const struct tracer_report *report, struct normal_behaviour normal) {
    const struct printed_text *printed = &report->printed;
    const char *no_memory = words_of_no_memory(printed);
    if (report->memory_denials > normal.memory_denials && !normal.is_denied_memory) {
        const char *cause =
            permanent_text("it exited with %d after it was denied memory", report->exit_code);
        conclude_with_reason(run, STATUS_OUT_OF_MEMORY, cause, report);
    } else if (raised_expected_exception(program, printed)) {
        conclude(run, STATUS_REFUSED, printed->overflow);
    } else if (printed->refusal[0] != '\0') {
        conclude(run, STATUS_REFUSED, printed->refusal);
    } else if (report->exit_code != program->exit_code) {
        judge_unexpected_exit(run, program, report, normal);
        doubt_unknown_report(run, printed);
    } else if (no_memory && !normal.speaks_of_memory && !normal.is_denied_memory) {
        conclude(run, STATUS_OUT_OF_MEMORY, no_memory);
    } else if (printed->caught[0] != '\0' && !normal.speaks_of_overflow) {
        infer_refusal(run, program, printed->caught);
        doubt_unknown_report(run, printed);
    } else if (program->right_value) {
        check_value(run, program, printed->first_output);
    }
}

static const char *signal_name(int signal) {
    const char *abbreviation = sigabbrev_np(signal);
    return abbreviation ? permanent_text("SIG%s", abbreviation) : "SIGNAL";
}

static void judge_ending(struct observation *run, const struct program *program,
                         const struct tracer_report *report, struct normal_behaviour normal) {
    const struct printed_text *printed = &report->printed;
    if (report->ending == ENDING_OVERFLOWED) {
        run->status = STATUS_OVERFLOW;
    } else if (printed->runtime && !raised_expected_exception(program, printed)) {
        conclude(run, STATUS_OVERFLOW, printed->overflow);
        run->of_program.runtime = printed->runtime->name;
    } else if (printed->sanitizer[0] != '\0') {
        conclude(run, STATUS_CRASHED, printed->sanitizer);
    } else if (report->ending == ENDING_CRASHED) {
        const char *cause = permanent_text("a process died of %s", signal_name(report->signal));
        conclude_with_reason(run, STATUS_CRASHED, cause, report);
    } else if (report->ending == ENDING_KILLED) {
        const char *cause = permanent_text("it was killed by %s", signal_name(report->signal));
        conclude_with_reason(run, STATUS_INCONCLUSIVE, cause, report);
    } else if (report->ending == ENDING_TIMED_OUT) {
        run->status = STATUS_TIMEOUT;
    } else if (report->ending != ENDING_EXITED) {
        /* Of the endings that reach this function, only ENDING_OUT_OF_MEMORY is left. */
        run->status = STATUS_OUT_OF_MEMORY;
    } else {
        judge_exit(run, program, report, normal);
    }
}

/* Returns a reason why the run may have hidden an overflow, or NULL. */
static const char *doubt_in(const struct tracer_report *report) {
    if (report->has_unguarded_thread)
        return "it runs a thread on a stack with no guard, where an overflow need not fault. Give "
               "that stack a guard page";
    if (report->has_unguarded_coroutine)
        return "it runs code on a stack of its own with no guard, where an overflow need not "
               "fault. Give that stack a guard page";
    if (report->lost_privileges)
        return "it is setuid, setgid or has capabilities, and a tracer takes those away. Measure a "
               "copy without them";
    if (report->left_a_process)
        return "it left a process behind, which was killed before it could finish. Make it wait "
               "for its children";
    if (report->child_was_killed)
        return "one of its processes was killed before it could finish";
    return NULL;
}

struct observation observe_program(const struct execution *execution,
                                   const struct execution_result *result,
                                   struct normal_behaviour normal) {
    const struct tracer_report *report = &result->report;
    struct program_details details = {
        .own_stack_bytes = report->own_stack_bytes,
        .fills_half_a_stack = report->fills_half_a_stack,
        .changed_limit = report->changed_limit,
        .was_scanned = execution->request.scans_memory,
        .found_hidden_stack = report->found_hidden_stack,
        .recursion = report->recursion,
        .output_digest = report->printed.output_digest,
        .process = report->process[0] != '\0' ? permanent_text("%s", report->process) : NULL,
    };
    struct observation run = {
        .n = execution->request.n,
        .stack_bytes = execution->request.limits.stack_bytes,
        .status = STATUS_OK,
        .peak_stack = report->peak_stack,
        .headroom = report->headroom,
        .least_room = report->least_room,
        .seconds = report->seconds,
        .reserve = report->reserve,
        .knows_stack_size = true,
        .has_jit = report->maps_code && report->has_threads,
        .doubt = doubt_in(report),
        .has_unseen_stack = report->has_unguarded_thread || report->has_unguarded_coroutine,
        .backtrace = result->backtrace,
        .is_of_program = true,
        .of_program = details,
    };
    if (report->ending == ENDING_TRACER_FAILED) {
        conclude(&run, STATUS_INCONCLUSIVE, report->problem);
        /* An input that cannot be made for this n may still be made for a smaller one, so the
         * search can go on. Any other failure ends it. */
        if (!result->lacks_input)
            run.problem = run.cause;
    } else {
        judge_ending(&run, execution->program, report, normal);
    }
    return run;
}
