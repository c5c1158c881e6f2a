/* Binary splitting: each level halves its range, so the stack is logarithmic, and both factors of
 * a product are of a size, which is where GMP's fast multiplication pays.
 *
 * The even numbers up to n are twice the numbers up to n / 2. So, factors of two aside,
 *
 *     n! = (n / 2)! * (the odd numbers up to n)
 *
 * and each level passes its product of odd numbers on to the next. One shift restores the twos. */
#include "impl.h"

/* Splitting a shorter range than this would cost more in allocations than it saves. */
enum { SHORT_RANGE = 32 };

/* The product of the odd numbers above `low`, up to `high`. */
static void odd_product(mpz_t result, unsigned long low, unsigned long high) {
    if (high - low <= SHORT_RANGE) {
        mpz_set_ui(result, 1);
        for (unsigned long i = (low + 1) | 1; i <= high; i += 2)
            mpz_mul_ui(result, result, i);
    } else {
        unsigned long middle = low + (high - low) / 2;
        mpz_t upper;
        mpz_init(upper);
        odd_product(result, low, middle);
        odd_product(upper, middle, high);
        mpz_mul(result, result, upper);
        mpz_clear(upper);
    }
}

static void odd_factorial(mpz_t result, mpz_t odds, mpz_t scratch, unsigned long n) {
    TRACE_CALL("odd_factorial(%lu)", n);
    if (n == 0) {
        mpz_set_ui(result, 1);
        mpz_set_ui(odds, 1);
    } else {
        odd_factorial(result, odds, scratch, n / 2);
        odd_product(scratch, n / 2, n);
        mpz_mul(odds, odds, scratch);
        mpz_mul(result, result, odds);
    }
    TRACE_RETURN("%Zd", result);
}

static void run(mpz_t result, unsigned long n) {
    mpz_t odds, scratch;
    mpz_inits(odds, scratch, NULL);
    odd_factorial(result, odds, scratch, n);
    /* Legendre's formula: n! has n factors of two, less one for each 1 bit of n. */
    mpz_mul_2exp(result, result, n - __builtin_popcountl(n));
    mpz_clears(odds, scratch, NULL);
}

IMPLEMENTATION(.run = run, .summary = "Halves the range at every level",
               .algorithm = "binary splitting", .stack = STACK_LOGARITHMIC, .range = 100000,
               .order = 17);
