#include "program/tracer/start.h"

#include "base/memory.h"
#include "base/worker_descriptors.h"
#include "program/tracer/system_call_filter.h"
#include "program/tracer/write_limit.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Copying the tracer's memory for a process that is about to call exec would take a large part of a
 * short run. So the new process shares that memory until then, as after vfork, and only one of the
 * two processes runs at a time. It has a stack of its own, which is large enough for execvpe to
 * copy a long list of arguments to it. */
enum { STARTING_STACK_BYTES = 1 << 20 };

struct start {
    const struct launch *launch;
    int output, errors;
    struct tracer_report *report;
    /* For a traced launch, the tracer writes one byte to this pipe once it has attached. */
    struct {
        int read_end, write_end;
    } go_ahead;
};

/* ---- In the new process, before it calls exec */

/* The problem reads "cannot ACTION PROGRAM", followed by the text for errno. */
static const char *problem_from_errno(const char *action, const char *program) {
    return permanent_text("cannot %s %.300s: %s", action, program, strerror(errno));
}

static void arrange_descriptors(const struct launch *launch, int output, int errors) {
    int null_device = open("/dev/null", O_RDWR | O_CLOEXEC);
    /* Only a worker has the last two. For a source of -1, the calls below fail harmlessly. */
    int sources[] = {[STDIN_FILENO] = launch->input < 0 ? null_device : launch->input,
                     [STDOUT_FILENO] = launch->output < 0 ? output : launch->output,
                     [STDERR_FILENO] = errors,
                     [WORKER_SOCKET] = launch->socket,
                     [WORKER_FILE] = launch->file};
    const int count = COUNT_OF(sources);
    /* One source may have the number that another is to get, so all are first moved higher. */
    for (int target = 0; target < count; target++)
        sources[target] = fcntl(sources[target], F_DUPFD_CLOEXEC, count);
    for (int target = 0; target < count; target++)
        dup2(sources[target], target);
}

/* Blocked signals would stay so across exec. The tracer's process ignores none. */
static void unblock_signals(void) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static void set_limit(int resource, size_t value) {
    struct rlimit limit = {.rlim_cur = value, .rlim_max = value};
    setrlimit(resource, &limit);
}

/* The hard limit is never lowered, so a program can raise its own stack as it would without the
 * tracer. gcc does that. */
static bool set_soft_stack_limit(size_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = bytes;
    if (limit.rlim_max < bytes)
        limit.rlim_max = bytes;
    return setrlimit(RLIMIT_STACK, &limit) == 0;
}

/* Returns false if that is forbidden, as it is by Docker's default profile. */
static bool turn_off_address_randomisation(void) {
    const unsigned long only_ask = 0xFFFFFFFF;
    unsigned long present = (unsigned long)personality(only_ask);
    return personality(present | ADDR_NO_RANDOMIZE) >= 0;
}

/* Returns only if it fails, with the problem. */
static const char *exec_program(const struct launch *launch) {
    const char *name = launch->command[0];
    execvpe(name, (char *const *)launch->command, (char *const *)launch->environment);
    bool is_missing_from_path = errno == ENOENT && !strchr(name, '/');
    if (!is_missing_from_path)
        return problem_from_errno("run", name);
    return permanent_text(
        "cannot run %.150s: it is not on PATH. For a file in this folder, write ./%.150s", name,
        name);
}

/* Returns only if it fails, with the problem. */
static const char *become_the_program(const struct start *start) {
    const struct launch *launch = start->launch;
    const char *name = launch->command[0];
    /* In a session of its own, a signal to its process group cannot reach the tracer. */
    setsid();
    arrange_descriptors(launch, start->output, start->errors);
    unblock_signals();
    set_limit(RLIMIT_CORE, 0);
    if (launch->largest_file)
        set_limit(RLIMIT_FSIZE, launch->largest_file);
    if (launch->writable_folder && !limit_writes(launch))
        return permanent_text(
            "cannot keep %.150s from writing files, which needs Landlock, in Linux "
            "5.13 or later: %s. Give --writes / to let it write anywhere",
            name, strerror(errno));

    if (!launch->is_untraced) {
        start->report->addresses_were_random = !turn_off_address_randomisation();
        if (!install_system_call_filter(launch))
            return problem_from_errno("install a seccomp filter, which must be allowed to measure",
                                      name);
    }
    if (launch->limits.stack_bytes && !set_soft_stack_limit(launch->limits.stack_bytes))
        return problem_from_errno("raise the stack above the hard limit of `ulimit -Hs` for", name);
    return exec_program(launch);
}

