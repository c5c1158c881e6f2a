/* This is `accumulator` with an attribute that makes the compiler either emit a jump or report
 * an error. The stack is constant, even at -O0. It needs clang 13 or gcc 15.
 *
 * The attribute can be put only on a return statement. That is why this function returns the
 * result of its call, although that result is void. ISO C forbids such a return, but the compilers
 * that have the attribute accept it. */
#include "impl.h"

#if __has_attribute(musttail)

static void sum(mpz_t total, unsigned long n) {
    TRACE_CALL("sum(total=%Zd, n=%lu)", total, n);
    if (n == 0)
        return;
    mpz_add_ui(total, total, n);
    __attribute__((musttail)) return sum(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "A tail call that the compiler must honour",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .order = 10);

#else
IMPLEMENTATION(.unavailable = "this compiler lacks the musttail attribute", .order = 10);
#endif
