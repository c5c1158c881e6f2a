/* `accumulator` with the attribute that makes the compiler emit a jump or refuse to compile:
 * constant stack, even at -O0. It needs clang 13 or gcc 15. */
#include "impl.h"

#if __has_attribute(musttail)

static void factorial(mpz_t product, unsigned long i, unsigned long n) {
    TRACE_CALL("factorial(%lu..%lu, %Zd)", i, n, product);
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
