#include "program/tracer/system_calls.h"

#include "program/tracer/held_signals.h"
#include "program/tracer/own_stacks.h"
#include "program/tracer/stack_placement.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>

enum {
    /* When a thread ends, glibc discards its stack with madvise, apart from the part at the top.
     * That part is no larger than this. */
    MOST_KEPT_STACK_BYTES = 256 * 1024,
    /* brk is told only the new end of the heap. The memory that it gives up lies above that, and
     * the new end may be in the middle of a stack that has been freed. So both sides are read. */
    BYTES_BELOW_NEW_BREAK = 256 * 1024,
    BYTES_ABOVE_NEW_BREAK = 1024 * 1024 * 1024,
};

/* For a call whose first two arguments are an address and a length. */
static struct address_range range_in(const uint64_t *arguments) {
    return (struct address_range){.start = arguments[0], .end = arguments[0] + arguments[1]};
}

/* ---- Calls that set up a stack, or switch to one */

static void on_clone(struct stack_watch *stacks, const struct thread *thread, uint64_t number,
                     const uint64_t *arguments) {
    if (needs_guards(stacks, thread) && starts_unguarded_thread(thread->id, number, arguments))
        stacks->report->has_unguarded_thread = true;
}

static void on_sigaltstack(struct stack_watch *stacks, struct thread *thread,
                           const uint64_t *arguments) {
    uintptr_t new_stack = arguments[0]; /* 0 if the call only asks for the present one */
    if (needs_guards(stacks, thread) && new_stack)
        thread->signal_stack = stack_in_sigaltstack(thread->id, new_stack);
}

/* swapcontext and setcontext make this call just before they switch stacks. */
static void on_sigprocmask(struct stack_watch *stacks, const struct thread *thread,
                           const uint64_t *arguments) {
    if (needs_guards(stacks, thread))
        note_stack_switch(stacks, thread, stack_in_sigprocmask(thread->id, arguments));
}

/* A signal handler is returning, so the thread may be about to leave its signal stack. */
static void on_sigreturn(struct stack_watch *stacks, const struct thread *thread) {
    if (needs_guards(stacks, thread))
        note_stack_switch(stacks, thread, NO_OWN_STACK);
}

/* ---- Calls that discard memory, and with it the evidence of how deep a stack went */

static void on_execve(struct stack_watch *stacks, const struct thread *thread) {
    measure_thread_stack(stacks, thread);
    measure_before_discarding(stacks, thread, ALL_ADDRESSES);
}

static void on_munmap(struct stack_watch *stacks, const struct thread *thread,
                      const uint64_t *arguments) {
    if (!needs_guards(stacks, thread))
        return;
    measure_before_discarding(stacks, thread, range_in(arguments));
    forget_stacks(stacks, thread->process, range_in(arguments));
}

static void on_madvise(struct stack_watch *stacks, const struct thread *thread,
                       const uint64_t *arguments) {
    struct address_range range = range_in(arguments);
    uint64_t advice = arguments[2];
    bool is_on_own_stack = range.end <= thread->stack_origin &&
                           thread->stack_origin - range.end < MOST_KEPT_STACK_BYTES;
    if (is_on_own_stack)
        measure_thread_stack(stacks, thread);
    if (advice == MADV_DONTNEED || advice == MADV_FREE)
        measure_before_discarding(stacks, thread, range);
}

static void on_brk(struct stack_watch *stacks, const struct thread *thread,
                   const uint64_t *arguments) {
    uintptr_t new_break = arguments[0]; /* 0 if the call only asks for the present one */
    if (!new_break)
        return;
    struct address_range range = {.start = new_break - BYTES_BELOW_NEW_BREAK,
                                  .end = new_break + BYTES_ABOVE_NEW_BREAK};
    measure_before_discarding(stacks, thread, range);
}

/* ---- Calls that ask for memory */

