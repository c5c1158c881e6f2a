#include "platform/tracer/tracer.h"

#include "platform/clock.h"
#include "platform/tracer/errors.h"
#include "platform/tracer/stack_places.h"
#include "platform/tracer/stack_watch.h"
#include "platform/tracer/stacks.h"
#include "platform/tracer/start.h"
#include "platform/tracer/threads.h"
#include "platform/tracer/unwind.h"
#include "platform/watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* Once the program has exited, its children are waited for until they sleep this long. */
    IDLE_PERIODS = 5,
    /* glibc discards an ending thread's stack up to about this far below its first frame. */
    KEPT_STACK_BYTES = 256 * 1024,
    SYSCALL_STOP = SIGTRAP | 0x80,
    SHELL_FOUND_NO_COMMAND = 127,
};

struct tracer {
    const struct launch *launch;
    struct trace_report *report;
    struct threads threads;
    pid_t first;
    int errors; /* the pipe from its stderr */
    bool first_has_ended, is_decided, had_event;
    int idle_periods;
    struct stack_watch stacks;
    uintptr_t stack_place; /* the next stack goes below this; 0 if stacks are not measured */
    struct watchdog watchdog;
};

static void decide(struct tracer *tracer, enum trace_ending ending) {
    if (!tracer->is_decided)
        tracer->report->ending = ending;
    tracer->is_decided = true;
}

static bool is_fault_signal(int number) {
    return number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE ||
           number == SIGABRT || number == SIGTRAP || number == SIGSYS;
}

static void on_exec(struct tracer *tracer, pid_t id) {
    /* A thread that calls exec takes over the id of its process. */
    unsigned long former_id = (unsigned long)id;
    ptrace(PTRACE_GETEVENTMSG, id, NULL, &former_id);
    if ((pid_t)former_id != id)
        threads_remove(&tracer->threads, (pid_t)former_id);
    errno = 0;
    if (tracer->launch->limits.stack_bytes && !stack_pointer_of(id) && errno != ESRCH) {
        snprintf(tracer->report->problem, sizeof tracer->report->problem,
                 "cannot measure %.300s: it runs a 32-bit program", tracer->launch->command[0]);
        decide(tracer, TRACE_FAILED);
    } else if (tracer->launch->limits.stack_bytes && stack_pointer_of(id) &&
               !read_memory(id, stack_pointer_of(id), &(char){0}, 1) && errno != ESRCH) {
        snprintf(tracer->report->problem, sizeof tracer->report->problem,
                 "cannot read the stack of %.300s: %s. Allow process_vm_readv, and make the "
                 "program's file readable",
                 tracer->launch->command[0], strerror(errno));
        decide(tracer, TRACE_FAILED);
    } else if (tracer->launch->limits.stack_bytes &&
               !start_stack_at_its_worst(id, tracer->launch->extra_start_bytes) &&
               stack_pointer_of(id)) {
        decide(tracer, TRACE_OVERFLOWED);
    }
    struct thread *thread = threads_find(&tracer->threads, id);
    thread->origin = stack_pointer_of(id);
    thread->borrows_stack = false;
    thread->signal_stack = (struct own_stack){0};
    if (!tracer->stack_place && tracer->launch->limits.stack_bytes)
        tracer->stack_place = first_stack_place(thread->origin);
}

/* A child goes on with a copy of the stack that its parent was on. */
static void on_fork(struct tracer *tracer, pid_t parent, bool is_vfork) {
    unsigned long id = 0;
    uintptr_t origin = threads_find(&tracer->threads, parent)->origin;
    if (ptrace(PTRACE_GETEVENTMSG, parent, NULL, &id) != 0)
        return;
    /* Its own events may have come first, and it may even be gone. */
    for (size_t i = 0; i < tracer->threads.count; i++)
        if (tracer->threads.items[i].id == (pid_t)id && tracer->threads.items[i].origin)
            return;
    if (kill((pid_t)id, 0) != 0 || !stack_pointer_of(parent))
        return;
    struct thread *child = threads_find(&tracer->threads, (pid_t)id);
    child->origin = origin;
    child->borrows_stack = is_vfork;
}

