/* This is `naive`, but each level checks how much stack is left, and leaves by longjmp if that
 * is too little. The stack is still linear, but it never overflows. The jump skips the levels in
 * between and runs no clean-up, so only `run` may own memory. */
#include "guard.h"
#include "impl.h"

static void sum(mpz_t result, unsigned long n) {
    TRACE_CALL("sum(%lu)", n);
    if (!stack_has_room(GMP_RESERVE))
        guard_fail();
    if (n == 0) {
        mpz_set_ui(result, 0);
        TRACE_RETURN("%Zd", result);
    } else {
        sum(result, n - 1);
        mpz_add_ui(result, result, n);
        TRACE_RETURN("%Zd", result);
    }
}

static void run(mpz_t result, unsigned long n) {
    struct guard guard;
    if (setjmp(*guard_enter(&guard)) == 0) {
        sum(result, n);
        guard_leave(&guard);
    } else {
        turned_back();
    }
}

IMPLEMENTATION(.run = run, .summary = "Stops before the stack runs out", .algorithm = "n additions",
               .stack = STACK_LINEAR, .order = 9);
