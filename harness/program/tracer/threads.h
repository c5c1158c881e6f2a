/* The threads of a traced program and of its children, and what they use between them. */
#ifndef RECBENCH_PROGRAM_TRACER_THREADS_H
#define RECBENCH_PROGRAM_TRACER_THREADS_H

#include "program/tracer/own_stacks.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

struct thread {
    pid_t id, process;
    bool checks_own_stacks;   /* its runtime does, so they need no guard */
    bool is_launched_program; /* its process has not gone on to run another */
    bool was_dismissed;       /* the program signalled it while it was idle */
    bool has_stopped;         /* at least once, so that its first stack pointer is known */
    bool borrows_stack;       /* it is on its way to exec, from vfork or posix_spawn */
    bool is_placing_stack;    /* it is in an mmap whose address the tracer chose */
    size_t mapping_bytes;     /* what it is asking mmap for, or 0 */
    uintptr_t origin;         /* where its stack starts, or 0 before the program's first exec */
    struct own_stack signal_stack;
    size_t errors_at_start; /* how much the program had written to stderr by then */
    double cpu_seconds;
    /* While it is held in a call to kill: the process that it is about to signal, and the CPU time
     * that that process had by then. */
    pid_t target;
    double target_cpu_seconds;
};

struct threads {
    struct thread *items;
    size_t count;
    double finished_cpu_seconds;
};

/* Adds it if it is new. The pointer holds until the next call. */
struct thread *threads_find(struct threads *threads, pid_t id);
void threads_remove(struct threads *threads, pid_t id);

struct usage {
    double cpu_seconds;
    size_t resident_bytes; /* not counting files, such as the code itself */
    bool is_awake;
};

/* Notes the CPU time of a thread's process, which is gone once that has been reaped. */
void thread_note_cpu(struct thread *thread);
struct usage threads_usage(struct threads *threads);

/* Whether every thread of the process sleeps, rather than runs or waits for the tracer. */
bool process_is_idle(const struct threads *threads, pid_t process);

/* Makes those that are running stop for a moment. One that sleeps would see its call fail. */
void threads_interrupt_running(const struct threads *threads);

/* Kills them all, with any that they start meanwhile, and waits until none is left. */
void threads_kill(struct threads *threads);

#endif
