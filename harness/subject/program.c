#include "subject/program.h"

#include "model/memory.h"
#include "model/record.h"
#include "model/utf8.h"
#include "platform/files.h"
#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LONGEST_N = 19, FIRST_RUN_STACK_BYTES = 8 << 20 };

struct program_subject {
    struct subject subject;
    const struct program *program;
    struct names environment;
};

/* These two go to and from the tracer's process. */

struct tracer_request {
    const struct program *program;
    const char *const *environment;
    struct probe probe;
    bool watch_input;
    const char *save_as;
};

struct tracer_answer {
    struct trace_report report;
    bool lacks_input, has_read_input;
    char output[128]; /* the start of it, if its value is checked */
};

static size_t count_in_command(const struct program *program, const char *placeholder) {
    size_t count = 0;
    for (size_t i = 0; i < program->command.count; i++)
        for (const char *at = program->command.items[i]; (at = strstr(at, placeholder)); at++)
            count++;
    return count;
}

bool takes_input_as_file(const struct program *program) {
    return count_in_command(program, "{input}") > 0;
}

static void launch(const struct tracer_request *request, const char *input_path,
                   struct tracer_answer *answer) {
    const struct program *program = request->program;
    struct text n = text_of("%lu", request->probe.n);
    struct names command = {0};
    for (size_t i = 0; i < program->command.count; i++)
        APPEND(command, with_replaced(with_replaced(program->command.items[i], "{n}", n.chars),
                                      "{input}", input_path));
    APPEND(command, NULL);
    int input = has_input(&program->input) && !takes_input_as_file(program)
                    ? open(input_path, O_RDONLY | O_CLOEXEC)
                    : -1;
    int watch = request->watch_input ? inotify_init1(IN_NONBLOCK | IN_CLOEXEC) : -1;
    if (request->watch_input && inotify_add_watch(watch, input_path, IN_OPEN | IN_ACCESS) < 0) {
        answer->report.ending = TRACE_FAILED;
        snprintf(answer->report.problem, sizeof answer->report.problem,
                 "cannot watch the input with inotify: %s", strerror(errno));
        return;
    }
    int output = program->right_value ? memfd_create("recbench-output", MFD_CLOEXEC) : -1;
    trace_program(&(struct launch){.command = command.items,
                                   .environment = request->environment,
                                   .input = input,
                                   .output = output,
                                   .socket = -1,
                                   .file = -1,
                                   .limits = request->probe.limits,
                                   /* Arguments live on the stack, so every n must take as much. */
                                   .extra_start_bytes = count_in_command(program, "{n}") *
                                                        (LONGEST_N - strlen(n.chars)),
                                   .backtrace = request->probe.backtrace},
                  &answer->report);
    ssize_t printed = pread(output, answer->output, sizeof answer->output - 1, 0);
    answer->output[printed > 0 ? printed : 0] = '\0';
    char event[sizeof(struct inotify_event) + NAME_MAX + 1];
    answer->has_read_input = read(watch, event, sizeof event) > 0;
}

static void run_in_tracer(const void *given_request, void *given_answer) {
    const struct tracer_request *request = given_request;
    struct tracer_answer *answer = given_answer;
    if (!has_input(&request->program->input)) {
        launch(request, "", answer);
        return;
    }
    /* In a folder of its own, since a program may write other files beside its input. */
    char *folder = request->save_as ? NULL : folder_create_temporary();
    char *path = request->save_as ? formatted("%s", request->save_as)
                                  : formatted("%s/input", folder ? folder : "");
    int file =
        folder || request->save_as ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    if (file < 0)
        snprintf(answer->report.problem, sizeof answer->report.problem, "cannot create %.300s: %s",
                 request->save_as ? path : "the input in TMPDIR", strerror(errno));
    answer->lacks_input = file < 0 || !input_write(&request->program->input, request->probe.n,
                                                   request->probe.limits, file, &answer->report);
    if (!answer->lacks_input && !request->save_as)
        launch(request, path, answer);
    if (folder)
        folder_remove(folder);
    else if (file >= 0 && answer->lacks_input)
        unlink(path);
    free(path);
    free(folder);
}

static struct tracer_answer *delegate(const struct tracer_request *request) {
    struct tracer_answer *answer = resize(NULL, 1, sizeof *answer);
    const char *problem = process_delegate(run_in_tracer, request, answer, sizeof *answer);
    if (problem || answer->report.ending == TRACE_CANCELLED) {
        *answer = (struct tracer_answer){.report.ending = TRACE_FAILED};
        snprintf(answer->report.problem, sizeof answer->report.problem, "%s",
                 problem ?: "the tracer was told to stop");
    }
    return answer;
}