/* Returns false if the tracer cannot attach, and closes the pipe without writing. */
static bool wait_for_tracer(const struct start *start) {
    close(start->go_ahead.write_end);
    char byte;
    return read(start->go_ahead.read_end, &byte, sizeof byte) == sizeof byte;
}

/* Returns the exit code of a process that could not become the program. */
static int run_new_process(void *given_start) {
    const struct start *start = given_start;
    if (start->launch->is_untraced || wait_for_tracer(start))
        report_problem(start->report, become_the_program(start));
    return EXIT_FAILURE;
}

/* ---- In the tracer's process */

static bool attach_to(pid_t process) {
    const long follow_new_threads = PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK;
    const long stop_at_events =
        PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD;
    const long options = follow_new_threads | stop_at_events | PTRACE_O_EXITKILL;
    return ptrace(PTRACE_SEIZE, process, NULL, options) == 0;
}

/* Resumes the process from each stop until it has called exec or is ending, and so has done with
 * the tracer's memory. That last event is left for the event loop. */
static void wait_until_exec(pid_t process) {
    siginfo_t event;
    while (waitid(P_PID, (id_t)process, &event, WEXITED | WSTOPPED | WNOWAIT) == 0) {
        int ptrace_event = event.si_status >> CHAR_BIT;
        bool is_stopped = event.si_code == CLD_TRAPPED;
        if (!is_stopped || ptrace_event == PTRACE_EVENT_EXEC || ptrace_event == PTRACE_EVENT_EXIT)
            return;
        ptrace(PTRACE_CONT, process, NULL, NULL);
    }
}

static pid_t report_failed_start(struct tracer_report *report) {
    report_problem(report, permanent_text("cannot fork: %s", strerror(errno)));
    return 0;
}

static pid_t report_forbidden_tracing(struct tracer_report *report, int error) {
    report_problem(
        report,
        permanent_text("ptrace is forbidden here (%s), and a program cannot be watched without it. "
                       "Allow it: in a container's seccomp profile, as Docker's default does, and "
                       "on a host by setting kernel.yama.ptrace_scope to 1. recbench cannot itself "
                       "be under a debugger",
                       strerror(error)));
    return 0;
}

/* Attaches to a new process, ends its wait_for_tracer, and closes the pipe's write end. */
static pid_t trace_from_start(const struct start *start, pid_t process) {
    const char byte = 0;
    bool has_started =
        attach_to(process) && write(start->go_ahead.write_end, &byte, sizeof byte) == sizeof byte;
    int error = errno;
    close(start->go_ahead.write_end);
    if (!has_started) {
        waitpid(process, NULL, 0);
        return report_forbidden_tracing(start->report, error);
    }
    wait_until_exec(process);
    return process;
}

static pid_t start_traced(struct start *start, char *top_of_stack) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return report_failed_start(start->report);
    start->go_ahead.read_end = ends[0];
    start->go_ahead.write_end = ends[1];
    pid_t process = clone(run_new_process, top_of_stack, CLONE_VM | SIGCHLD, start);
    close(start->go_ahead.read_end);
    if (process > 0)
        return trace_from_start(start, process);
    close(start->go_ahead.write_end);
    return report_failed_start(start->report);
}

static pid_t start_untraced(struct start *start, char *top_of_stack) {
    /* With CLONE_VFORK, the kernel itself holds the tracer until the process calls exec or ends. */
    pid_t process = clone(run_new_process, top_of_stack, CLONE_VM | CLONE_VFORK | SIGCHLD, start);
    return process > 0 ? process : report_failed_start(start->report);
}

pid_t start_program(const struct launch *launch, int output, int errors,
                    struct tracer_report *report) {
    struct start start = {.launch = launch, .output = output, .errors = errors, .report = report};
    char *stack = resize(NULL, STARTING_STACK_BYTES, 1);
    char *top_of_stack = stack + STARTING_STACK_BYTES;
    pid_t process = launch->is_untraced ? start_untraced(&start, top_of_stack)
                                        : start_traced(&start, top_of_stack);
    free(stack);
    return process;
}
