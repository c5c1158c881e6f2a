/* The call looks last, but the cleanup runs after it, as a C++ destructor would. */
#include "impl.h"

static volatile int open_levels;

static void close_level(const int *level) {
    open_levels = *level - 1;
}

static void sum(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    __attribute__((cleanup(close_level), unused)) int level = ++open_levels;
    mpz_add_ui(total, total, n);
    sum(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "A cleanup attribute runs after the call",
               .algorithm = "n additions");
