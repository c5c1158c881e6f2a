#include "program/tracer/tracer.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/watchdog.h"
#include "program/tracer/executable.h"
#include "program/tracer/output.h"
#include "program/tracer/stack_places.h"
#include "program/tracer/stack_watch.h"
#include "program/tracer/stacks.h"
#include "program/tracer/start.h"
#include "program/tracer/threads.h"
#include "program/tracer/unwind.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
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
    /* After an overflow, a runtime gets this long to print its own backtrace. */
    SECONDS_TO_REPORT = 2,
    SYSCALL_STOP = SIGTRAP | 0x80,
    SHELL_FOUND_NO_COMMAND = 127,
};

/* A process that the program is about to signal gets this much CPU time to become idle. */
static const double SECONDS_TO_FINISH = 0.25;

struct tracer {
    const struct launch *launch;
    struct tracer_report *report;
    struct threads threads;
    pid_t first;
    struct output output;
    int execs;
    bool has_overflowed;
    bool first_has_ended, is_decided, had_event;
    int idle_periods;
    struct stack_watch stacks;
    uintptr_t stack_place; /* the next stack goes below this; 0 if stacks are not measured */
    struct watchdog watchdog;
};

static void decide(struct tracer *tracer, enum tracer_ending ending) {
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
        decide(tracer, ENDING_TRACER_FAILED);
    } else if (tracer->launch->limits.stack_bytes && stack_pointer_of(id) &&
               !read_memory(id, stack_pointer_of(id), &(char){0}, 1) && errno != ESRCH) {
        snprintf(tracer->report->problem, sizeof tracer->report->problem,
                 "cannot read the stack of %.300s: %s. Allow process_vm_readv, and make the "
                 "program's file readable",
                 tracer->launch->command[0], strerror(errno));
        decide(tracer, ENDING_TRACER_FAILED);
    } else if (tracer->launch->limits.stack_bytes &&
               !start_stack_at_its_worst(id, tracer->launch->extra_start_bytes) &&
               stack_pointer_of(id)) {
        decide(tracer, ENDING_OVERFLOWED);
    }
    struct thread *thread = threads_find(&tracer->threads, id);
    thread->origin = stack_pointer_of(id);
    thread->borrows_stack = false;
    thread->process = id;
    thread->checks_own_stacks = note_executable(id, tracer->report);
    thread->is_launched_program = !tracer->execs++;
    forget_stacks(&tracer->stacks, id, 0, UINTPTR_MAX);
    thread->signal_stack = (struct own_stack){0};
    if (!tracer->stack_place && tracer->launch->limits.stack_bytes)
        tracer->stack_place = first_stack_place(thread->origin);
}

/* A child goes on with a copy of the stack that its parent was on. */
static void on_fork(struct tracer *tracer, pid_t parent, bool is_vfork) {
    unsigned long id = 0;
    struct thread original = *threads_find(&tracer->threads, parent);
    if (ptrace(PTRACE_GETEVENTMSG, parent, NULL, &id) != 0)
        return;
    /* Its own events may have come first, and it may even be gone. */
    for (size_t i = 0; i < tracer->threads.count; i++)
        if (tracer->threads.items[i].id == (pid_t)id && tracer->threads.items[i].origin)
            return;
    if (kill((pid_t)id, 0) != 0 || !stack_pointer_of(parent))
        return;
    struct thread *child = threads_find(&tracer->threads, (pid_t)id);
    child->origin = original.origin;
    child->checks_own_stacks = original.checks_own_stacks;
    child->is_launched_program = original.is_launched_program;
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
        if (tracer->launch->scans_memory && thread->mapping_bytes && !call.exit.is_error)
            APPEND(tracer->stacks.blocks,
                   (struct mapping){(uintptr_t)call.exit.rval,
                                    .end = (uintptr_t)call.exit.rval + thread->mapping_bytes});
        thread->is_placing_stack = false;
        thread->mapping_bytes = 0;
    }
    if (call.op != PTRACE_SYSCALL_INFO_SECCOMP)
        return false;
    const uint64_t number = call.seccomp.nr, *arguments = call.seccomp.args;
    watch_system_call(&tracer->stacks, thread, number, arguments);
    if (number == SYS_kill && (int)arguments[0] > 0 && (int)arguments[0] != thread->process &&
        (int)arguments[1]) {
        thread->target = (pid_t)arguments[0];
        thread->target_cpu_seconds = cpu_seconds_of(thread->target);
    }
    if (number == SYS_mmap) {
        thread->mapping_bytes = arguments[1];
        tracer->report->maps_code |= (arguments[2] & PROT_EXEC) && (arguments[3] & MAP_ANONYMOUS);
        thread->is_placing_stack =
            tracer->stack_place && place_if_a_stack(thread->id, arguments, &tracer->stack_place);
    }
    /* A block that may not move can fail to grow with memory to spare. musl probes its stack so. */
    return number == SYS_mmap || (number == SYS_mremap && arguments[3] & MREMAP_MAYMOVE);
}

