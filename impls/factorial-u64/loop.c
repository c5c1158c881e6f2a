/* This is a plain loop, so the stack is constant. The other strategies are timed against it. */
#include "impl.h"

static uint64_t factorial(uint64_t product, unsigned long n) {
    for (; n > 0; n--)
        product *= n;
    return product;
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, factorial(1, n));
}

IMPLEMENTATION(.run = run, .summary = "Plain iteration", .algorithm = "n multiplications",
               .stack = STACK_CONSTANT, .order = 6);
