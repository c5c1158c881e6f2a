/* A guard is an error handler. It is the nearest that C has to try and catch:
 *
 *     struct guard guard;
 *     if (setjmp(*guard_enter(&guard)) == 0) {
 *         ...                   anything called from here may guard_fail()
 *         guard_leave(&guard);
 *     } else {
 *         ...                   the handler; the guard has already been left
 *     }
 *
 * Unlike an exception, the jump runs no clean-up. Memory, locks and files that the calls in between
 * had taken are not released.
 *
 * setjmp cannot be wrapped in a function, since the frame that calls it must outlive the jump. If a
 * local changes between setjmp and the jump, the handler may read it only if it is volatile.
 *
 * Each thread has its own guards. */
#ifndef RECBENCH_GUARD_H
#define RECBENCH_GUARD_H

#include <setjmp.h>

struct guard {
    jmp_buf handler;
    struct guard *outer;
};

jmp_buf *guard_enter(struct guard *guard);
void guard_leave(struct guard *guard);

/* Jumps to this thread's innermost handler, or aborts if it has none. Never call it from inside GMP
 * or malloc, which would be left halfway through their work. */
_Noreturn void guard_fail(void);

/* `stack-checked` stops when fewer bytes of stack than this are left. Its calls to GMP and realloc
 * need under 1 KiB. The rest is for the dynamic linker and for a signal handler. */
enum { GMP_RESERVE = 16 * 1024 };

#endif
