/* The plain case: the last thing that the function does is to call itself. */
#include "impl.h"

static void sum(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    mpz_add_ui(total, total, n);
    sum(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "A function calls itself, last of all",
               .algorithm = "n additions");
