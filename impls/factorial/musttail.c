/* `accumulator` with the attribute that makes the compiler emit a jump or refuse to compile:
 * constant stack, even at -O0. It needs clang 13 or gcc 15. */
#include "impl.h"

#if __has_attribute(musttail)

static void factorial(mpz_t product, unsigned long n) {
    TRACE_CALL("factorial(%lu, %Zd)", n, product);
    if (n == 0)
        return;
    mpz_mul_ui(product, product, n);
    __attribute__((musttail)) return factorial(product, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 1);
    factorial(result, n);
}

IMPLEMENTATION(.run = run, .summary = "A tail call that the compiler must honour",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT, .order = 10);

#else
IMPLEMENTATION(.unavailable = "this compiler lacks the musttail attribute", .order = 10);
#endif
