#include "program/tracer/own_stacks.h"

#include "base/arch.h"
#include "program/tracer/stacks.h"

#include <linux/sched.h>
#include <signal.h>
#include <sys/syscall.h>

/* makecontext puts this much at most on a new stack. */
enum { FIRST_FRAME_BYTES = 256, DESCRIPTOR_BYTES = 2304 };

static bool read_whole(pid_t thread, uintptr_t address, void *buffer, size_t bytes) {
    return address && read_memory(thread, address, buffer, bytes) == bytes;
}

/* clone is told only where a stack starts. But libc keeps the stack's size in the new thread's
 * descriptor, beside its lower end in glibc and its upper end in musl. */
static struct own_stack stack_in_descriptor(pid_t thread, uintptr_t top, uintptr_t descriptor) {
    uintptr_t words[DESCRIPTOR_BYTES / sizeof(uintptr_t)];
    size_t bytes =
        read_memory(thread, descriptor - DESCRIPTOR_OFFSET(sizeof words), words, sizeof words);
    for (size_t i = 0; i + 1 < bytes / sizeof *words; i++) {
        uintptr_t end = words[i], size = words[i + 1];
        if (size < FIRST_FRAME_BYTES || size > LARGEST_STACK_BYTES || size > end)
            continue;
        if (end - top <= FIRST_FRAME_BYTES)
            return (struct own_stack){end - size, size};
        if (end < top && top <= end + size)
            return (struct own_stack){end, size};
    }
    return (struct own_stack){0};
}

bool starts_unguarded_thread(pid_t thread, uint64_t clone_or_clone3, const uint64_t *arguments) {
    struct clone_args clone = {.flags = arguments[0]};
    if ((clone_or_clone3 == SYS_clone3 &&
         !read_whole(thread, arguments[0], &clone, CLONE_ARGS_SIZE_VER0)) ||
        !(clone.flags & CLONE_THREAD))
        return false;
    struct own_stack stack =
        clone.stack ? (struct own_stack){clone.stack, clone.stack_size}
                    : stack_in_descriptor(thread, arguments[1], arguments[CLONE_TLS_ARGUMENT]);
    return !stack.size || is_cut_from_a_block(thread, stack);
}

struct own_stack stack_in_sigaltstack(pid_t thread, const uint64_t *arguments) {
    stack_t stack;
    return read_whole(thread, arguments[0], &stack, sizeof stack) && !(stack.ss_flags & SS_DISABLE)
               ? (struct own_stack){(uintptr_t)stack.ss_sp, stack.ss_size}
               : (struct own_stack){0};
}

/* The mask that it is given is a field of the context. Any other mask has no such surroundings. */
struct own_stack stack_in_sigprocmask(pid_t thread, const uint64_t *arguments) {
    ucontext_t context;
    size_t bytes = offsetof(ucontext_t, uc_mcontext) + sizeof context.uc_mcontext;
    if ((int)arguments[0] != SIG_SETMASK || !arguments[1] ||
        !read_whole(thread, arguments[1] - offsetof(ucontext_t, uc_sigmask), &context, bytes))
        return (struct own_stack){0};
    struct own_stack stack = {(uintptr_t)context.uc_stack.ss_sp, context.uc_stack.ss_size};
    uintptr_t stack_pointer = STACK_POINTER_IN_CONTEXT(&context);
    bool is_new = stack.size > FIRST_FRAME_BYTES && stack.size < stack.bottom &&
                  stack.bottom + stack.size - stack_pointer <= FIRST_FRAME_BYTES;
    return is_new ? stack : (struct own_stack){0};
}

bool is_cut_from_a_block(pid_t thread, struct own_stack stack) {
    return stack.size && has_memory_below(thread, stack.bottom);
}
