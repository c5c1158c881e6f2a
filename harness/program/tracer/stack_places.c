#include "program/tracer/stack_places.h"

#include "base/arch.h"
#include "program/tracer/own_stacks.h"
#include "program/tracer/start.h"

#include <sys/mman.h>

#define EMPTY_BYTES (UINT64_C(64) << 20)

/* On x86-64 this is 1 TiB down: below what the kernel hands out, and within ThreadSanitizer's
 * range. */
uintptr_t first_stack_place(uintptr_t main_stack) {
    return main_stack - main_stack / 128;
}

/* musl does not say MAP_STACK, but maps a stack with no access and then opens it up. Any other such
 * mapping is none the worse for its address. */
static bool looks_like_a_stack(const uint64_t *arguments) {
    uint64_t address = arguments[0], length = arguments[1];
    int protection = (int)arguments[2], flags = (int)arguments[3];
    return !address && length <= LARGEST_STACK_BYTES && !(flags & MAP_FIXED) &&
           (flags & MAP_STACK ||
            (protection == PROT_NONE && flags == (MAP_PRIVATE | MAP_ANONYMOUS)));
}

bool place_if_a_stack(pid_t thread, const uint64_t *arguments, uintptr_t *place) {
    struct user_regs_struct registers;
    if (!looks_like_a_stack(arguments) || !transfer_registers(PTRACE_GETREGSET, thread, &registers))
        return false;
    *place = (*place - arguments[1] - EMPTY_BYTES) / EMPTY_BYTES * EMPTY_BYTES;
    FIRST_ARGUMENT_IN_REGISTERS(registers) = *place;
    return transfer_registers(PTRACE_SETREGSET, thread, &registers);
}

/* Code may count on a system call to leave its arguments as they were. */
void undo_placing(pid_t thread) {
    struct user_regs_struct registers;
    if (RESULT_REPLACES_FIRST_ARGUMENT || !transfer_registers(PTRACE_GETREGSET, thread, &registers))
        return;
    FIRST_ARGUMENT_IN_REGISTERS(registers) = 0;
    transfer_registers(PTRACE_SETREGSET, thread, &registers);
}
