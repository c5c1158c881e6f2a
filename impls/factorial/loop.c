/* This is a plain loop, so the stack is constant. The other strategies are timed against it. */
#include "impl.h"

static void factorial(mpz_t product, unsigned long i, unsigned long n) {
    for (; i <= n; i++)
        mpz_mul_ui(product, product, i);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 1);
    factorial(result, 1, n);
}

IMPLEMENTATION(.run = run, .summary = "Plain iteration", .algorithm = "n multiplications",
               .stack = STACK_CONSTANT, .order = 6);