static bool is_signalling(const struct threads *threads, pid_t process) {
    for (size_t i = 0; i < threads->count; i++)
        if (threads->items[i].process == process && threads->items[i].target)
            return true;
    return false;
}

/* A child that the program ends while it is idle had no work left to overflow on. One that is just
 * finishing would make that a race, so the signal waits for it a little. Returns whether any is
 * still waiting. */
static bool release_signallers(struct threads *threads) {
    bool any_waits = false;
    for (struct thread *each = threads->items; each < threads->items + threads->count; each++) {
        bool is_idle = each->target && process_is_idle(threads, each->target);
        if (each->target && !is_idle && !is_signalling(threads, each->target) &&
            cpu_seconds_of(each->target) - each->target_cpu_seconds < SECONDS_TO_FINISH) {
            any_waits = true;
        } else if (each->target) {
            for (size_t i = 0; i < threads->count; i++)
                threads->items[i].was_dismissed |= is_idle && threads->items[i].id == each->target;
            each->target = 0;
            ptrace(PTRACE_CONT, each->id, NULL, NULL);
        }
    }
    return any_waits;
}

static void note_overflow(struct tracer *tracer, const struct thread *thread) {
    const struct thread *leader = thread;
    for (size_t i = 0; i < tracer->threads.count; i++)
        if (tracer->threads.items[i].id == thread->process)
            leader = &tracer->threads.items[i];
    char path[PATH_MAX] = "";
    if (!leader->is_launched_program &&
        readlink(permanent_text("/proc/%d/exe", (int)thread->id), path, sizeof path - 1) > 0)
        snprintf(tracer->report->process, sizeof tracer->report->process, "%.60s", basename(path));
    tracer->has_overflowed = true;
    if (!tracer->launch->backtrace) {
        decide(tracer, ENDING_OVERFLOWED);
        return;
    }
    unwind(thread->id, thread->origin, !tracer->launch->needs_no_names, tracer->launch->backtrace);
    tracer->watchdog =
        watchdog_start(SECONDS_TO_REPORT, threads_usage(&tracer->threads).cpu_seconds);
    /* Only a JIT's frames are beyond the unwinder. */
    if (!tracer->report->maps_code)
        decide(tracer, ENDING_OVERFLOWED);
}

static void on_signal(struct tracer *tracer, const struct thread *thread, int number) {
    siginfo_t info;
    if (!is_fault_signal(number) || tracer->has_overflowed ||
        ptrace(PTRACE_GETSIGINFO, thread->id, NULL, &info) != 0)
        return;
    tracer->report->handled_a_fault = true; /* unless it now dies of it */
    uintptr_t address = info.si_code == SI_KERNEL ? 0 : (uintptr_t)info.si_addr;
    uintptr_t stack_pointer = stack_pointer_of(thread->id);
    if ((number != SIGSEGV && number != SIGBUS) || info.si_code <= 0 || !stack_pointer ||
        (!address && info.si_code != SI_KERNEL) ||
        !is_stack_overflow(thread->id, address, stack_pointer))
        return;
    note_overflow(tracer, thread);
}

static size_t errors_so_far(struct tracer *tracer) {
    output_read(&tracer->output, STANDARD_ERROR);
    return tracer->output.streams[STANDARD_ERROR].bytes_in_all;
}

static void on_stop(struct tracer *tracer, pid_t id, int status) {
    struct thread *thread = threads_find(&tracer->threads, id);
    if (!thread->has_stopped && thread->id != thread->process) {
        thread->origin = stack_pointer_of(id);
        if (tracer->launch->scans_memory)
            note_thread_start(&tracer->stacks, thread);
    }
    if (!thread->has_stopped)
        thread->errors_at_start = errors_so_far(tracer);
    thread->has_stopped = true;

    int number = WSTOPSIG(status), event = status >> 16, passed_on = 0;
    enum __ptrace_request next = PTRACE_CONT;
    if (event == PTRACE_EVENT_SECCOMP || number == SYSCALL_STOP) {
        next = on_system_call(tracer, thread) ? PTRACE_SYSCALL : PTRACE_CONT;
        if (thread->target)
            return;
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
        if (thread->id == thread->process)
            note_before_discarding(&tracer->stacks, thread, 0, UINTPTR_MAX);
    } else if (event == PTRACE_EVENT_STOP && number == SIGTRAP) {
        look_for_coroutine(&tracer->stacks, thread);
    } else if (event == PTRACE_EVENT_STOP) {
        next = PTRACE_LISTEN; /* stopped by job control, as it would be without a tracer */
    } else if (!event) {
        on_signal(tracer, thread, number);
        passed_on = number;
    }
    if (tracer->stacks.saw_overflow)
        decide(tracer, ENDING_OVERFLOWED);
    if (!tracer->is_decided)
        ptrace(next, id, NULL, (long)passed_on);
}

