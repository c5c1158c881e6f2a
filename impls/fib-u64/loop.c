/* This is a plain loop, so the stack is constant. The other strategies are timed against it. */
#include "impl.h"

static uint64_t fib(uint64_t current, uint64_t next, unsigned long n) {
    for (; n > 0; n--) {
        uint64_t following = current + next;
        current = next;
        next = following;
    }
    return current;
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, fib(0, 1, n));
}

IMPLEMENTATION(.run = run, .summary = "Plain iteration", .algorithm = "n additions",
               .stack = STACK_CONSTANT, .order = 6);