static void on_mmap(struct tracer *tracer, struct thread *thread, const uint64_t *arguments) {
    struct mmap_request request = {.address = arguments[0],
                                   .length = arguments[1],
                                   .protection = (int)arguments[2],
                                   .flags = (int)arguments[3]};
    thread->mmap_length = request.length;
    if ((request.protection & PROT_EXEC) && (request.flags & MAP_ANONYMOUS))
        tracer->report->maps_code = true;
    thread->is_placing_stack = false;
    if (tracer->placement_ceiling && looks_like_a_stack(request))
        thread->is_placing_stack =
            place_stack(thread->id, request.length, &tracer->placement_ceiling);
}

/* A block that may not move can fail to grow although there is memory to spare, so that failure is
 * no denial of memory. musl causes it on purpose, to find the size of the main stack. */
static bool mremap_may_move(const uint64_t *arguments) {
    uint64_t flags = arguments[3];
    return (flags & MREMAP_MAYMOVE) != 0;
}

static void on_memory_result(struct tracer *tracer, struct thread *thread, int64_t result,
                             bool is_error) {
    if (result == -ENOMEM)
        tracer->report->memory_denials++;
    if (thread->is_placing_stack)
        restore_mmap_argument(thread->id);
    if (tracer->launch->scans_memory && thread->mmap_length && !is_error) {
        struct address_range block = {.start = (uintptr_t)result,
                                      .end = (uintptr_t)result + thread->mmap_length};
        remember_mapped_block(&tracer->stacks, block);
    }
    thread->is_placing_stack = false;
    thread->mmap_length = 0;
}

/* ---- Every call that stops */

/* Only the calls that ask for memory or change files are followed to their return. */
static void on_return(struct tracer *tracer, struct thread *thread, int64_t result, bool is_error) {
    if (thread->write_attempt.call)
        note_result_of_write(tracer->launch, thread->id, &thread->write_attempt, result,
                             &tracer->report->denied);
    else
        on_memory_result(tracer, thread, result, is_error);
    thread->write_attempt.call = NULL;
}

/* Returns whether the tracer needs the call's result. */
static bool on_entry(struct tracer *tracer, struct thread *thread, uint64_t number,
                     const uint64_t *arguments) {
    struct stack_watch *stacks = &tracer->stacks;
    switch (number) {
    case SYS_clone:
    case SYS_clone3:
        on_clone(stacks, thread, number, arguments);
        return false;
    case SYS_sigaltstack:
        on_sigaltstack(stacks, thread, arguments);
        return false;
    case SYS_rt_sigprocmask:
        on_sigprocmask(stacks, thread, arguments);
        return false;
    case SYS_rt_sigreturn:
        on_sigreturn(stacks, thread);
        return false;
    case SYS_execve:
    case SYS_execveat:
        on_execve(stacks, thread);
        return false;
    case SYS_munmap:
        on_munmap(stacks, thread, arguments);
        return false;
    case SYS_madvise:
        on_madvise(stacks, thread, arguments);
        return false;
    case SYS_brk:
        on_brk(stacks, thread, arguments);
        return false;
    case SYS_kill:
        hold_signal(thread, (pid_t)arguments[0], (int)arguments[1]);
        return false;
    case SYS_mmap:
        on_mmap(tracer, thread, arguments);
        return true;
    case SYS_mremap:
        return mremap_may_move(arguments);
    case SYS_flock:
    case SYS_fcntl:
        /* The filter stops only the calls that try a lock without waiting. */
        tracer->report->tried_a_lock = true;
        return false;
    default:
        thread->write_attempt = write_attempt_of(number, arguments);
        return thread->write_attempt.call != NULL;
    }
}

bool on_system_call(struct tracer *tracer, struct thread *thread) {
    struct __ptrace_syscall_info call = {0};
    ptrace(PTRACE_GET_SYSCALL_INFO, thread->id, sizeof call, &call);
    if (call.op == PTRACE_SYSCALL_INFO_SECCOMP)
        return on_entry(tracer, thread, call.seccomp.nr, call.seccomp.args);
    if (call.op == PTRACE_SYSCALL_INFO_EXIT)
        on_return(tracer, thread, call.exit.rval, call.exit.is_error);
    return false;
}
