/* The local is cleared before the call, but GMP was given its address. For all that the compiler
 * knows, the callee may still use it. */
#include "impl.h"

static void sum(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    mpz_t term;
    mpz_init_set_ui(term, n);
    mpz_add(total, total, term);
    mpz_clear(term);
    sum(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "A local mpz_t, cleared before the call",
               .algorithm = "n additions");
