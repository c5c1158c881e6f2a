/* This is a plain loop, so the stack is constant. The other strategies are timed against it. */
#include "impl.h"

static void fib(mpz_t current, mpz_t next, unsigned long n) {
    for (; n > 0; n--) {
        mpz_add(current, current, next);
        mpz_swap(current, next);
    }
}

static void run(mpz_t result, unsigned long n) {
    mpz_t next;
    mpz_init(next);
    mpz_set_ui(result, 0);
    mpz_set_ui(next, 1);
    fib(result, next, n);
    mpz_clear(next);
}

IMPLEMENTATION(.run = run, .summary = "Plain iteration", .algorithm = "n additions",
               .stack = STACK_CONSTANT, .order = 6);
