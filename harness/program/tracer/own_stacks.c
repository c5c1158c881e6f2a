#include "program/tracer/own_stacks.h"

#include "base/arch.h"
#include "program/tracer/memory.h"
#include "program/tracer/stacks.h"

#include <linux/sched.h>
#include <signal.h>
#include <sys/syscall.h>

enum {
    /* libc puts no more than this on a new stack before it switches to it. */
    FIRST_FRAME_BYTES = 256,
    /* How much of libc's descriptor of a thread is searched. glibc's is the largest. */
    DESCRIPTOR_BYTES = 2304,
};

bool is_cut_from_a_block(pid_t thread, struct own_stack stack) {
    return stack.size != 0 && has_memory_below(thread, stack.bottom);
}

/* Whether this could be the first stack pointer of a stack that ends at `top`. */
static bool is_at_top(uintptr_t stack_pointer, uintptr_t top) {
    return stack_pointer <= top && top - stack_pointer <= FIRST_FRAME_BYTES;
}

/* clone is told only the new thread's stack pointer. But libc keeps the stack's bounds in the
 * thread's descriptor, as an address and then a size. That address is the stack's top in musl, and
 * its bottom in glibc. The descriptor's layout is private, so this looks for two neighbouring words
 * that fit the stack pointer. */
static struct own_stack stack_in_descriptor(pid_t thread, uintptr_t stack_pointer,
                                            uintptr_t thread_pointer) {
    uintptr_t words[DESCRIPTOR_BYTES / sizeof(uintptr_t)];
    uintptr_t descriptor = thread_pointer - DESCRIPTOR_OFFSET(sizeof words);
    size_t count = read_memory(thread, descriptor, words, sizeof words) / sizeof *words;
    for (size_t i = 0; i + 1 < count; i++) {
        uintptr_t address = words[i];
        size_t size = words[i + 1];
        bool is_plausible =
            size >= FIRST_FRAME_BYTES && size <= LARGEST_STACK_BYTES && size <= address;
        if (!is_plausible)
            continue;
        if (is_at_top(stack_pointer, address))
            return (struct own_stack){.bottom = address - size, .size = size};
        if (address < stack_pointer && stack_pointer <= address + size)
            return (struct own_stack){.bottom = address, .size = size};
    }
    return NO_OWN_STACK;
}

bool starts_unguarded_thread(pid_t thread, uint64_t call_number, const uint64_t *arguments) {
    /* The first argument of clone is its flags. That of clone3 points to this struct. */
    struct clone_args request = {0};
    if (call_number == SYS_clone)
        request.flags = arguments[0];
    else if (!read_all_memory(thread, arguments[0], &request, CLONE_ARGS_SIZE_VER0))
        return false;
    if (!(request.flags & CLONE_THREAD))
        return false;

    struct own_stack stack = {.bottom = request.stack, .size = request.stack_size};
    if (!request.stack) {
        uintptr_t stack_pointer = arguments[1];
        stack = stack_in_descriptor(thread, stack_pointer, arguments[CLONE_TLS_ARGUMENT]);
    }
    bool has_unknown_bounds = stack.size == 0;
    return has_unknown_bounds || is_cut_from_a_block(thread, stack);
}

static struct own_stack stack_described_by(stack_t description) {
    return (struct own_stack){.bottom = (uintptr_t)description.ss_sp, .size = description.ss_size};
}

struct own_stack stack_in_sigaltstack(pid_t thread, uintptr_t description) {
    stack_t copy;
    if (!read_all_memory(thread, description, &copy, sizeof copy))
        return NO_OWN_STACK;
    if (copy.ss_flags & SS_DISABLE)
        return NO_OWN_STACK;
    return stack_described_by(copy);
}

struct own_stack stack_in_sigprocmask(pid_t thread, const uint64_t *arguments) {
    int how = (int)arguments[0];
    uintptr_t mask = arguments[1];
    if (how != SIG_SETMASK || !mask)
        return NO_OWN_STACK;

    /* In a switch of context, the mask is a field of the ucontext_t. So the memory around the mask
     * is read as one, as far as the end of its registers. */
    ucontext_t context;
    uintptr_t context_address = mask - offsetof(ucontext_t, uc_sigmask);
    size_t needed_bytes = offsetof(ucontext_t, uc_mcontext) + sizeof context.uc_mcontext;
    if (!read_all_memory(thread, context_address, &context, needed_bytes))
        return NO_OWN_STACK;

    /* Around any other mask, it is most unlikely that the words describe a stack, and a stack
     * pointer at the top of it. */
    struct own_stack stack = stack_described_by(context.uc_stack);
    bool is_plausible = stack.size > FIRST_FRAME_BYTES && stack.size < stack.bottom;
    if (!is_plausible || !is_at_top(STACK_POINTER_IN_CONTEXT(&context), stack.bottom + stack.size))
        return NO_OWN_STACK;
    return stack;
}
