#include "program/tracer/start.h"

#include "base/memory.h"
#include "base/worker_descriptors.h"
#include "program/tracer/system_call_filter.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* ---- In the new process, before it calls exec */

static _Noreturn void exit_with_problem(struct tracer_report *report, const char *problem) {
    report_problem(report, problem);
    _exit(EXIT_FAILURE);
}

/* The problem reads "cannot ACTION PROGRAM", followed by the text for errno. */
static _Noreturn void exit_with_errno(struct tracer_report *report, const char *action,
                                      const char *program) {
    exit_with_problem(report,
                      permanent_text("cannot %s %.300s: %s", action, program, strerror(errno)));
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

/* Signals that are blocked or ignored would stay so across exec. */
static void reset_signals(void) {
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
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

static _Noreturn void exec_program(const struct launch *launch, struct tracer_report *report) {
    const char *name = launch->command[0];
    execvpe(name, (char *const *)launch->command, (char *const *)launch->environment);
    bool is_missing_from_path = errno == ENOENT && !strchr(name, '/');
    if (!is_missing_from_path)
        exit_with_errno(report, "run", name);
    exit_with_problem(
        report, permanent_text("cannot run %.150s: it is not on PATH. For a file in this folder, "
                               "write ./%.150s",
                               name, name));
}

static _Noreturn void become_the_program(const struct launch *launch, int output, int errors,
                                         struct tracer_report *report) {
    const char *name = launch->command[0];
    /* In a session of its own, a signal to its process group cannot reach the tracer. */
    setsid();
    arrange_descriptors(launch, output, errors);
    reset_signals();
    set_limit(RLIMIT_CORE, 0);
    if (launch->largest_file)
        set_limit(RLIMIT_FSIZE, launch->largest_file);

    if (!launch->is_untraced) {
        report->addresses_were_random = !turn_off_address_randomisation();
        if (!install_system_call_filter(launch->scans_memory))
            exit_with_errno(report, "install a seccomp filter, which must be allowed to measure",
                            name);
    }
    /* This comes last, since this process's own stack may already be deeper than the new limit. */
    if (launch->limits.stack_bytes && !set_soft_stack_limit(launch->limits.stack_bytes))
        exit_with_errno(report, "raise the stack above the hard limit of `ulimit -Hs` for", name);
    exec_program(launch, report);
}

/* The tracer writes one byte to this pipe once it has attached. If it cannot attach, it closes the
 * pipe instead, and the process exits. */
static void wait_for_tracer(int read_end) {
    char byte;
    if (read(read_end, &byte, sizeof byte) != sizeof byte)
        _exit(EXIT_FAILURE);
}

/* ---- In the tracer's process */

static bool attach_to(pid_t process) {
    const long follow_new_threads = PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK;
    const long stop_at_events =
        PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD;
    const long options = follow_new_threads | stop_at_events | PTRACE_O_EXITKILL;
    return ptrace(PTRACE_SEIZE, process, NULL, options) == 0;
}

/* Attaches to the process if it is to be traced, and ends its wait_for_tracer. */
static bool let_process_start(const struct launch *launch, pid_t process, int write_end) {
    if (!launch->is_untraced && !attach_to(process))
        return false;
    const char byte = 0;
    return write(write_end, &byte, sizeof byte) == sizeof byte;
}

pid_t start_program(const struct launch *launch, int output, int errors,
                    struct tracer_report *report) {
    int start_pipe[2];
    pid_t process = -1;
    if (pipe2(start_pipe, O_CLOEXEC) == 0)
        process = fork();
    if (process < 0) {
        report_problem(report, permanent_text("cannot fork: %s", strerror(errno)));
        return 0;
    }
    int read_end = start_pipe[0];
    int write_end = start_pipe[1];
    if (process == 0) {
        close(write_end);
        wait_for_tracer(read_end);
        become_the_program(launch, output, errors, report);
    }

    bool has_started = let_process_start(launch, process, write_end);
    int error = errno;
    close(read_end);
    close(write_end);
    if (has_started)
        return process;
    waitpid(process, NULL, 0);
    report_problem(
        report,
        permanent_text("ptrace is forbidden here (%s), and a program cannot be watched without it. "
                       "Allow it: in a container's seccomp profile, as Docker's default does, and "
                       "on a host by setting kernel.yama.ptrace_scope to 1. recbench cannot itself "
                       "be under a debugger",
                       strerror(error)));
    return 0;
}
