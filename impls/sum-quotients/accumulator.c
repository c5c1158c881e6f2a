/* The result so far is an argument, so nothing is left to do after the call. The stack is
 * constant if the compiler turns that call into a jump, and linear if it does not. The C
 * standard leaves that choice to the compiler. */
#include "impl.h"
#include "term.h"

static void sum(mpz_t total, term_fn *add_term, unsigned long n) {
    TRACE_CALL("sum(total=%Zd, n=%lu)", total, n);
    if (n == 0)
        return;
    add_term(total, n);
    sum(total, add_term, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, add_quotient_if_defined, n);
}

IMPLEMENTATION(.run = run, .summary = "The result so far is an argument; a tail call",
               .algorithm = "n additions", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 2);