static void on_end(struct tracer *tracer, pid_t id, int status) {
    struct tracer_report *report = tracer->report;
    struct thread ended = *threads_find(&tracer->threads, id);
    threads_remove(&tracer->threads, id);
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (is_fault_signal(number)) {
        report->signal = number;
        decide(tracer, ENDING_CRASHED);
    } else if (id == tracer->first) {
        tracer->first_has_ended = true;
        report->ending = number ? ENDING_KILLED : ENDING_EXITED;
        report->signal = number;
        report->exit_code = WEXITSTATUS(status);
    } else {
        report->child_was_killed |=
            number && number != SIGPIPE && id == ended.process && !ended.was_dismissed;
        /* Scripts run many commands that fail on purpose, but those say nothing. */
        bool complained =
            !number && WEXITSTATUS(status) && errors_so_far(tracer) > ended.errors_at_start;
        report->child_failed |= complained;
        report->child_was_not_found |= complained && WEXITSTATUS(status) == SHELL_FOUND_NO_COMMAND;
    }
}

static void check_limits(struct tracer *tracer) {
    struct usage usage = threads_usage(&tracer->threads);
    bool is_awake = usage.is_awake || tracer->had_event;
    tracer->had_event = false;
    tracer->idle_periods = is_awake ? 0 : tracer->idle_periods + 1;
    if (usage.resident_bytes > most_resident_bytes(tracer->launch->limits))
        decide(tracer, ENDING_OUT_OF_MEMORY);
    else if (watchdog_expired(&tracer->watchdog, usage.cpu_seconds, usage.is_awake))
        decide(tracer, ENDING_TIMED_OUT);
    else if (tracer->first_has_ended && tracer->idle_periods >= IDLE_PERIODS)
        tracer->is_decided = tracer->report->left_a_process = true;
    else if (!tracer->launch->is_untraced)
        threads_interrupt_running(&tracer->threads);
}

static void follow(struct tracer *tracer, int signals) {
    const struct stream *streams = tracer->output.streams;
    for (int64_t checked_ns = clock_ns(); !tracer->is_decided;) {
        int status;
        pid_t id = waitpid(-1, &status, __WALL | WNOHANG);
        if (id < 0)
            return;
        if (id > 0) {
            tracer->had_event = true;
            (WIFSTOPPED(status) ? on_stop : on_end)(tracer, id, status);
        }
        struct pollfd sources[] = {{streams[STANDARD_OUTPUT].pipe, POLLIN, 0},
                                   {streams[STANDARD_ERROR].pipe, POLLIN, 0},
                                   {signals, POLLIN, 0}};
        bool is_holding = release_signallers(&tracer->threads);
        poll(sources, COUNT_OF(sources), id ? 0 : is_holding ? 1 : WATCHDOG_PERIOD_MS);
        for (enum stream_id stream = 0; stream < STREAMS; stream++)
            if (sources[stream].revents)
                output_read(&tracer->output, stream);
        struct signalfd_siginfo signal;
        if (sources[STREAMS].revents && read(signals, &signal, sizeof signal) > 0 &&
            signal.ssi_signo == SIGTERM)
            decide(tracer, ENDING_CANCELLED);
        if (seconds_since(checked_ns) * 1e3 >= WATCHDOG_PERIOD_MS) {
            check_limits(tracer);
            checked_ns = clock_ns();
        }
    }
}

void run_under_tracer(const struct launch *launch, struct tracer_report *report) {
    *report = (struct tracer_report){.least_room = SIZE_MAX};
    /* So that an orphan is this process's to reap. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    sigaddset(&wanted, SIGTERM);
    int signals = signalfd(-1, &wanted, SFD_CLOEXEC), pipes[STREAMS][2] = {{-1, -1}, {-1, -1}};
    struct tracer tracer = {launch, report, .output = {launch, .printed = &report->printed},
                            .stacks = {launch, .report = report},
                            .watchdog = watchdog_start(launch->limits.seconds, 0)};
    if (signals < 0 || pipe2(pipes[0], O_CLOEXEC) != 0 || pipe2(pipes[1], O_CLOEXEC) != 0)
        snprintf(report->problem, sizeof report->problem, "cannot trace: %s", strerror(errno));
    else
        tracer.first =
            start_program(launch, pipes[STANDARD_OUTPUT][1], pipes[STANDARD_ERROR][1], report);
    for (enum stream_id stream = 0; stream < STREAMS; stream++) {
        close(pipes[stream][1]);
        fcntl(pipes[stream][0], F_SETFL, O_NONBLOCK);
        tracer.output.streams[stream].pipe = pipes[stream][0];
    }
    if (tracer.first) {
        threads_find(&tracer.threads, tracer.first);
        follow(&tracer, signals);
        report->seconds = threads_usage(&tracer.threads).cpu_seconds;
        threads_kill(&tracer.threads);
    }
    output_finish(&tracer.output);
    if (tracer.has_overflowed && report->ending != ENDING_CANCELLED)
        report->ending = ENDING_OVERFLOWED;
    if (*report->problem)
        report->ending = ENDING_TRACER_FAILED;
    free(tracer.stacks.known.items);
    free(tracer.stacks.blocks.items);
    close(signals);
}
