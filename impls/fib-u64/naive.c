/* This follows the mathematical definition. Its two calls make a tree, so the time is
 * exponential and the stack is linear. On machine words an optimiser can unroll much of the
 * tree, so it makes far fewer calls than the source does. */
#include "impl.h"

static uint64_t fib(unsigned long n) {
    TRACE_CALL("fib(%lu)", n);
    uint64_t result = n < 2 ? n : fib(n - 1) + fib(n - 2);
    TRACE_RETURN("%lu", result);
    return result;
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, fib(n));
}

IMPLEMENTATION(.run = run, .summary = "The plain definition: a tree of two calls",
               .algorithm = "two-call tree", .stack = STACK_LINEAR, .exponential = true,
               .try_instead = "accumulator", .order = 1);
