/* Plain iteration, and the baseline of every ratio: constant stack. */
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
