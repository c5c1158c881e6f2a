#include "platform/tracer/own_stacks.h"

#include "platform/arch.h"
#include "platform/tracer/stacks.h"

#include <linux/sched.h>
#include <signal.h>

/* makecontext puts this much at most on a new stack. */
enum { FIRST_FRAME_BYTES = 256 };

static bool read_whole(pid_t thread, uintptr_t address, void *buffer, size_t bytes) {
    return address && read_memory(thread, address, buffer, bytes) == bytes;
}

struct own_stack stack_in_clone3(pid_t thread, const uint64_t *arguments) {
    struct clone_args clone;
    return read_whole(thread, arguments[0], &clone, CLONE_ARGS_SIZE_VER0) &&
                   clone.flags & CLONE_THREAD
               ? (struct own_stack){clone.stack, clone.stack_size}
               : (struct own_stack){0};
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
