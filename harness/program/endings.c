#include "program/endings.h"

#include "base/memory.h"

#include <errno.h>
#include <string.h>

void set_refusal(struct observation *run, const struct program *program, const char *cause,
                 bool is_named) {
    run->status = STATUS_REFUSED;
    run->cause = cause;
    if (is_named || run->n >= SMALLEST_LIMIT || run->doubt)
        return;
    const char *input = shape_preview(program->input, run->n);
    run->doubt =
        permanent_text("it refuses n = %lu (%s), which is more likely a slip than a limit%s%s. "
                       "Mend the input, or give --refusal with the limit's message",
                       run->n, cause, *input ? ": the input was " : "", input);
}

static void conclude(struct observation *run, enum status status, const char *what,
                     const char *printed) {
    run->status = status;
    run->cause = permanent_text("%s%s%s", what, *printed ? ": " : "", printed);
}

static bool names_exception(const struct program *program, const struct runtime *runtime) {
    for (size_t i = 0; i < program->refusals.count; i++)
        if (strstr(program->refusals.items[i], runtime->exception))
            return true;
    return false;
}

/* malloc can fail without asking the kernel, and a runtime has a heap limit of its own. */
static bool speaks_of_memory(const char *line) {
    return strcasestr(line, strerror(ENOMEM)) || strcasestr(line, "out of memory") ||
           strcasestr(line, "not enough memory") || strstr(line, "MemoryError");
}

/* Only an exit that nothing else can explain is a refusal, since a refusal counts as safe. */
static void judge_other_exit(struct observation *run, const struct program *program,
                             const struct tracer_report *report, struct normal_behaviour normal) {
    const char *exited = permanent_text("it exited with %d", report->exit_code);
    const char *reason = report->printed.reason;
    if (speaks_of_memory(reason))
        conclude(run, STATUS_OUT_OF_MEMORY, exited, reason);
    else if (program->refusals.count)
        conclude(run, STATUS_INCONCLUSIVE,
                 permanent_text("%s, and did not print --refusal", exited), reason);
    else if (report->handled_a_fault && !normal.handles_a_fault)
        conclude(run, STATUS_INCONCLUSIVE, permanent_text("%s after a fault", exited), reason);
    else if (report->child_was_killed)
        conclude(run, STATUS_INCONCLUSIVE, permanent_text("%s after a child was killed", exited),
                 reason);
    else
        set_refusal(run, program, permanent_text("%s", *reason ? reason : exited), false);
}

static void check_value(struct observation *run, const struct program *program,
                        const char *output) {
    const char *right = program->right_value(program->value_context, run->n);
    if (!right)
        conclude(run, STATUS_INCONCLUSIVE, "the value could not be checked", "");
    else if (strcmp(output, permanent_text("%s\n", right)) != 0)
        conclude(run, STATUS_WRONG_VALUE,
                 permanent_text("it printed '%.*s', but the reference gives %s",
                                (int)strcspn(output, "\n"), output, right),
                 "");
}

static const char *doubt_in(const struct tracer_report *report) {
    if (report->has_unguarded_thread)
        return "it runs a thread on a stack with no guard, where an overflow need not fault. Give "
               "it one";
    if (report->has_unguarded_coroutine)
        return "it runs code on a stack of its own with no guard, where an overflow need not "
               "fault. Give it one";
    if (report->lost_privileges)
        return "it is setuid, setgid or has capabilities, and a tracer takes those away. Measure a "
               "plain copy";
    if (report->left_a_process)
        return "it left a process behind, which was killed before it could finish. Have it wait";
    return report->child_was_killed ? "one of its processes was killed before it could finish"
                                    : NULL;
}

static void judge_ending(struct observation *run, const struct program *program,
                         const struct tracer_report *report, struct normal_behaviour normal) {
    const struct printed_text *printed = &report->printed;
    const char *signal = permanent_text("SIG%s", sigabbrev_np(report->signal) ?: "NAL");
    bool was_expected = printed->runtime && names_exception(program, printed->runtime);
    if (report->ending == ENDING_OVERFLOWED) {
        run->status = STATUS_OVERFLOW;
    } else if (printed->runtime && !was_expected) {
        conclude(run, STATUS_OVERFLOW, permanent_text("%s", printed->overflow), "");
        run->of_program.runtime = printed->runtime->name;
    } else if (*printed->sanitizer) {
        conclude(run, STATUS_CRASHED, permanent_text("%s", printed->sanitizer), "");
    } else if (report->ending == ENDING_CRASHED) {
        conclude(run, STATUS_CRASHED, permanent_text("a process died of %s", signal),
                 printed->reason);
    } else if (report->ending == ENDING_KILLED) {
        conclude(run, STATUS_INCONCLUSIVE, permanent_text("it was killed by %s", signal),
                 printed->reason);
    } else if (report->ending != ENDING_EXITED) {
        run->status = report->ending == ENDING_TIMED_OUT ? STATUS_TIMEOUT : STATUS_OUT_OF_MEMORY;
    } else if (report->was_denied_memory && !normal.is_denied_memory) {
        conclude(run, STATUS_OUT_OF_MEMORY,
                 permanent_text("it exited with %d after it was denied memory", report->exit_code),
                 printed->reason);
    } else if (was_expected || *printed->refusal) {
        set_refusal(run, program,
                    permanent_text("%s", was_expected ? printed->overflow : printed->refusal),
                    true);
    } else if (report->exit_code != program->exit_code) {
        judge_other_exit(run, program, report, normal);
    } else if (*printed->caught && !normal.speaks_of_overflow) {
        set_refusal(run, program, permanent_text("%s", printed->caught), false);
    } else if (program->right_value) {
        check_value(run, program, printed->first_output);
    }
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
        .process = *report->process ? permanent_text("%s", report->process) : NULL,
    };
    struct observation run = {
        .n = execution->request.n,
        .stack_bytes = execution->request.limits.stack_bytes,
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
        conclude(&run, STATUS_INCONCLUSIVE, permanent_text("%s", report->problem), "");
        run.problem = result->lacks_input ? NULL : run.cause;
    } else {
        judge_ending(&run, execution->program, report, normal);
    }
    return run;
}
