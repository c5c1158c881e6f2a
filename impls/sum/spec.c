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
                 "the heap, of the values that it needs. setjmp and longjmp are the nearest that C "
                 "has to try and catch, but no clean-up runs: the jump frees nothing that the "
                 "calls in between had allocated.",
         .order = 1);
