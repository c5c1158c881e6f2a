/* This follows the mathematical definition. Its two calls make a tree that solves the same small
 * problems over and over, so the time is exponential. Only one path through the tree is open at
 * a time, so the stack is linear. */
#include "impl.h"

static void fib(mpz_t result, unsigned long n) {
    TRACE_CALL("fib(%lu)", n);
    if (n < 2) {
        mpz_set_ui(result, n);
    } else {
        mpz_t other;
        mpz_init(other);
        fib(result, n - 1);
        fib(other, n - 2);
        mpz_add(result, result, other);
        mpz_clear(other);
    }
    TRACE_RETURN("%Zd", result);
}

static void run(mpz_t result, unsigned long n) {
    fib(result, n);
}

IMPLEMENTATION(.run = run, .summary = "The plain definition: a tree of two calls",
               .algorithm = "two-call tree", .stack = STACK_LINEAR, .exponential = true,
               .try_instead = "naive-linear", .order = 1);
