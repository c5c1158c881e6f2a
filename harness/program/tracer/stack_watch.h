/* Notes in the report how deep a program's stacks have gone, and whether each has a guard. Each
 * function takes a thread that is stopped. */
#ifndef RECBENCH_PROGRAM_TRACER_STACK_WATCH_H
#define RECBENCH_PROGRAM_TRACER_STACK_WATCH_H

#include "program/tracer/launch.h"
#include "program/tracer/memory.h"
#include "program/tracer/threads.h"

struct stack_watch {
    const struct launch *launch;
    struct tracer_report *report;
    bool saw_overflow; /* frames that stepped over a guard, with no fault */
    int coroutine_looks;
    /* The guarded stacks that have been seen, other than main ones. */
    struct {
        struct known_stack {
            pid_t process;
            uintptr_t bottom, top;
            bool is_coroutine;
        } * items;
        size_t count;
    } known;
    struct mappings blocks; /* what it has mapped, if its memory is to be scanned */
};

/* So that a scan passes over its stack, even if a runtime makes the guard only later. */
void note_thread_start(struct stack_watch *watch, const struct thread *thread);

/* Of the stack that the thread started on. */
void note_peak(struct stack_watch *watch, const struct thread *thread);

/* Of the stack that the thread is on now, if that is another. */
void look_for_coroutine(struct stack_watch *watch, const struct thread *thread);

/* Takes a last look at memory that the thread's process is about to give up. */
void note_before_discarding(struct stack_watch *watch, const struct thread *thread, uintptr_t start,
                            uintptr_t end);

/* Once that memory is gone. */
void forget_stacks(struct stack_watch *watch, pid_t process, uintptr_t start, uintptr_t end);

/* For a thread on its way into a system call that may set up, leave or discard a stack. */
void watch_system_call(struct stack_watch *watch, struct thread *thread, uint64_t number,
                       const uint64_t *arguments);

#endif
