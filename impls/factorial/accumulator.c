/* The result so far is an argument, so nothing is left to do after the call. The stack is
 * constant if the compiler turns that call into a jump, and linear if it does not. The C
 * standard leaves that choice to the compiler. */
#include "impl.h"

static void factorial(mpz_t product, unsigned long i, unsigned long n) {
    TRACE_CALL("factorial(product=%Zd, i=%lu, n=%lu)", product, i, n);
    if (i > n)
        return;
    mpz_mul_ui(product, product, i);
    factorial(product, i + 1, n);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 1);
    factorial(result, 1, n);
}

IMPLEMENTATION(.run = run, .summary = "The result so far is an argument; a tail call",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 2);
