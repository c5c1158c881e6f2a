/* Getting a program started: under ptrace, within its limits, and with the least stack that a plain
 * run could have. */
#ifndef RECBENCH_PROGRAM_TRACER_START_H
#define RECBENCH_PROGRAM_TRACER_START_H

#include "program/tracer/launch.h"

#include <sys/ptrace.h>
#include <sys/types.h>
#include <sys/user.h>

/* Returns the traced process, or 0 with the report's `problem` set. The process sets that itself if
 * it cannot exec, so the report must be in shared memory. */
pid_t start_program(const struct launch *launch, int output, int errors,
                    struct tracer_report *report);

/* Gets or sets the registers of a stopped thread. Returns false if it is not a 64-bit one. */
bool transfer_registers(enum __ptrace_request way, pid_t thread,
                        struct user_regs_struct *registers);

/* The stack pointer of a stopped thread, or 0 if it is not a 64-bit one. */
uintptr_t stack_pointer_of(pid_t thread);

/* The kernel starts a main stack at a random depth. For a process that has just called exec, this
 * moves the start to the lowest of them, and `extra_bytes` further. Returns false if the stack does
 * not reach that far. */
bool start_stack_at_its_worst(pid_t process, size_t extra_bytes);

#endif
