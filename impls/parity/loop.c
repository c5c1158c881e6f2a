/* This is a plain loop, so the stack is constant. The other strategies are timed against it. The
 * two functions have become one, and a variable says which of them would be running. */
#include "impl.h"
#include "step.h"

static bool is_even(unsigned long n) {
    bool in_is_even = true;
    for (; n > 0; n = one_less(n))
        in_is_even = !in_is_even;
    return in_is_even;
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, is_even(n));
}

IMPLEMENTATION(.run = run, .summary = "Plain iteration", .algorithm = "n steps",
               .stack = STACK_CONSTANT, .order = 6);