/* Returns whether to stop again when the call returns. */
static bool on_system_call(struct tracer *tracer, struct thread *thread) {
    struct __ptrace_syscall_info call = {0};
    ptrace(PTRACE_GET_SYSCALL_INFO, thread->id, sizeof call, &call);
    if (call.op == PTRACE_SYSCALL_INFO_EXIT) {
        tracer->report->was_denied_memory |= call.exit.rval == -ENOMEM;
        if (thread->is_placing_stack)
            undo_placing(thread->id);
        thread->is_placing_stack = false;
    }
    if (call.op != PTRACE_SYSCALL_INFO_SECCOMP ||
        watch_own_stacks(&tracer->stacks, thread, call.seccomp.nr, call.seccomp.args))
        return false;
    tracer->report->maps_code |= call.seccomp.nr == SYS_mmap &&
                                 (call.seccomp.args[2] & PROT_EXEC) &&
                                 (call.seccomp.args[3] & MAP_ANONYMOUS);
    thread->is_placing_stack =
        call.seccomp.nr == SYS_mmap && tracer->stack_place &&
        place_if_a_stack(thread->id, call.seccomp.args, &tracer->stack_place);
    if (call.seccomp.nr == SYS_mmap || call.seccomp.nr == SYS_mremap)
        return true;
    uintptr_t advised_end = call.seccomp.args[0] + call.seccomp.args[1];
    if (call.seccomp.nr != SYS_madvise || thread->origin - advised_end < KEPT_STACK_BYTES)
        note_peak(&tracer->stacks, thread);
    return false;
}

static void on_signal(struct tracer *tracer, const struct thread *thread, int number) {
    siginfo_t info;
    if (!is_fault_signal(number) || ptrace(PTRACE_GETSIGINFO, thread->id, NULL, &info) != 0)
        return;
    tracer->report->handled_a_fault = true; /* unless it now dies of it */
    uintptr_t address = info.si_code == SI_KERNEL ? 0 : (uintptr_t)info.si_addr;
    uintptr_t stack_pointer = stack_pointer_of(thread->id);
    if ((number != SIGSEGV && number != SIGBUS) || info.si_code <= 0 || !stack_pointer ||
        (!address && info.si_code != SI_KERNEL) ||
        !is_stack_overflow(thread->id, address, stack_pointer))
        return;
    if (tracer->launch->backtrace)
        unwind(thread->id, thread->origin, &tracer->report->backtrace);
    decide(tracer, TRACE_OVERFLOWED);
}

static size_t errors_so_far(struct tracer *tracer) {
    if (poll(&(struct pollfd){tracer->errors, POLLIN, 0}, 1, 0) > 0)
        read_errors(tracer->errors, tracer->report);
    return tracer->report->error_bytes;
}

static void on_stop(struct tracer *tracer, pid_t id, int status) {
    struct thread *thread = threads_find(&tracer->threads, id);
    if (!thread->has_stopped && !thread->is_process)
        thread->origin = stack_pointer_of(id);
    if (!thread->has_stopped)
        thread->errors_at_start = errors_so_far(tracer);
    thread->has_stopped = true;

    int number = WSTOPSIG(status), event = status >> 16, passed_on = 0;
    enum __ptrace_request next = PTRACE_CONT;
    if (event == PTRACE_EVENT_SECCOMP || number == SYSCALL_STOP) {
        next = on_system_call(tracer, thread) ? PTRACE_SYSCALL : PTRACE_CONT;
    } else if (event == PTRACE_EVENT_EXEC) {
        on_exec(tracer, id);
    } else if (event == PTRACE_EVENT_FORK || event == PTRACE_EVENT_VFORK) {
        on_fork(tracer, id, event == PTRACE_EVENT_VFORK);
    } else if (event == PTRACE_EVENT_CLONE) {
        tracer->report->has_threads = true;
    } else if (event == PTRACE_EVENT_EXIT) {
        thread_note_cpu(thread);
        note_peak(&tracer->stacks, thread);
        look_for_coroutine(&tracer->stacks, thread);
    } else if (event == PTRACE_EVENT_STOP && number == SIGTRAP) {
        look_for_coroutine(&tracer->stacks, thread);
    } else if (event == PTRACE_EVENT_STOP) {
        next = PTRACE_LISTEN; /* stopped by job control, as it would be without a tracer */
    } else if (!event) {
        on_signal(tracer, thread, number);
        passed_on = number;
    }
    if (tracer->stacks.saw_overflow)
        decide(tracer, TRACE_OVERFLOWED);
    if (!tracer->is_decided)
        ptrace(next, id, NULL, (long)passed_on);
}

