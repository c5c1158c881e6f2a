#include "program/tracer/events.h"

#include "base/memory.h"
#include "program/tracer/executable.h"
#include "program/tracer/faults.h"
#include "program/tracer/memory.h"
#include "program/tracer/registers.h"
#include "program/tracer/stack_placement.h"
#include "program/tracer/stack_start.h"
#include "program/tracer/system_calls.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

enum {
    /* With PTRACE_O_TRACESYSGOOD, this is the signal of a stop at the return from a system call. */
    SYSTEM_CALL_STOP = SIGTRAP | 0x80,
    /* The event of a thread that has stopped only because a signal is about to be delivered. */
    NO_PTRACE_EVENT = 0,
    EXIT_CODE_OF_UNKNOWN_COMMAND = 127,
};

/* ---- exec and fork */

static void fail_run(struct tracer *tracer, const char *problem) {
    report_problem(tracer->report, problem);
    finish_run(tracer, ENDING_TRACER_FAILED);
}

/* Returns why the stacks of a process cannot be measured, or NULL. ESRCH is no such problem. It
 * means that the process has just been killed, which a later event will report. */
static const char *problem_with_measuring(pid_t process, const char *name) {
    errno = 0;
    uintptr_t stack_pointer = stack_pointer_of(process);
    if (!stack_pointer) {
        if (errno == ESRCH)
            return NULL;
        return permanent_text("cannot measure %.300s: it runs a 32-bit program", name);
    }
    char byte;
    if (read_all_memory(process, stack_pointer, &byte, sizeof byte) || errno == ESRCH)
        return NULL;
    return permanent_text("cannot read the stack of %.300s: %s. Allow process_vm_readv, and make "
                          "the program's file readable",
                          name, strerror(errno));
}

static void prepare_main_stack(struct tracer *tracer, pid_t process) {
    const char *problem = problem_with_measuring(process, tracer->launch->command[0]);
    if (problem) {
        fail_run(tracer, problem);
        return;
    }
    if (lower_stack_start(process, tracer->launch->extra_start_bytes))
        return;
    /* Unless the process has been killed, its stack is too small for it even to start. */
    bool is_alive = stack_pointer_of(process) != 0;
    if (is_alive)
        finish_run(tracer, ENDING_OVERFLOWED);
}

/* A thread that calls exec takes over the id of its process, and no event reports that its former
 * id is gone. */
static void forget_former_id(struct threads *threads, pid_t process) {
    unsigned long former_id = (unsigned long)process;
    ptrace(PTRACE_GETEVENTMSG, process, NULL, &former_id);
    if ((pid_t)former_id != process)
        threads_remove(threads, (pid_t)former_id);
}

/* The process has loaded a new program, and has not yet run any of it. */
static void on_exec(struct tracer *tracer, pid_t process) {
    bool measures_stacks = tracer->launch->limits.stack_bytes != 0;
    forget_former_id(&tracer->threads, process);
    forget_stacks(&tracer->stacks, process, ALL_ADDRESSES);
    if (measures_stacks)
        prepare_main_stack(tracer, process);

    struct thread *thread = threads_find_or_add(&tracer->threads, process);
    thread->process = process;
    thread->stack_origin = stack_pointer_of(process);
    thread->signal_stack = NO_OWN_STACK;
    thread->borrows_stack = false;
    thread->checks_own_stacks = note_executable(process, tracer->report);
    executed_files_add(&tracer->report->executed, process);
    thread->is_launched_program = !tracer->has_seen_exec;
    tracer->has_seen_exec = true;

    if (measures_stacks && !tracer->placement_ceiling)
        tracer->placement_ceiling = first_placement_ceiling(thread->stack_origin);
}

/* The child runs the same program as its parent, on a stack at the same address. */
static void on_fork(struct tracer *tracer, pid_t parent_id, bool is_vfork) {
    /* This is a copy, because adding the child may move the list. */
    struct thread parent = *threads_find_or_add(&tracer->threads, parent_id);
    unsigned long message = 0;
    if (ptrace(PTRACE_GETEVENTMSG, parent_id, NULL, &message) != 0)
        return;
    pid_t child_id = (pid_t)message;

    /* The child's own events may have come first. It may have called exec, or even be gone. */
    const struct thread *known = threads_find(&tracer->threads, child_id);
    if (known && known->stack_origin)
        return;
    bool child_is_gone = kill(child_id, 0) != 0;
    if (child_is_gone)
        return;
    /* If the parent has been killed, the message may have been that of its exit, and no id. */
    bool parent_was_killed = stack_pointer_of(parent_id) == 0;
    if (parent_was_killed)
        return;

    struct thread *child = threads_find_or_add(&tracer->threads, child_id);
    child->stack_origin = parent.stack_origin;
    child->checks_own_stacks = parent.checks_own_stacks;
    child->is_launched_program = parent.is_launched_program;
    child->borrows_stack = is_vfork;
}

/* ---- A thread has stopped */

/* It reads the pipe first, so that the count includes what is waiting there. */
static size_t stderr_bytes_so_far(struct tracer *tracer) {
    output_read(&tracer->output, STANDARD_ERROR);
    return tracer->output.streams[STANDARD_ERROR].total_bytes;
}

/* A new thread stops before its first instruction, so its stack pointer shows where its stack
 * starts. A main thread gets that address from on_exec or on_fork instead. */
