#include "impl.h"

/* n (n + 1) (2n + 1) / 6, as ((2n + 3) n + 1) n / 6. */
static void reference(mpz_t result, unsigned long n) {
    mpz_set_ui(result, n);
    mpz_mul_ui(result, result, 2);
    mpz_add_ui(result, result, 3);
    mpz_mul_ui(result, result, n);
    mpz_add_ui(result, result, 1);
    mpz_mul_ui(result, result, n);
    mpz_divexact_ui(result, result, 6);
}

FUNCTION(.summary = "The sum of i * i for i from 1 to n", .reference = reference,
         .sizes = {10, 100, 1000, 10000, 100000}, .typical_n = 10000, .range = 1000000,
         .baseline = "loop", .eval_default = "trampoline", .order = 4);
