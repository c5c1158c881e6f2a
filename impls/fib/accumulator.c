/* The result so far is an argument, so nothing is left to do after the call. The stack is
 * constant if the compiler turns that call into a jump, and linear if it does not. The C
 * standard leaves that choice to the compiler. */
#include "impl.h"

static void fib(mpz_t current, mpz_t next, unsigned long n) {
    TRACE_CALL("fib(current=%Zd, next=%Zd, n=%lu)", current, next, n);
    if (n == 0)
        return;
    mpz_add(current, current, next);
    mpz_swap(current, next);
    fib(current, next, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_t next;
    mpz_init(next);
    mpz_set_ui(result, 0);
    mpz_set_ui(next, 1);
    fib(result, next, n);
    mpz_clear(next);
}

IMPLEMENTATION(.run = run, .summary = "The result so far is an argument; a tail call",
               .algorithm = "n additions", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 2);
