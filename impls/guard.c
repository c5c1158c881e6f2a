#include "guard.h"

#include <stdlib.h>

/* Each thread has its own chain of guards, because longjmp must never go to another thread. */
static _Thread_local struct guard *innermost;

jmp_buf *guard_enter(struct guard *guard) {
    guard->outer = innermost;
    innermost = guard;
    return &guard->handler;
}

void guard_leave(struct guard *guard) {
    innermost = guard->outer;
}

void guard_fail(void) {
    struct guard *guard = innermost;
    if (!guard)
        abort();
    guard_leave(guard);
    longjmp(guard->handler, 1);
}
