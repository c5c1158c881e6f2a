/* The address of a local is stored where the callee could read it, so the local's frame must
 * outlive the call. */
#include "impl.h"

static const unsigned long *volatile latest_term;

static void sum(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    unsigned long term = n;
    latest_term = &term;
    mpz_add_ui(total, total, *latest_term);
    sum(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "A local's address escapes", .algorithm = "n additions");
