/* This follows the definition, with two functions that tail-call each other. Neither can be made
 * into a loop by itself. The stack is constant only where the compiler turns both calls into
 * jumps. */
#include "impl.h"
#include "step.h"

static bool is_odd(unsigned long n);

static bool is_even(unsigned long n) {
    TRACE_CALL("is_even(%lu)", n);
    if (n == 0)
        return true;
    return is_odd(one_less(n));
}

static bool is_odd(unsigned long n) {
    TRACE_CALL("is_odd(%lu)", n);
    if (n == 0)
        return false;
    return is_even(one_less(n));
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, is_even(n));
}

IMPLEMENTATION(.run = run, .summary = "Two functions that tail-call each other",
               .algorithm = "n steps", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 1);
