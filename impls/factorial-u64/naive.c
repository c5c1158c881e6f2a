/* This follows the mathematical definition, with a multiplication left after the call. That is
 * no tail call, but the compiler knows that it may reorder products of machine words, and at -O2
 * it invents the accumulator itself. On mpz_t it cannot. */
#include "impl.h"

static uint64_t factorial(unsigned long n) {
    TRACE_CALL("factorial(%lu)", n);
    uint64_t result = n == 0 ? 1 : n * factorial(n - 1);
    TRACE_RETURN("%lu", result);
    return result;
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, factorial(n));
}

IMPLEMENTATION(.run = run, .summary = "The plain definition, with work after the call",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 1);
