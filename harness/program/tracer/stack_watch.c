#include "program/tracer/stack_watch.h"

#include "base/memory.h"
#include "program/tracer/hidden_stacks.h"
#include "program/tracer/own_stacks.h"
#include "program/tracer/stacks.h"
#include "program/tracer/start.h"

#include <sys/mman.h>
#include <sys/syscall.h>

enum {
    /* Reading a stack is slow, and a program may switch millions of times. After this many looks, a
     * stack that is known is read only before it is discarded. */
    MOST_COROUTINE_LOOKS = 20,
    /* glibc discards an ending thread's stack up to about this far below its first frame. */
    KEPT_STACK_BYTES = 256 * 1024,
    /* The frames above a recursion take no more than this, and nor do those below it. */
    OTHER_FRAMES_BYTES = 16 * 1024,
};

enum stack_role { THREAD_STACK, COROUTINE_STACK, SIGNAL_STACK };

static struct known_stack *known_at(const struct stack_watch *watch, pid_t process,
                                    uintptr_t address) {
    for (struct known_stack *each = watch->known.items;
         each < watch->known.items + watch->known.count; each++)
        if (each->process == process && address >= each->bottom && address < each->top)
            return each;
    return NULL;
}

/* Returns whether the stack has a guard. */
static bool note_stack(struct stack_watch *watch, const struct thread *thread, uintptr_t origin,
                       enum stack_role role) {
    struct tracer_report *report = watch->report;
    struct stack_use use = stack_use_of(thread->id, origin);
    watch->saw_overflow |= use.jumped_guard;
    if (!use.size)
        return use.is_guarded;
    if (use.is_main && use.limit != watch->launch->limits.stack_bytes)
        report->changed_limit = use.limit;
    if (!use.is_main && !known_at(watch, thread->process, origin - 1))
        APPEND(watch->known, (struct known_stack){thread->process, origin - use.size, origin,
                                                  role == COROUTINE_STACK});
    /* A handler's stack has to hold one signal, and is often no larger than that needs. */
    if (role != SIGNAL_STACK && use.headroom < report->least_room)
        report->least_room = use.headroom;
    report->fills_half_a_stack |= use.peak > use.headroom;
    if (use.peak > report->peak_stack) {
        report->own_stack_bytes = use.is_main ? 0 : use.size;
        report->peak_stack = use.peak;
        report->headroom = use.headroom;
        report->reserve = use.size - use.headroom - use.peak;
    }
    return true;
}

static bool is_watched(const struct stack_watch *watch, const struct thread *thread) {
    return thread->origin && watch->launch->limits.stack_bytes;
}

/* A runtime that checks its own stacks needs no guard. */
static bool needs_guards(const struct stack_watch *watch, const struct thread *thread) {
    return is_watched(watch, thread) && !thread->checks_own_stacks;
}

void note_thread_start(struct stack_watch *watch, const struct thread *thread) {
    APPEND(watch->known,
           (struct known_stack){thread->process, start_of_mapping(thread->id, thread->origin - 1),
                                thread->origin, false});
}

void note_peak(struct stack_watch *watch, const struct thread *thread) {
    if (is_watched(watch, thread) && !note_stack(watch, thread, thread->origin, THREAD_STACK))
        watch->report->has_unguarded_thread |= needs_guards(watch, thread);
}

static bool is_on_signal_stack(const struct thread *thread, uintptr_t stack_pointer) {
    return stack_pointer - thread->signal_stack.bottom < thread->signal_stack.size;
}

void look_for_coroutine(struct stack_watch *watch, const struct thread *thread) {
    if (!needs_guards(watch, thread) || thread->borrows_stack ||
        watch->report->has_unguarded_coroutine)
        return;
    uintptr_t stack_pointer = stack_pointer_of(thread->id);
    if (watch->coroutine_looks >= MOST_COROUTINE_LOOKS &&
        known_at(watch, thread->process, stack_pointer))
        return;
    uintptr_t top = other_stack_top(thread->id, thread->origin, stack_pointer);
    if (!top)
        return;
    watch->coroutine_looks++;
    watch->report->has_unguarded_coroutine =
        !note_stack(watch, thread, top,
                    is_on_signal_stack(thread, stack_pointer) ? SIGNAL_STACK : COROUTINE_STACK);
}

/* Where the memory that holds this address ends. Its mapping may have merged with the next. */
static uintptr_t end_of_block(const struct stack_watch *watch, struct recursion_remains found) {
    for (size_t i = watch->blocks.count; i-- > 0;)
        if (found.deepest >= watch->blocks.items[i].start &&
            found.deepest < watch->blocks.items[i].end)
            return watch->blocks.items[i].end;
    return found.mapping.end;
}

