/* This makes one call, which returns the pair F(n) and F(n + 1), whereas `naive` makes two. Work
 * is still left after the call, so the stack is still linear. But the time is no longer
 * exponential. That gain comes from the algorithm, and needs no tail call. */
#include "impl.h"
#include "pair.h"

static struct pair fib(unsigned long n) {
    TRACE_CALL("fib(%lu)", n);
    struct pair pair = n == 0 ? (struct pair){0, 1} : following(fib(n - 1));
    TRACE_RETURN("(%lu, %lu)", pair.current, pair.next);
    return pair;
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, fib(n).current);
}

IMPLEMENTATION(.run = run, .summary = "One call for the pair F(n), F(n + 1), with work after it",
               .algorithm = "n additions", .stack = STACK_LINEAR, .range = 1000000, .order = 7);
