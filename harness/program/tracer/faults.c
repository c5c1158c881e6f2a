#include "program/tracer/faults.h"

#include "program/tracer/proc_files.h"
#include "program/tracer/registers.h"
#include "program/tracer/stacks.h"
#include "program/tracer/unwind.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ptrace.h>
#include <unistd.h>

/* After an overflow, a runtime gets this much CPU time to print its own backtrace. */
enum { SECONDS_TO_PRINT_BACKTRACE = 2 };

bool is_fault_signal(int signal_number) {
    switch (signal_number) {
    case SIGSEGV:
    case SIGBUS:
    case SIGILL:
    case SIGFPE:
    case SIGABRT:
    case SIGTRAP:
    case SIGSYS:
        return true;
    default:
        return false;
    }
}

static bool signal_shows_overflow(pid_t thread, int signal_number, const siginfo_t *info) {
    if (signal_number != SIGSEGV && signal_number != SIGBUS)
        return false;
    bool was_sent_by_a_process = info->si_code <= 0;
    if (was_sent_by_a_process)
        return false;
    uintptr_t stack_pointer = stack_pointer_of(thread);
    if (!stack_pointer)
        return false;

    /* When the kernel finds no room for a signal's frame, it raises a fault with no address. */
    if (info->si_code == SI_KERNEL)
        return lacks_room_for_signal_frame(thread, stack_pointer);
    uintptr_t address = (uintptr_t)info->si_addr;
    return address != 0 && is_fault_past_stack_end(thread, address, stack_pointer);
}

/* Puts the name of the thread's program in the report, unless it is the one that was launched. */
static void note_program_name(struct tracer *tracer, const struct thread *thread) {
    const struct thread *main_thread = threads_find(&tracer->threads, thread->process);
    if (!main_thread)
        main_thread = thread;
    if (main_thread->is_launched_program)
        return;
    char path[PATH_MAX] = "";
    if (readlink(proc_path(thread->id, "exe").text, path, sizeof path - 1) > 0)
        snprintf(tracer->report->process, sizeof tracer->report->process, "%.60s", basename(path));
}

static void on_overflow(struct tracer *tracer, const struct thread *thread) {
    const struct launch *launch = tracer->launch;
    tracer->has_overflowed = true;
    note_program_name(tracer, thread);
    look_for_jit_code(&tracer->stacks, thread);
    if (launch->backtrace)
        unwind(thread->id, thread->stack_origin, !launch->needs_no_names, launch->backtrace);

    /* libdw cannot unwind code that a JIT compiler made. Such a program is left to run a little
     * longer, since its runtime may print the frames itself. */
    bool awaits_printed_backtrace = launch->backtrace && tracer->report->maps_code;
    if (awaits_printed_backtrace) {
        double cpu_seconds = threads_usage(&tracer->threads).cpu_seconds;
        tracer->watchdog = watchdog_start(SECONDS_TO_PRINT_BACKTRACE, cpu_seconds);
    } else {
        finish_run(tracer, ENDING_OVERFLOWED);
    }
}

void on_signal(struct tracer *tracer, const struct thread *thread, int signal_number) {
    if (!is_fault_signal(signal_number) || tracer->has_overflowed)
        return;
    siginfo_t info;
    if (ptrace(PTRACE_GETSIGINFO, thread->id, NULL, &info) != 0)
        return;
    /* This assumes that the program survives the signal. If not, the run ends as a crash. */
    tracer->report->handled_a_fault = true;
    if (signal_shows_overflow(thread->id, signal_number, &info))
        on_overflow(tracer, thread);
}
