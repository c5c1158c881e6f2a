#include "impl.h"

/* Shares nothing with term.h, so that it can catch a fault there. */
static void reference(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    for (unsigned long i = 1; i <= n; i++)
        if ((i + 1) % 1000 != 0)
            mpz_add_ui(result, result, i / ((i + 1) % 1000));
}

FUNCTION(.summary = "The sum of i / ((i + 1) mod 1000), skipping terms that divide by zero",
         .reference = reference, .sizes = {10, 100, 1000, 10000, 100000}, .typical_n = 10000,
         .range = 1000000, .baseline = "loop", .eval_default = "trampoline", .order = 5);
