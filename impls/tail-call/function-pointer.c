/* The call goes through a pointer. It is volatile, so the compiler cannot know the target. */
#include "impl.h"

static void sum(mpz_t total, unsigned long n);

static compute_fn *volatile next = sum;

static void sum(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    mpz_add_ui(total, total, n);
    next(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "A call through a pointer", .algorithm = "n additions");
