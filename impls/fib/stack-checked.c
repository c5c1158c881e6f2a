/* This is `naive-linear`, but each level checks how much stack is left, and leaves by longjmp if
 * that is too little. The stack is still linear, but it never overflows. The jump skips the
 * levels in between and runs no clean-up, so only `run` may own memory. */
#include "guard.h"
#include "impl.h"

static void fib(mpz_t current, mpz_t next, unsigned long n) {
    TRACE_CALL("fib(%lu)", n);
    if (!stack_has_room(GMP_RESERVE))
        guard_fail();
    if (n == 0) {
        mpz_set_ui(current, 0);
        mpz_set_ui(next, 1);
    } else {
        fib(current, next, n - 1);
        mpz_add(current, current, next);
        mpz_swap(current, next);
    }
    TRACE_RETURN("(%Zd, %Zd)", current, next);
}

static void run(mpz_t result, unsigned long n) {
    mpz_t next;
    mpz_init(next);
    struct guard guard;
    if (setjmp(*guard_enter(&guard)) == 0) {
        fib(result, next, n);
        guard_leave(&guard);
    } else {
        turned_back();
    }
    mpz_clear(next);
}

IMPLEMENTATION(.run = run, .summary = "Stops before the stack runs out", .algorithm = "n additions",
               .stack = STACK_LINEAR, .order = 9);
