/* The result so far is an argument, so nothing is left to do after the call. The stack is
 * constant if the compiler turns that call into a jump, and linear if it does not. The C
 * standard leaves that choice to the compiler. */
#include "impl.h"

static uint64_t factorial(uint64_t product, unsigned long n) {
    TRACE_CALL("factorial(product=%lu, n=%lu)", product, n);
    if (n == 0)
        return product;
    return factorial(product * n, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, factorial(1, n));
}

IMPLEMENTATION(.run = run, .summary = "The result so far is an argument; a tail call",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 2);
