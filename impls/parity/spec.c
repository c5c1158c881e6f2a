#include "impl.h"

static void reference(mpz_t result, unsigned long n) {
    mpz_set_ui(result, n % 2 == 0);
}

FUNCTION(.summary = "1 if n is even, else 0, by is_even and is_odd calling each other",
         .reference = reference, .sizes = {11, 100, 1001, 10000, 100001}, .typical_n = 10000,
         .range = 1000000, .baseline = "loop", .eval_default = "trampoline", .order = 8);
