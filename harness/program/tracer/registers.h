/* Reads and writes the registers of a thread that is stopped for the tracer. Each function fails if
 * the thread runs a 32-bit program. It also fails, with errno set to ESRCH, if the thread has been
 * killed, which can happen at any moment. */
#ifndef RECBENCH_PROGRAM_TRACER_REGISTERS_H
#define RECBENCH_PROGRAM_TRACER_REGISTERS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>
#include <sys/user.h>

bool get_registers(pid_t thread, struct user_regs_struct *registers);
bool set_registers(pid_t thread, struct user_regs_struct *registers);

/* Returns 0 if it fails. */
uintptr_t stack_pointer_of(pid_t thread);

#endif
