/* This has the same two lines as `self-call`, in the other order. The addition comes after the
 * call, so the frame must keep n. */
#include "impl.h"

static void sum(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    sum(total, n - 1);
    mpz_add_ui(total, total, n);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "Work is left after the call", .algorithm = "n additions");
