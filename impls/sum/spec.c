#include "impl.h"

/* The binomial coefficient C(n + 1, 2). */
static void reference(mpz_t result, unsigned long n) {
    mpz_set_ui(result, n);
    mpz_add_ui(result, result, 1);
    mpz_bin_ui(result, result, 2);
}

FUNCTION(.summary = "1 + 2 + ... + n", .reference = reference,
         .sizes = {10, 100, 1000, 10000, 100000, 500000, 1000000}, .typical_n = 10000,
         .deep_n = 500000, .range = 10000000, .baseline = "loop", .eval_default = "trampoline",
         .lesson_n = 4,
         .idea = "It adds with GMP's big integers. A closure is a function with its own copy, on "
                 "the heap, of the values that it needs. setjmp is how C writes try and catch.",
         .order = 1);
