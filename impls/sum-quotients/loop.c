/* This is a plain loop, so the stack is constant. The other strategies are timed against it. */
#include "impl.h"
#include "term.h"

static void sum(mpz_t total, term_fn *add_term, unsigned long n) {
    for (; n > 0; n--)
        add_term(total, n);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, add_quotient_if_defined, n);
}

IMPLEMENTATION(.run = run, .summary = "Plain iteration", .algorithm = "n additions",
               .stack = STACK_CONSTANT, .order = 6);
