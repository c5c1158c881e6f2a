/* Turns a fault, such as SIGSEGV, into the status of the run.
 *
 * A case may install handlers of its own, and must not be able to hide an overflow that way. So
 * this module replaces libc's sigaction, signal, sigaltstack, sigprocmask and pthread_sigmask in
 * the whole process. The worker's handler sees every SIGSEGV first, and passes it on only if it is
 * not an overflow. To the case, signals appear to work as they would in its own program. */
#ifndef RECBENCH_BENCHMARK_WORKER_FAULTS_H
#define RECBENCH_BENCHMARK_WORKER_FAULTS_H

#include <signal.h>

/* The signal that stack_sampler.h uses. It is one that a case is unlikely to want. */
#define SAMPLER_SIGNAL (SIGRTMAX - 7)

/* Installs the worker's handler. The worker calls this once, and its runs inherit the handler. */
void faults_catch(void);

/* Gives the calling thread the worker's signal stack, since a handler cannot run on a stack that is
 * full. Each thread that calls a case needs it, and only one such thread may run at a time. */
void faults_prepare_thread(void);

/* This is glibc's own sigaction, which glibc also exports under a second name. */
int libc_sigaction(int number, const struct sigaction *action,
                   struct sigaction *old) __asm__("__sigaction");

#endif
