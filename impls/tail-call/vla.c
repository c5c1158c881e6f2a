/* A variable-length array lives to the end of its block, which is after the call. */
#include "impl.h"

static volatile size_t length = 1;

static void sum(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    volatile unsigned long terms[length];
    terms[0] = n;
    mpz_add_ui(total, total, terms[0]);
    sum(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "A variable-length array in the frame",
               .algorithm = "n additions");
