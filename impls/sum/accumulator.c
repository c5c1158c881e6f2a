/* The result so far is an argument, so nothing is left to do after the call. The stack is
 * constant if the compiler turns that call into a jump, and linear if it does not. The C
 * standard leaves that choice to the compiler. */
#include "impl.h"

static void sum(mpz_t total, unsigned long n) {
    TRACE_CALL("sum(total=%Zd, n=%lu)", total, n);
    if (n == 0)
        return;
    mpz_add_ui(total, total, n);
    sum(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "The result so far is an argument; a tail call",
               .algorithm = "n additions", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 2);
