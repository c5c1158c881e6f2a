#include "platform/tracer/stack_watch.h"

#include "platform/tracer/own_stacks.h"
#include "platform/tracer/stacks.h"
#include "platform/tracer/start.h"

#include <sys/syscall.h>

enum { MOST_COROUTINE_LOOKS = 200 };

/* Returns whether the stack has a guard. */
static bool note_stack(struct stack_watch *watch, pid_t id, uintptr_t origin) {
    struct trace_report *report = watch->report;
    struct stack_use use = stack_use_of(id, origin);
    if (use.jumped_guard)
        watch->saw_overflow = true;
    report->fills_half_a_stack |= use.peak > use.headroom;
    if (use.peak > report->peak_stack) {
        report->own_stack_bytes = use.is_main ? 0 : use.size;
        report->peak_stack = use.peak;
        report->headroom = use.headroom;
        report->reserve = use.size - use.headroom - use.peak;
    }
    return use.is_guarded;
}

void note_peak(struct stack_watch *watch, const struct thread *thread) {
    if (thread->origin && watch->is_on)
        watch->report->has_unguarded_thread |= !note_stack(watch, thread->id, thread->origin);
}

void look_for_coroutine(struct stack_watch *watch, const struct thread *thread) {
    /* Reading a stack is slow, and a program may switch millions of times. */
    if (!thread->origin || thread->borrows_stack || !watch->is_on ||
        watch->report->has_unguarded_coroutine || watch->coroutine_looks >= MOST_COROUTINE_LOOKS)
        return;
    uintptr_t top = other_stack_top(thread->id, thread->origin, stack_pointer_of(thread->id));
    if (top) {
        watch->coroutine_looks++;
        watch->report->has_unguarded_coroutine = !note_stack(watch, thread->id, top);
    }
}

bool watch_own_stacks(struct stack_watch *watch, struct thread *thread, uint64_t number,
                      const uint64_t *arguments) {
    struct trace_report *report = watch->report;
    struct own_stack entered = {0};
    if (!watch->is_on)
        return false;
    switch (number) {
    case SYS_clone3:
        report->has_unguarded_thread |=
            is_cut_from_a_block(thread->id, stack_in_clone3(thread->id, arguments));
        return true;
    case SYS_sigaltstack:
        if (arguments[0])
            thread->signal_stack = stack_in_sigaltstack(thread->id, arguments);
        return true;
    case SYS_rt_sigprocmask:
        entered = stack_in_sigprocmask(thread->id, arguments);
        break;
    case SYS_rt_sigreturn:
        break;
    default:
        return false;
    }
    if (thread->signal_stack.size &&
        stack_pointer_of(thread->id) - thread->signal_stack.bottom < thread->signal_stack.size)
        entered = thread->signal_stack;
    report->has_unguarded_coroutine =
        report->has_unguarded_coroutine || is_cut_from_a_block(thread->id, entered);
    look_for_coroutine(watch, thread);
    return true;
}