static void on_end(struct tracer *tracer, pid_t id, int status) {
    struct trace_report *report = tracer->report;
    size_t errors_at_start = threads_find(&tracer->threads, id)->errors_at_start;
    threads_remove(&tracer->threads, id);
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (is_fault_signal(number)) {
        report->signal = number;
        decide(tracer, TRACE_CRASHED);
    } else if (id == tracer->first) {
        tracer->first_has_ended = true;
        report->ending = number ? TRACE_KILLED : TRACE_EXITED;
        report->signal = number;
        report->exit_code = WEXITSTATUS(status);
    } else {
        report->child_was_killed |= number && number != SIGPIPE;
        /* Scripts run many commands that fail on purpose, but those say nothing. */
        bool complained = !number && WEXITSTATUS(status) && errors_so_far(tracer) > errors_at_start;
        report->child_failed |= complained;
        report->child_was_not_found |= complained && WEXITSTATUS(status) == SHELL_FOUND_NO_COMMAND;
    }
}

static void check_limits(struct tracer *tracer) {
    struct usage usage = threads_usage(&tracer->threads);
    bool is_awake = usage.is_awake || tracer->had_event;
    tracer->had_event = false;
    tracer->idle_periods = is_awake ? 0 : tracer->idle_periods + 1;
    if (usage.resident_bytes >
        tracer->launch->limits.memory_bytes + tracer->launch->limits.stack_bytes)
        decide(tracer, TRACE_OUT_OF_MEMORY);
    else if (watchdog_expired(&tracer->watchdog, usage.cpu_seconds, usage.is_awake))
        decide(tracer, TRACE_TIMED_OUT);
    else if (tracer->first_has_ended && tracer->idle_periods >= IDLE_PERIODS)
        tracer->is_decided = tracer->report->left_a_process = true;
    else
        threads_interrupt_running(&tracer->threads);
}

static void follow(struct tracer *tracer, int signals) {
    struct pollfd sources[] = {{signals, POLLIN, 0}, {tracer->errors, POLLIN, 0}};
    for (int64_t checked_ns = clock_ns(); !tracer->is_decided;) {
        int status;
        pid_t id = waitpid(-1, &status, __WALL | WNOHANG);
        if (id < 0)
            return;
        if (id > 0) {
            tracer->had_event = true;
            (WIFSTOPPED(status) ? on_stop : on_end)(tracer, id, status);
        }
        poll(sources, 2, id ? 0 : WATCHDOG_PERIOD_MS);
        struct signalfd_siginfo signal;
        if (sources[0].revents && read(signals, &signal, sizeof signal) > 0 &&
            signal.ssi_signo == SIGTERM)
            decide(tracer, TRACE_CANCELLED);
        if (sources[1].revents && !read_errors(tracer->errors, tracer->report))
            sources[1].fd = -1;
        if (seconds_since(checked_ns) * 1e3 >= WATCHDOG_PERIOD_MS) {
            check_limits(tracer);
            checked_ns = clock_ns();
        }
    }
}

void trace_program(const struct launch *launch, struct trace_report *report) {
    memset(report, 0, sizeof *report);
    /* So that an orphan is this process's to reap. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    sigaddset(&wanted, SIGTERM);
    int signals = signalfd(-1, &wanted, SFD_CLOEXEC), errors[2] = {-1, -1};
    struct tracer tracer = {launch, report, .stacks = {report, .is_on = launch->limits.stack_bytes},
                            .watchdog = watchdog_start(launch->limits.seconds, 0)};
    if (signals < 0 || pipe2(errors, O_CLOEXEC) != 0)
        snprintf(report->problem, sizeof report->problem, "cannot trace: %s", strerror(errno));
    else
        tracer.first = start_program(launch, errors[1], report);
    close(errors[1]);
    if (tracer.first) {
        threads_find(&tracer.threads, tracer.first);
        tracer.errors = errors[0];
        follow(&tracer, signals);
        report->seconds = threads_usage(&tracer.threads).cpu_seconds;
        threads_kill(&tracer.threads);
        fcntl(errors[0], F_SETFL, O_NONBLOCK);
        while (read_errors(errors[0], report)) {
        }
    }
    if (*report->problem)
        report->ending = TRACE_FAILED;
    close(errors[0]);
    close(signals);
}
