/* This is `accumulator` with an error handler around every level, so that a step that fails is
 * skipped. The handler must last until the call inside it returns, so that call is no longer a
 * tail call. The stack is linear in every build, with a jmp_buf in each frame.
 *
 * Here no step ever fails, so this shows the cost of setting up the handlers. In sum-quotients
 * some steps do fail. */
#include "guard.h"
#include "impl.h"

static void factorial(mpz_t product, unsigned long i, unsigned long n) {
    TRACE_CALL("factorial(product=%Zd, i=%lu, n=%lu)", product, i, n);
    if (i > n)
        return;
    struct guard guard;
    if (setjmp(*guard_enter(&guard)) == 0) {
        mpz_mul_ui(product, product, i);
        factorial(product, i + 1, n);
        guard_leave(&guard);
    } else {
        factorial(product, i + 1, n);
    }
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 1);
    factorial(result, 1, n);
}

IMPLEMENTATION(.run = run, .summary = "A setjmp handler around the tail call",
               .algorithm = "n multiplications", .stack = STACK_LINEAR, .order = 5);
