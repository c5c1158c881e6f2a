/* This follows the mathematical definition. Work is left after the call, so every level keeps a
 * frame until the base case is reached. The stack is linear. */
#include "impl.h"
#include "term.h"

static void sum(mpz_t result, term_fn *add_term, unsigned long n) {
    TRACE_CALL("sum(%lu)", n);
    if (n == 0) {
        mpz_set_ui(result, 0);
    } else {
        sum(result, add_term, n - 1);
        add_term(result, n);
    }
    TRACE_RETURN("%Zd", result);
}

static void run(mpz_t result, unsigned long n) {
    sum(result, add_quotient_if_defined, n);
}

IMPLEMENTATION(.run = run, .summary = "The plain definition, with work after the call",
               .algorithm = "n additions", .stack = STACK_LINEAR, .order = 1);