static void conclude(struct observation *seen, enum status status, struct text what,
                     const struct trace_report *report) {
    struct text said = last_line_of(report->errors);
    seen->status = status;
    seen->cause =
        lasting_text("%s%s%s", what.chars, *what.chars && *said.chars ? ": " : "", said.chars);
}

/* Only an exit that nothing else can explain is a refusal, since a refusal counts as safe. */
static void judge_exit(struct observation *seen, const struct trace_report *report) {
    struct text exited = text_of("it exited with %d", report->exit_code);
    /* malloc can fail without asking the kernel. */
    struct text said = last_line_of(report->errors);
    if (report->was_denied_memory || strcasestr(said.chars, strerror(ENOMEM)) ||
        strcasestr(said.chars, "out of memory"))
        conclude(seen, STATUS_OUT_OF_MEMORY, text_of("%s after it was denied memory", exited.chars),
                 report);
    else if (report->handled_a_fault)
        conclude(seen, STATUS_INCONCLUSIVE, text_of("%s after a fault", exited.chars), report);
    else if (report->child_was_killed)
        conclude(seen, STATUS_INCONCLUSIVE, text_of("%s after a child was killed", exited.chars),
                 report);
    else
        conclude(seen, STATUS_REFUSED, *said.chars ? text_of("%s", "") : exited, report);
}

static void check_value(struct observation *seen, const struct program *program,
                        const char *output) {
    const char *right = program->right_value(program->value_context, seen->n);
    if (!right) {
        seen->status = STATUS_INCONCLUSIVE;
        seen->cause = "the value could not be checked";
    } else if (strcmp(output, text_of("%s\n", right).chars) != 0) {
        seen->status = STATUS_WRONG_VALUE;
        seen->cause = lasting_text("it printed '%s', but the reference gives %s",
                                   last_line_of(output).chars, right);
    }
}

static const char *doubt_in(const struct trace_report *report) {
    if (report->has_unguarded_thread)
        return "it runs a thread on a stack with no guard, where an overflow need not fault";
    if (report->has_unguarded_coroutine)
        return "it runs code on a stack of its own with no guard, where an overflow need not fault";
    if (report->left_a_process)
        return "it left a process behind, which was killed before it could finish";
    return report->child_was_killed ? "one of its processes was killed before it could finish"
                                    : NULL;
}

static struct observation observation_from(const struct tracer_request *request,
                                           const struct tracer_answer *answer) {
    const struct trace_report *report = &answer->report;
    struct observation seen = {
        .n = request->probe.n,
        .stack_bytes = request->probe.limits.stack_bytes,
        .peak_stack = report->peak_stack,
        .headroom = report->headroom,
        .seconds = report->seconds,
        .peak_heap = NONE,
        .allocations = NONE,
        .reserve = report->reserve,
        .own_stack_bytes = report->own_stack_bytes,
        .fills_half_a_stack = report->fills_half_a_stack,
        .knows_stack_size = true,
        .has_jit = report->maps_code && report->has_threads,
        .doubt = doubt_in(report),
        .has_unseen_stack = report->has_unguarded_thread || report->has_unguarded_coroutine,
    };
    struct text signal = text_of("SIG%s", sigabbrev_np(report->signal) ?: "NAL");
    if (answer->lacks_input || report->ending == TRACE_FAILED) {
        seen.status = STATUS_INCONCLUSIVE;
        seen.cause = lasting_text("%s", report->problem);
        seen.problem = answer->lacks_input ? NULL : seen.cause;
    } else if (report->ending == TRACE_OVERFLOWED) {
        seen.status = STATUS_OVERFLOW;
        if (request->probe.backtrace)
            seen.backtrace = lasting_copy(&report->backtrace, sizeof report->backtrace);
    } else if (*report->sanitizer_line) {
        seen.status = STATUS_CRASHED;
        seen.cause = lasting_text("%s", last_line_of(report->sanitizer_line).chars);
    } else if (report->ending == TRACE_CRASHED) {
        conclude(&seen, STATUS_CRASHED, text_of("a process died of %s", signal.chars), report);
    } else if (report->ending == TRACE_KILLED) {
        conclude(&seen, STATUS_INCONCLUSIVE, text_of("it was killed by %s", signal.chars), report);
    } else if (report->ending != TRACE_EXITED) {
        seen.status = report->ending == TRACE_TIMED_OUT ? STATUS_TIMEOUT : STATUS_OUT_OF_MEMORY;
    } else if (report->exit_code != request->program->exit_code) {
        judge_exit(&seen, report);
    } else if (request->program->right_value) {
        check_value(&seen, request->program, answer->output);
    }
    return seen;
}

static struct observation run_program(struct subject *base, const struct probe *probe) {
    const struct program_subject *subject = (struct program_subject *)base;
    struct tracer_request request = {subject->program, subject->environment.items, *probe, false,
                                     NULL};
    struct tracer_answer *answer = delegate(&request);
    struct observation seen = observation_from(&request, answer);
    free(answer);
    return seen;
}

