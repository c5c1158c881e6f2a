/* Keeps track of all of a program's stacks. It records in the report how deep they have gone, and
 * whether any lacks a guard. A stack shows its peak for as long as its memory lasts, so each is
 * measured before that memory is discarded. Every thread that is passed in must be stopped.
 *
 * "Coroutine" here means any code that runs on another stack than the one its thread started on. */
#ifndef RECBENCH_PROGRAM_TRACER_STACK_WATCH_H
#define RECBENCH_PROGRAM_TRACER_STACK_WATCH_H

#include "program/tracer/launch.h"
#include "program/tracer/memory.h"
#include "program/tracer/threads.h"

/* A stack other than a main one, which the tracer has seen in use. */
struct known_stack {
    pid_t process;
    struct address_range range;
    bool is_coroutine;
};

/* Set `launch` and `report`, and leave the rest as zeros. stack_watch_free frees the lists. */
struct stack_watch {
    const struct launch *launch;
    struct tracer_report *report;
    bool saw_jump_over_guard; /* a stack has overflowed without a fault */
    int coroutine_measurements;
    struct {
        struct known_stack *items;
        size_t count;
    } known;
    /* What each call of mmap returned, oldest first. It is kept only if memory is to be scanned. */
    struct {
        struct address_range *items;
        size_t count;
    } mapped_blocks;
};

void stack_watch_free(struct stack_watch *watch);

/* Whether the thread's stacks are being measured, and only a guard would stop their overflow. */
bool needs_guards(const struct stack_watch *watch, const struct thread *thread);

/* Records the stack of a new thread, so that the scan of memory does not take it for a hidden one.
 * It need not have a guard yet, since some runtimes add that once the thread is running. */
void remember_thread_stack(struct stack_watch *watch, const struct thread *thread);

void remember_mapped_block(struct stack_watch *watch, struct address_range block);

/* Drops the known stacks that overlap memory which the process is giving up. */
void forget_stacks(struct stack_watch *watch, pid_t process, struct address_range range);

/* Notes any code from a JIT compiler that the tracer did not see being mapped. */
void look_for_jit_code(struct stack_watch *watch, const struct thread *thread);

/* Measures the stack that the thread started on. */
void measure_thread_stack(struct stack_watch *watch, const struct thread *thread);

/* Measures the stack that the thread is on at present, if it did not start on that one. */
void look_for_coroutine(struct stack_watch *watch, const struct thread *thread);

/* For a thread that may be about to switch stacks. Checks the stack that it is leaving, and the one
 * that it is entering, which is NO_OWN_STACK if it is not known. */
void note_stack_switch(struct stack_watch *watch, const struct thread *thread,
                       struct own_stack entered);

/* Measures the coroutines' stacks in memory that the thread's process is about to give up. If the
 * launch asks for it, this also scans that memory for stacks that the tracer never saw in use. */
void measure_before_discarding(struct stack_watch *watch, const struct thread *thread,
                               struct address_range range);

#endif
