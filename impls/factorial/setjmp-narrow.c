/* This mends `setjmp-guarded`. The handler covers only the step, so the call is a tail call
 * again. The handler needs a function of its own, because setjmp anywhere in a function keeps
 * all its calls from becoming jumps. */
#include "guard.h"
#include "impl.h"

static void try_step(mpz_t product, unsigned long i) {
    struct guard guard;
    if (setjmp(*guard_enter(&guard)) == 0) {
        mpz_mul_ui(product, product, i);
        guard_leave(&guard);
    }
}

static void factorial(mpz_t product, unsigned long i, unsigned long n) {
    TRACE_CALL("factorial(product=%Zd, i=%lu, n=%lu)", product, i, n);
    if (i > n)
        return;
    try_step(product, i);
    factorial(product, i + 1, n);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 1);
    factorial(result, 1, n);
}

IMPLEMENTATION(.run = run, .summary = "A setjmp handler around the step alone",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 8);