static void close_program(struct subject *base) {
    names_free(&((struct program_subject *)base)->environment);
    free(base);
}

/* A sanitizer's report would otherwise exit with 1, like a refusal, or even go on. And the leak
 * check cannot run under ptrace. */
static struct names environment_for_programs(void) {
    static const char *const variables[] = {
        "ASAN_OPTIONS=", "UBSAN_OPTIONS=", "LSAN_OPTIONS=", "MSAN_OPTIONS=", "TSAN_OPTIONS=", NULL};
    struct names environment = environment_without(variables);
    for (const char *const *name = variables; *name; name++) {
        const char *own = getenv(text_of("%.*s", (int)strlen(*name) - 1, *name).chars);
        APPEND(environment, lasting_text("%s%s:detect_leaks=0:halt_on_error=1:abort_on_error=1",
                                         *name, own ? own : ""));
    }
    APPEND(environment, NULL);
    return environment;
}

/* The problem, after what the program said. */
static const char *with_errors(const struct trace_report *report, struct text problem) {
    char *errors = formatted("%s", report->errors), *rest;
    const char *said = "";
    for (char *line = strtok_r(errors, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest))
        said = lasting_text("%sit said: %s\n", said, line);
    free(errors);
    return lasting_text("%s%s", said, problem.chars);
}

/* A slip in quoting is plain once the input is seen. */
static struct text first_input(const struct input *input) {
    struct text nest = {""};
    for (const struct bytes *part = input->nest; part < input->nest + NEST_PARTS; part++)
        nest = text_of("%s%.*s", nest.chars, (int)part->length, part->data ?: "");
    return *nest.chars ? text_of("its input was: %.200s\n", make_printable(nest.chars)) : nest;
}

static const char *problem_with_first_run(const struct tracer_request *request,
                                          const struct tracer_answer *answer) {
    const struct program *program = request->program;
    const struct trace_report *report = &answer->report;
    struct text name = case_text(program->name);
    if (answer->lacks_input)
        return lasting_text("at n = 1, %s", report->problem);
    struct observation run = observation_from(request, answer);
    if (run.problem)
        return run.problem;
    if (run.status == STATUS_REFUSED ||
        (run.status == STATUS_INCONCLUSIVE && report->ending == TRACE_EXITED))
        return with_errors(report,
                           text_of("%s%s exits with %d at n = 1. Mend its command line or "
                                   "its input, or give --exit %d if it exits so on good input",
                                   first_input(&program->input).chars, name.chars,
                                   report->exit_code, report->exit_code));
    if (run.status == STATUS_OK && report->child_was_not_found)
        return with_errors(report, text_of("%s runs a command that was not found", name.chars));
    if (run.status == STATUS_OK && request->watch_input && !answer->has_read_input)
        return with_errors(report,
                           text_of("%s never read its input, which was %s", name.chars,
                                   takes_input_as_file(program)
                                       ? "the file that {input} names"
                                       : "on standard input. Put {input} where it takes a file"));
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
    if (!count_in_command(program, "{n}") && !input_depends_on_n(&program->input))
        return "nothing depends on n: put {n} in an argument or in --generate, or give --open";
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    struct program_subject *subject = resize(NULL, 1, sizeof *subject);
    *subject = (struct program_subject){
        .subject = {.name = program->name,
                    .first_n = 1,
                    .may_vary = true,
                    .largest_stack = stack.rlim_max,
                    .run = run_program,
                    .close = close_program},
        .program = program,
        .environment = environment_for_programs(),
    };
    /* With plenty of stack, so that a small --stack is not taken for bad usage. */
    if (limits.stack_bytes < FIRST_RUN_STACK_BYTES)
        limits.stack_bytes = FIRST_RUN_STACK_BYTES;
    if (limits.stack_bytes > stack.rlim_max)
        limits.stack_bytes = stack.rlim_max;
    struct tracer_request request = {program,
                                     subject->environment.items,
                                     {.n = 1, .limits = limits},
                                     .watch_input = has_input(&program->input)};
    struct tracer_answer *answer = delegate(&request);
    const char *problem = problem_with_first_run(&request, answer);
    free(answer);
    if (problem)
        close_program(&subject->subject);
    else
        *opened = &subject->subject;
    return problem;
}

const char *program_save_input(const struct program *program, unsigned long n, struct limits limits,
                               const char *path) {
    struct tracer_answer *answer =
        delegate(&(struct tracer_request){program, NULL, {.n = n, .limits = limits}, false, path});
    const char *problem =
        *answer->report.problem ? lasting_text("%s", answer->report.problem) : NULL;
    free(answer);
    return problem;
}
