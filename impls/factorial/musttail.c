/* This is `accumulator` with an attribute that makes the compiler either emit a jump or report
 * an error. The stack is constant, even at -O0. It needs clang 13 or gcc 15.
 *
 * The attribute can be put only on a return statement. That is why this function returns the
 * result of its call, although that result is void. ISO C forbids such a return, but the compilers
 * that have the attribute accept it. */
#include "impl.h"

#if __has_attribute(musttail)

static void factorial(mpz_t product, unsigned long i, unsigned long n) {
    TRACE_CALL("factorial(product=%Zd, i=%lu, n=%lu)", product, i, n);
    if (i > n)
        return;
    mpz_mul_ui(product, product, i);
    __attribute__((musttail)) return factorial(product, i + 1, n);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 1);
    factorial(result, 1, n);
}

IMPLEMENTATION(.run = run, .summary = "A tail call that the compiler must honour",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT, .order = 10);

#else
IMPLEMENTATION(.unavailable = "this compiler lacks the musttail attribute", .order = 10);
#endif
