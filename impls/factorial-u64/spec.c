#include "impl.h"

/* 66! has 64 factors of two, so it and every later factorial reduce to 0. */
enum { FIRST_ZERO = 66 };

static void reference(mpz_t result, unsigned long n) {
    mpz_fac_ui(result, n < FIRST_ZERO ? n : FIRST_ZERO);
    mpz_tdiv_r_2exp(result, result, 64);
}

FUNCTION(.summary = "n! modulo 2^64, in machine words", .reference = reference,
         .sizes = {10, 60, 1000, 10000, 100000}, .typical_n = 10000, .range = 10000000,
         .baseline = "loop", .eval_default = "trampoline", .order = 7);
