/* Runs a program under ptrace, with all of its threads and children, and reports what happened.
 *
 * This folder's code runs in a process of its own, which makes one run at a time. That process has
 * one thread, and starts with every signal blocked. It can therefore wait for any child, change its
 * folder and kill all that it has started, without disturbing other runs. It may go on to make
 * thousands of runs, so a run must leave no descriptor open and no state behind.
 *
 * The tracer relies on glibc after `fork`. Its process is forked from recbench, which has several
 * threads, and it never calls exec. POSIX allows such a child only async-signal-safe calls, because
 * a lock that another thread held at the fork is never released. The tracer makes other calls too:
 *
 * - It calls malloc, directly and through asprintf, regcomp, libelf and libdw. It also opens stdio
 *   streams. These are safe because glibc's fork takes the locks of malloc and of the list of
 *   streams beforehand, and resets them in the child, along with the lock of each stream.
 * - libdw may call dlopen. glibc's fork resets the dynamic loader's lock too.
 * - It calls unsetenv and strerror, whose locks fork does not reset. These are safe only as long as
 *   no thread of recbench changes the environment or the locale while runs are being started.
 *
 * Code in this folder must not take a mutex of recbench's own. It should not write to stdout
 * either, whose buffer is a copy of recbench's. */
#ifndef RECBENCH_PROGRAM_TRACER_TRACER_H
#define RECBENCH_PROGRAM_TRACER_TRACER_H

#include "base/text.h"
#include "program/tracer/launch.h"

/* Runs the program, and overwrites the whole report. When this returns, nothing that the program
 * started is left. A SIGTERM ends the run early, with ENDING_CANCELLED. */
void run_under_tracer(const struct launch *launch, struct tracer_report *report);

/* Makes a folder the present one for the programs that follow. NULL leaves it as it is. Returns
 * false, with the report's `problem` set, if it cannot. */
bool enter_folder(const char *folder, struct tracer_report *report);

#endif
