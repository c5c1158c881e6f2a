/* `accumulator` with try and catch around every level: a step that fails is skipped. The handler
 * must outlive the call that it covers, so that is no longer a tail call: linear stack in every
 * build, with a jmp_buf in each frame.
 *
 * This step never fails, so it shows the price of the handler alone. In sum-quotients it does
 * fail. */
#include "guard.h"
#include "impl.h"

static void factorial(mpz_t product, unsigned long i, unsigned long n) {
    TRACE_CALL("factorial(%lu..%lu, %Zd)", i, n, product);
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
