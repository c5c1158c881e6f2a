/* The result so far is an argument, so nothing is left to do after the call. The stack is
 * constant if the compiler turns that call into a jump, and linear if it does not. The C
 * standard leaves that choice to the compiler. */
#include "impl.h"

static uint64_t fib(uint64_t current, uint64_t next, unsigned long n) {
    TRACE_CALL("fib(current=%lu, next=%lu, n=%lu)", current, next, n);
    if (n == 0)
        return current;
    return fib(next, current + next, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, fib(0, 1, n));
}

IMPLEMENTATION(.run = run, .summary = "The result so far is an argument; a tail call",
               .algorithm = "n additions", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 2);
