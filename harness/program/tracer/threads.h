/* The list of all threads in a program's processes, and the time and memory that they use. */
#ifndef RECBENCH_PROGRAM_TRACER_THREADS_H
#define RECBENCH_PROGRAM_TRACER_THREADS_H

#include "program/tracer/denied_writes.h"
#include "program/tracer/own_stacks.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

struct thread {
    pid_t id;
    pid_t process; /* the id of its process, which is also that of the process's main thread */

    bool has_stopped;             /* the tracer has seen it stop at least once */
    size_t stderr_bytes_at_start; /* how much the whole program had written to stderr by then */

    /* The stack pointer that it started with. This is 0 before the program's first exec. */
    uintptr_t stack_origin;
    struct own_stack signal_stack; /* the one that it gave to sigaltstack */
    bool checks_own_stacks; /* its runtime checks them, as Go's does, so they need no guard */
    bool borrows_stack;     /* it comes from vfork or posix_spawn, and uses its parent's memory */

    /* These are kept only for a main thread, and describe its whole process. */
    bool is_launched_program;      /* it has not gone on to run another program */
    bool was_signalled_while_idle; /* by another of the program's processes */
    double cpu_seconds;            /* when that was last read */

    /* These are set only while it is in a call to mmap. */
    size_t mmap_length;
    bool is_placing_stack; /* the tracer has changed the call's address */

    /* Set only while it is in a call that may be denied by the limit on writes. */
    struct write_attempt write_attempt;

    /* These are set only while it is held in a call to kill. */
    pid_t signal_target;
    double target_cpu_seconds; /* the CPU time that the target had used when the call was made */
};

/* Start from {0}. threads_kill_all frees the list. Adding or removing a thread may move the others,
 * so a pointer to one must not be kept across that. */
struct threads {
    struct thread *items;
    size_t count;
    double ended_cpu_seconds; /* of the processes that have been removed */
};

static inline bool is_main_thread(const struct thread *thread) {
    return thread->id == thread->process;
}

/* Returns NULL if the thread is not in the list. */
struct thread *threads_find(const struct threads *threads, pid_t id);
struct thread *threads_find_or_add(struct threads *threads, pid_t id);
void threads_remove(struct threads *threads, pid_t id);

/* Reads the CPU time of a main thread's process. That cannot be done once it has been reaped. */
void thread_update_cpu_seconds(struct thread *thread);

/* What all of the program's processes use between them. */
struct usage {
    double cpu_seconds;
    size_t resident_bytes; /* not counting mapped files, such as the code itself */
    bool is_awake;         /* any thread is running, or waiting for a CPU */
};

struct usage threads_usage(struct threads *threads);

/* Whether every thread of the process is asleep or has ended. One that is stopped for the tracer is
 * not idle. */
bool process_is_idle(const struct threads *threads, pid_t process);

/* Makes each running thread stop for the tracer. A thread that is asleep is left alone, because its
 * system call could fail with EINTR. */
void threads_interrupt_running(const struct threads *threads);

/* Kills every process, with any that they start meanwhile, and waits until none is left. */
void threads_kill_all(struct threads *threads);

#endif
