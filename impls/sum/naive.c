/* This follows the mathematical definition. Work is left after the call, so every level keeps a
 * frame until the base case is reached. The stack is linear. */
#include "impl.h"

static void sum(mpz_t result, unsigned long n) {
    TRACE_CALL("sum(%lu)", n);
    if (n == 0) {
        mpz_set_ui(result, 0);
        TRACE_RETURN("%Zd", result);
    } else {
        sum(result, n - 1);
        mpz_add_ui(result, result, n);
        TRACE_RETURN("%Zd", result);
    }
}

static void run(mpz_t result, unsigned long n) {
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "The plain definition, with work after the call",
               .algorithm = "n additions", .stack = STACK_LINEAR, .order = 1);
