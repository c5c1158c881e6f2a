/* This is a plain loop, so the stack is constant. The other strategies are timed against it. */
#include "impl.h"

static void sum(mpz_t total, unsigned long n) {
    for (; n > 0; n--)
        mpz_add_ui(total, total, n);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "Plain iteration", .algorithm = "n additions",
               .stack = STACK_CONSTANT, .order = 6);