static void on_first_stop(struct tracer *tracer, struct thread *thread) {
    if (!is_main_thread(thread)) {
        thread->stack_origin = stack_pointer_of(thread->id);
        if (tracer->launch->scans_memory)
            remember_thread_stack(&tracer->stacks, thread);
    }
    thread->stderr_bytes_at_start = stderr_bytes_so_far(tracer);
    thread->has_stopped = true;
}

/* This is the last chance to read the thread's stacks. */
static void on_thread_exiting(struct tracer *tracer, struct thread *thread) {
    thread_update_cpu_seconds(thread);
    measure_thread_stack(&tracer->stacks, thread);
    look_for_coroutine(&tracer->stacks, thread);
    if (is_main_thread(thread))
        measure_before_discarding(&tracer->stacks, thread, ALL_ADDRESSES);
}

/* How a stopped thread is to go on. */
struct resumption {
    bool is_held; /* it stays stopped, until release_held_signals resumes it */
    enum __ptrace_request request;
    int signal; /* to be delivered to it, or 0 */
};

/* Does what this kind of stop calls for. `thread` may point to nothing afterwards, because exec and
 * fork change the list of threads. */
static struct resumption handle_stop(struct tracer *tracer, struct thread *thread, int status) {
    int signal_number = WSTOPSIG(status);
    int event = status >> 16; /* as ptrace(2) says; there is no macro for it */
    struct resumption resumption = {.request = PTRACE_CONT};

    if (event == PTRACE_EVENT_SECCOMP || signal_number == SYSTEM_CALL_STOP) {
        bool needs_result = on_system_call(tracer, thread);
        if (needs_result)
            resumption.request = PTRACE_SYSCALL;
        resumption.is_held = thread->signal_target != 0;
        return resumption;
    }
    switch (event) {
    case PTRACE_EVENT_EXEC:
        on_exec(tracer, thread->id);
        break;
    case PTRACE_EVENT_FORK:
    case PTRACE_EVENT_VFORK:
        on_fork(tracer, thread->id, event == PTRACE_EVENT_VFORK);
        break;
    case PTRACE_EVENT_CLONE:
        tracer->report->has_threads = true;
        break;
    case PTRACE_EVENT_EXIT:
        on_thread_exiting(tracer, thread);
        break;
    case PTRACE_EVENT_STOP:
        /* SIGTRAP means that the thread is new, or that the tracer interrupted it. Any other signal
         * is from job control, and the thread stays stopped, as it would without a tracer. */
        if (signal_number == SIGTRAP)
            look_for_coroutine(&tracer->stacks, thread);
        else
            resumption.request = PTRACE_LISTEN;
        break;
    case NO_PTRACE_EVENT:
        /* Every signal is passed on, because runtimes such as the JVM fault on purpose. */
        on_signal(tracer, thread, signal_number);
        resumption.signal = signal_number;
        break;
    default:
        break;
    }
    return resumption;
}

static void on_stop(struct tracer *tracer, pid_t id, int status) {
    struct thread *thread = threads_find_or_add(&tracer->threads, id);
    if (!thread->has_stopped)
        on_first_stop(tracer, thread);
    struct resumption resumption = handle_stop(tracer, thread, status);
    if (resumption.is_held)
        return;
    if (tracer->stacks.saw_jump_over_guard)
        finish_run(tracer, ENDING_OVERFLOWED);
    if (!tracer->is_finished)
        ptrace(resumption.request, id, NULL, (long)resumption.signal);
}

/* ---- A thread has ended */

/* The run goes on, because other processes may still be working. */
static void on_first_process_ended(struct tracer *tracer, int status) {
    struct tracer_report *report = tracer->report;
    tracer->first_process_has_ended = true;
    if (WIFSIGNALED(status)) {
        report->ending = ENDING_KILLED;
        report->signal = WTERMSIG(status);
    } else {
        report->ending = ENDING_EXITED;
        report->exit_code = WEXITSTATUS(status);
    }
}

/* A child that is killed may have had work left that would have overflowed. SIGPIPE does not count,
 * since it is the usual end of a command in a pipeline. */
static void on_child_killed(struct tracer *tracer, const struct thread *child, int signal_number) {
    if (signal_number != SIGPIPE && is_main_thread(child) && !child->was_signalled_while_idle)
        tracer->report->child_was_killed = true;
}

/* Scripts run many commands that fail on purpose, such as `test`, but those print nothing. So a
 * failure counts only if something was written to stderr while the child ran. */
static void on_child_exited(struct tracer *tracer, const struct thread *child, int exit_code) {
    if (exit_code == 0 || stderr_bytes_so_far(tracer) <= child->stderr_bytes_at_start)
        return;
    tracer->report->child_failed = true;
    if (exit_code == EXIT_CODE_OF_UNKNOWN_COMMAND)
        tracer->report->child_was_not_found = true;
}

static void on_end(struct tracer *tracer, pid_t id, int status) {
    struct thread ended = *threads_find_or_add(&tracer->threads, id);
    threads_remove(&tracer->threads, id);

    if (WIFSIGNALED(status) && is_fault_signal(WTERMSIG(status))) {
        tracer->report->signal = WTERMSIG(status);
        finish_run(tracer, ENDING_CRASHED);
    } else if (id == tracer->first_process) {
        on_first_process_ended(tracer, status);
    } else if (WIFSIGNALED(status)) {
        on_child_killed(tracer, &ended, WTERMSIG(status));
    } else {
        on_child_exited(tracer, &ended, WEXITSTATUS(status));
    }
}

void handle_event(struct tracer *tracer, pid_t id, int status) {
    if (WIFSTOPPED(status))
        on_stop(tracer, id, status);
    else
        on_end(tracer, id, status);
}
