/* Gives a program the least main stack that it could get without the tracer.
 *
 * The kernel starts a main stack at a random depth, so an input near the threshold overflows only
 * in some runs. The tracer always starts the stack at the lowest of those depths. An input that
 * fits under the tracer then fits in every ordinary run too. */
#ifndef RECBENCH_PROGRAM_TRACER_STACK_START_H
#define RECBENCH_PROGRAM_TRACER_STACK_START_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* For a process that is stopped just after exec. Moves the start of its stack to the lowest that
 * the kernel could have chosen, and `extra_bytes` further. Returns false if the stack does not
 * reach that far, or if the process has been killed. */
bool lower_stack_start(pid_t process, size_t extra_bytes);

#endif
