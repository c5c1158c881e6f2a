/* This computes the formula n (n + 1) / 2. It shows how much is saved by a better algorithm,
 * which needs no recursion at all. */
#include "impl.h"

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, n);
    mpz_addmul_ui(result, result, n);
    mpz_tdiv_q_2exp(result, result, 1);
}

IMPLEMENTATION(.run = run, .summary = "The closed form", .algorithm = "closed form",
               .stack = STACK_UP_TO_LIBRARY, .order = 18);
