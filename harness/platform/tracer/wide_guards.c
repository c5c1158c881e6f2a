#include "platform/tracer/wide_guards.h"

#include "platform/arch.h"
#include "platform/tracer/start.h"

#include <sys/mman.h>

enum { GUARD_BYTES = 64 << 20 };

/* glibc and musl map a stack with no access, and then open up all but its guard. Any other such
 * mapping is none the worse for being longer. */
static bool looks_like_a_stack(const uint64_t *arguments) {
    uint64_t address = arguments[0], length = arguments[1];
    int protection = (int)arguments[2], flags = (int)arguments[3];
    return !address && length && length < INT64_MAX && protection == PROT_NONE &&
           (flags & ~MAP_STACK) == (MAP_PRIVATE | MAP_ANONYMOUS);
}

bool widen_if_a_stack(pid_t thread, const uint64_t *arguments) {
    struct user_regs_struct registers;
    if (!looks_like_a_stack(arguments) || !transfer_registers(PTRACE_GETREGSET, thread, &registers))
        return false;
    SYSCALL_SECOND_ARGUMENT(registers) += GUARD_BYTES;
    return transfer_registers(PTRACE_SETREGSET, thread, &registers);
}

void hide_widening(pid_t thread, bool has_failed) {
    struct user_regs_struct registers;
    if (!transfer_registers(PTRACE_GETREGSET, thread, &registers))
        return;
    /* Code may count on a system call to leave its arguments as they were. */
    SYSCALL_SECOND_ARGUMENT(registers) -= GUARD_BYTES;
    if (!has_failed)
        SYSCALL_RESULT(registers) += GUARD_BYTES;
    transfer_registers(PTRACE_SETREGSET, thread, &registers);
}
