/* The result so far is an argument, so nothing is left to do after the call. The stack is
 * constant where the compiler turns that call into a jump, and linear where it does not. C
 * promises neither. */
#include "impl.h"

static void factorial(mpz_t product, unsigned long n) {
    TRACE_CALL("factorial(%lu, %Zd)", n, product);
    if (n == 0)
        return;
    mpz_mul_ui(product, product, n);
    factorial(product, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 1);
    factorial(result, n);
}

IMPLEMENTATION(.run = run, .summary = "The result so far is an argument; a tail call",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 2);
