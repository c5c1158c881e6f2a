/* Fast doubling: each level halves n, so the stack is logarithmic. With s = (-1)^k,
 *
 *     F(2k - 1) = F(k)^2 + F(k - 1)^2
 *     F(2k + 1) = 4 F(k)^2 - F(k - 1)^2 + 2s = (2 F(k) + F(k - 1)) (2 F(k) - F(k - 1)) + 2s
 *     F(2k)     = F(2k + 1) - F(2k - 1)      = (F(k) + 2 F(k - 1)) F(k)
 *
 * A pair costs two squarings. The last level has the largest numbers, but only one of its pair
 * is wanted, and that costs one product. */
#include "impl.h"

static void add_twice_the_sign(mpz_t value, unsigned long k) {
    if (k % 2 == 0)
        mpz_add_ui(value, value, 2);
    else
        mpz_sub_ui(value, value, 2);
}

static void fib(mpz_t previous, mpz_t current, mpz_t scratch, unsigned long n) {
    TRACE_CALL("fib(%lu)", n);
    if (n == 0) {
        mpz_set_ui(previous, 1);
        mpz_set_ui(current, 0);
    } else {
        fib(previous, current, scratch, n / 2);
        mpz_mul(scratch, current, current);
        mpz_mul(current, previous, previous);
        mpz_add(previous, scratch, current); /* F(2k - 1) */
        mpz_mul_2exp(scratch, scratch, 2);
        mpz_sub(current, scratch, current);
        add_twice_the_sign(current, n / 2); /* F(2k + 1) */
        /* F(2k) replaces whichever of the two is not wanted. */
        mpz_sub(n % 2 == 0 ? current : previous, current, previous);
    }
    TRACE_RETURN("(%Zd, %Zd)", previous, current);
}

static void run(mpz_t result, unsigned long n) {
    mpz_t previous, current, factor;
    mpz_inits(previous, current, factor, NULL);
    fib(previous, current, factor, n / 2);
    if (n % 2 == 0) {
        mpz_mul_2exp(factor, previous, 1);
        mpz_add(factor, factor, current);
        mpz_mul(result, factor, current);
    } else {
        mpz_mul_2exp(current, current, 1);
        mpz_add(factor, current, previous);
        mpz_sub(current, current, previous);
        mpz_mul(result, factor, current);
        add_twice_the_sign(result, n / 2);
    }
    mpz_clears(previous, current, factor, NULL);
}

IMPLEMENTATION(.run = run, .summary = "Halves n at every level", .algorithm = "fast doubling",
               .stack = STACK_LOGARITHMIC, .range = 3000000, .order = 17);
