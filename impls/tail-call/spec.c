#include "impl.h"

/* The binomial coefficient C(n + 1, 2). */
static void reference(mpz_t result, unsigned long n) {
    mpz_set_ui(result, n);
    mpz_add_ui(result, result, 1);
    mpz_bin_ui(result, result, 2);
}

FUNCTION(.summary = "1 + 2 + ... + n, in each way to write or to break a tail call",
         .reference = reference, .sizes = {100, 1000, 10000}, .typical_n = 1000, .range = 1000000,
         .baseline = "loop", .eval_default = "loop", .gallery = true, .order = 12);
