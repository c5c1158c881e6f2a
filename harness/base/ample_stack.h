/* A user may start recbench under the small `ulimit -s` that they want to test a program with. That
 * limit is also the size of recbench's own stacks, and the tracer's, which need more. */
#ifndef RECBENCH_BASE_AMPLE_STACK_H
#define RECBENCH_BASE_AMPLE_STACK_H

/* Calls `work`, and waits for it. If the limit is small, the call is made on a thread with a larger
 * stack, and every later thread gets one too. The limit itself is not changed. */
void call_with_ample_stack(void *(*work)(void *context), void *context);

#endif
