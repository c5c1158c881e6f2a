/* This mends `setjmp-guarded`. The handler covers only the step, so the call is a tail call
 * again. The handler needs a function of its own, because setjmp anywhere in a function keeps
 * all its calls from becoming jumps. */
#include "guard.h"
#include "impl.h"

static void try_step(mpz_t current, mpz_t next) {
    struct guard guard;
    if (setjmp(*guard_enter(&guard)) == 0) {
        mpz_add(current, current, next);
        mpz_swap(current, next);
        guard_leave(&guard);
    }
}

static void fib(mpz_t current, mpz_t next, unsigned long n) {
    TRACE_CALL("fib(current=%Zd, next=%Zd, n=%lu)", current, next, n);
    if (n == 0)
        return;
    try_step(current, next);
    fib(current, next, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_t next;
    mpz_init(next);
    mpz_set_ui(result, 0);
    mpz_set_ui(next, 1);
    fib(result, next, n);
    mpz_clear(next);
}

IMPLEMENTATION(.run = run, .summary = "A setjmp handler around the step alone",
               .algorithm = "n additions", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 8);
