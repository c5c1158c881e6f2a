/* This mends `setjmp-guarded`. The handler covers only the step, so the call is a tail call
 * again. The handler needs a function of its own, because setjmp anywhere in a function keeps
 * all its calls from becoming jumps. */
#include "guard.h"
#include "impl.h"

static void try_step(mpz_t total, unsigned long n) {
    struct guard guard;
    if (setjmp(*guard_enter(&guard)) == 0) {
        mpz_add_ui(total, total, n);
        guard_leave(&guard);
    }
}

static void sum(mpz_t total, unsigned long n) {
    TRACE_CALL("sum(total=%Zd, n=%lu)", total, n);
    if (n == 0)
        return;
    try_step(total, n);
    sum(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "A setjmp handler around the step alone",
               .algorithm = "n additions", .stack = STACK_CONSTANT_IF_OPTIMISED, .range = 1000000,
               .order = 8);
