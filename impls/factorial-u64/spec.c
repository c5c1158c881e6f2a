#include "impl.h"

/* 66! has 64 factors of two, so it and every later factorial reduce to 0. A wrong product would
 * too, so only the sizes below that check the arithmetic. The others are there for depth and time.
 */
enum { FIRST_ZERO = 66 };

static void reference(mpz_t result, unsigned long n) {
    mpz_fac_ui(result, n < FIRST_ZERO ? n : FIRST_ZERO);
    mpz_tdiv_r_2exp(result, result, 64);
}

FUNCTION(.summary = "n! modulo 2^64, in machine words", .reference = reference,
         .sizes = {10, 20, 60, FIRST_ZERO - 1, 1000, 10000, 100000}, .typical_n = 10000,
         .range = 10000000, .baseline = "loop", .eval_default = "trampoline", .order = 7);
