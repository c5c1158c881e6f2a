#include "program/tracer/registers.h"

#include "base/arch.h"

#include <elf.h>
#include <sys/ptrace.h>
#include <sys/uio.h>

static bool transfer_registers(enum __ptrace_request request, pid_t thread,
                               struct user_regs_struct *registers) {
    struct iovec buffer = {.iov_base = registers, .iov_len = sizeof *registers};
    if (ptrace(request, thread, NT_PRSTATUS, &buffer) != 0)
        return false;
    /* The kernel sets the length to what it has copied, which is less for a 32-bit thread. */
    return buffer.iov_len == sizeof *registers;
}

bool get_registers(pid_t thread, struct user_regs_struct *registers) {
    return transfer_registers(PTRACE_GETREGSET, thread, registers);
}

bool set_registers(pid_t thread, struct user_regs_struct *registers) {
    return transfer_registers(PTRACE_SETREGSET, thread, registers);
}

uintptr_t stack_pointer_of(pid_t thread) {
    struct user_regs_struct registers;
    if (!get_registers(thread, &registers))
        return 0;
    return STACK_POINTER_IN_REGISTERS(registers);
}
