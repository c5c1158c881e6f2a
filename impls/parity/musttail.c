/* This is `naive` with an attribute that makes the compiler either emit a jump or report an
 * error. The stack is constant, even at -O0. It needs clang 13 or gcc 15. */
#include "impl.h"
#include "step.h"

#if __has_attribute(musttail)

static bool is_odd(unsigned long n);

static bool is_even(unsigned long n) {
    TRACE_CALL("is_even(%lu)", n);
    if (n == 0)
        return true;
    __attribute__((musttail)) return is_odd(one_less(n));
}

static bool is_odd(unsigned long n) {
    TRACE_CALL("is_odd(%lu)", n);
    if (n == 0)
        return false;
    __attribute__((musttail)) return is_even(one_less(n));
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, is_even(n));
}

IMPLEMENTATION(.run = run, .summary = "A tail call that the compiler must honour",
               .algorithm = "n steps", .stack = STACK_CONSTANT, .order = 10);

#else
IMPLEMENTATION(.unavailable = "this compiler lacks the musttail attribute", .order = 10);
#endif
