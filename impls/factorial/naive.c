/* This follows the mathematical definition. Work is left after the call, so every level keeps a
 * frame until the base case is reached. The stack is linear. */
#include "impl.h"

static void factorial(mpz_t result, unsigned long n) {
    TRACE_CALL("factorial(%lu)", n);
    if (n == 0) {
        mpz_set_ui(result, 1);
    } else {
        factorial(result, n - 1);
        mpz_mul_ui(result, result, n);
    }
    TRACE_RETURN("%Zd", result);
}

static void run(mpz_t result, unsigned long n) {
    factorial(result, n);
}

IMPLEMENTATION(.run = run, .summary = "The plain definition, with work after the call",
               .algorithm = "n multiplications", .stack = STACK_LINEAR, .order = 1);
