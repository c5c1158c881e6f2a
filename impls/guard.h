/* C's try and catch:
 *
 *     struct guard guard;
 *     if (setjmp(*guard_enter(&guard)) == 0) {
 *         ...                   anything called from here may guard_fail()
 *         guard_leave(&guard);
 *     } else {
 *         ...                   the handler; the guard has already been left
 *     }
 *
 * setjmp cannot be wrapped in a function, since the frame that calls it must outlive the jump.
 * A local changed between setjmp and the jump is indeterminate in the handler. */
#ifndef RECBENCH_GUARD_H
#define RECBENCH_GUARD_H

#include <setjmp.h>

struct guard {
    jmp_buf handler;
    struct guard *outer;
};

jmp_buf *guard_enter(struct guard *guard);
void guard_leave(struct guard *guard);

/* Jumps to the innermost handler. Never call it from inside GMP or malloc. */
_Noreturn void guard_fail(void);

/* Stack that `stack-checked` keeps back. Its GMP calls take no scratch, and with realloc they go
 * under 1 KiB deep; the rest allows for the dynamic linker and a signal frame. */
enum { GMP_RESERVE = 16 * 1024 };

#endif
