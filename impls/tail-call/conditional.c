/* The call is an arm of ?:, and its value is returned unchanged, so it is still a tail call. */
#include "impl.h"

static mpz_ptr sum(mpz_t total, unsigned long n) {
    mpz_add_ui(total, total, n);
    return n == 0 ? total : sum(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "A call on the right of a conditional",
               .algorithm = "n additions");
