/* Each of two functions ends in a call to the other. */
#include "impl.h"

static void sum(mpz_t total, unsigned long n);

static void partner(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    mpz_add_ui(total, total, n);
    sum(total, n - 1);
}

static void sum(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    mpz_add_ui(total, total, n);
    partner(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "Two functions call each other", .algorithm = "n additions");
