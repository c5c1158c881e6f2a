/* Runs a job in a process of its own. The only module that knows of signals, fork and stack
 * switching: launch.c is the harness's side, helper.c and mapped_stack.c the far side.
 *
 * The harness execs a helper, with every symbol bound, and the helper forks once a job. It
 * allocates nothing between jobs, so every child starts from the same heap in any order of jobs.
 * Helper and child die with the harness, however it ends. */
#ifndef RECBENCH_ISOLATE_H
#define RECBENCH_ISOLATE_H

#include "run/job.h"

#include <stdio.h>

/* In the harness. */

struct outcome isolate_run(const struct job *job);

/* What the last job wrote, from its start. The caller closes it. */
FILE *isolate_output(void);

bool isolate_has_valgrind(void);

/* First thing in main. Sets up signals, and does not return if this process is a helper. */
void isolate_start(int argc, char **argv);

/* In the child. */

/* Kills the child, as a timeout, unless it is called again in time. `activity` is empty while a
 * case runs; otherwise it is added to the cause of any failure. */
void child_allow(double seconds, const char *activity);

_Noreturn void child_conclude(enum run_status status, const char *cause);

/* The harness itself has failed to do `what`, and errno says why. */
_Noreturn void child_give_up(const char *what);

FILE *child_output(void);

/* Maps a stack above a guard, in place of any earlier one. A callee gets exactly `bytes`. */
void mapped_stack_create(size_t bytes);
void mapped_stack_paint(size_t bytes);

/* Both call on the mapped stack. Callgrind counts only the second. */
typedef void callee_fn(void *argument, unsigned long n);
void mapped_stack_call(callee_fn *callee, void *argument, unsigned long n);
void mapped_stack_measure(callee_fn *callee, void *argument, unsigned long n);

/* The depth of the deepest word written. If that is past the paint, returns false and gives the
 * depth of the deepest page touched. */
bool mapped_stack_peak(size_t *bytes);

uintptr_t mapped_stack_top(void);

/* Between this module's files. */

#define HELPER_FLAG "--internal-helper"
_Noreturn void helper_serve(int socket, int output);
void child_make_room_for_stack(size_t bytes);
bool mapped_stack_guards(const void *address);

#endif
