/* This makes one call, which returns the pair F(n) and F(n + 1), whereas `naive` makes two. Work
 * is still left after the call, so the stack is still linear. But the time is no longer
 * exponential. That gain comes from the algorithm, and needs no tail call. */
#include "impl.h"

static void fib(mpz_t current, mpz_t next, unsigned long n) {
    TRACE_CALL("fib(%lu)", n);
    if (n == 0) {
        mpz_set_ui(current, 0);
        mpz_set_ui(next, 1);
    } else {
        fib(current, next, n - 1);
        mpz_add(current, current, next);
        mpz_swap(current, next);
    }
    TRACE_RETURN("(%Zd, %Zd)", current, next);
}

static void run(mpz_t result, unsigned long n) {
    mpz_t next;
    mpz_init(next);
    fib(result, next, n);
    mpz_clear(next);
}

IMPLEMENTATION(.run = run, .summary = "One call for the pair F(n), F(n + 1), with work after it",
               .algorithm = "n additions", .stack = STACK_LINEAR, .order = 7);