/* A recursion that is found counts as guarded only if its block holds that one stack and no more.
 */
static void scan(struct stack_watch *watch, const struct thread *thread, uintptr_t start,
                 uintptr_t end) {
    for (struct recursion_remains found;
         (found = find_recursion(thread->id, start, end)).deepest;) {
        const struct known_stack *known = known_at(watch, thread->process, found.deepest);
        uintptr_t top = start = known ? known->top : end_of_block(watch, found);
        if (known)
            continue;
        struct stack_use use = stack_use_of(thread->id, top);
        watch->report->found_hidden_stack = true;
        if (use.size && reaches_up_to(thread->id, found, top - OTHER_FRAMES_BYTES) &&
            top - use.peak + OTHER_FRAMES_BYTES >= found.deepest)
            note_stack(watch, thread, top, COROUTINE_STACK);
        else
            watch->report->has_unguarded_coroutine = true;
    }
}

static bool overlaps(const struct known_stack *stack, pid_t process, uintptr_t start,
                     uintptr_t end) {
    return stack->process == process && stack->bottom < end && stack->top > start;
}

void note_before_discarding(struct stack_watch *watch, const struct thread *thread, uintptr_t start,
                            uintptr_t end) {
    if (!needs_guards(watch, thread) || thread->borrows_stack)
        return;
    for (size_t i = 0; i < watch->known.count; i++) {
        struct known_stack stack = watch->known.items[i];
        /* One that has lost its guard since is left to the scan. */
        if (stack.is_coroutine && overlaps(&stack, thread->process, start, end) &&
            !note_stack(watch, thread, stack.top, COROUTINE_STACK) &&
            watch->coroutine_looks >= MOST_COROUTINE_LOOKS)
            watch->known.items[i].process = 0;
    }
    if (watch->launch->scans_memory)
        scan(watch, thread, start, end);
}

void forget_stacks(struct stack_watch *watch, pid_t process, uintptr_t start, uintptr_t end) {
    for (size_t i = watch->known.count; i-- > 0;)
        if (overlaps(&watch->known.items[i], process, start, end))
            watch->known.items[i] = watch->known.items[--watch->known.count];
}

static void note_switch(struct stack_watch *watch, const struct thread *thread,
                        struct own_stack entered) {
    struct tracer_report *report = watch->report;
    if (entered.size && !is_cut_from_a_block(thread->id, entered))
        report->has_unguarded_coroutine |=
            !note_stack(watch, thread, entered.bottom + entered.size, COROUTINE_STACK);
    if (thread->signal_stack.size && is_on_signal_stack(thread, stack_pointer_of(thread->id)))
        entered = thread->signal_stack;
    report->has_unguarded_coroutine =
        report->has_unguarded_coroutine || is_cut_from_a_block(thread->id, entered);
    look_for_coroutine(watch, thread);
}

void watch_system_call(struct stack_watch *watch, struct thread *thread, uint64_t number,
                       const uint64_t *arguments) {
    uintptr_t start = arguments[0], end = start + arguments[1];
    if (number == SYS_execve || number == SYS_execveat ||
        (number == SYS_madvise && thread->origin - end < KEPT_STACK_BYTES))
        note_peak(watch, thread);
    if (!needs_guards(watch, thread))
        return;
    switch (number) {
    case SYS_clone:
    case SYS_clone3:
        watch->report->has_unguarded_thread |=
            starts_unguarded_thread(thread->id, number, arguments);
        break;
    case SYS_sigaltstack:
        if (arguments[0])
            thread->signal_stack = stack_in_sigaltstack(thread->id, arguments);
        break;
    case SYS_rt_sigprocmask:
        note_switch(watch, thread, stack_in_sigprocmask(thread->id, arguments));
        break;
    case SYS_rt_sigreturn:
        note_switch(watch, thread, (struct own_stack){0});
        break;
    case SYS_execve:
    case SYS_execveat:
        note_before_discarding(watch, thread, 0, UINTPTR_MAX);
        break;
    case SYS_munmap:
        note_before_discarding(watch, thread, start, end);
        forget_stacks(watch, thread->process, start, end);
        break;
    case SYS_madvise:
        if (arguments[2] == MADV_DONTNEED || arguments[2] == MADV_FREE)
            note_before_discarding(watch, thread, start, end);
        break;
    case SYS_brk:
        /* The new end of the heap may lie in the middle of a stack that has been freed. */
        if (start)
            note_before_discarding(watch, thread, start - KEPT_STACK_BYTES, start + (1UL << 30));
        break;
    default:
        break;
    }
}
