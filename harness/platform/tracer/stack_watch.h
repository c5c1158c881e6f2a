/* Notes in the report how deep a program's stacks have gone, and whether each has a guard. Each
 * function takes a thread that is stopped. */
#ifndef RECBENCH_STACK_WATCH_H
#define RECBENCH_STACK_WATCH_H

#include "platform/tracer/launch.h"
#include "platform/tracer/threads.h"

struct stack_watch {
    struct trace_report *report;
    bool is_on;
    bool saw_overflow; /* frames that stepped over a guard, with no fault */
    int coroutine_looks;
};

/* Of the stack that the thread started on. */
void note_peak(struct stack_watch *watch, const struct thread *thread);

/* Of the stack that the thread is on now, if that is another. */
void look_for_coroutine(struct stack_watch *watch, const struct thread *thread);

/* Returns whether it dealt with the system call, as one that sets up or leaves a stack. */
bool watch_own_stacks(struct stack_watch *watch, struct thread *thread, uint64_t number,
                      const uint64_t *arguments);

#endif
