/* `accumulator` with the attribute that makes the compiler emit a jump or refuse to compile:
 * constant stack, even at -O0. It needs clang 13 or gcc 15. */
#include "impl.h"

#if __has_attribute(musttail)

static void fib(mpz_t current, mpz_t next, unsigned long n) {
    TRACE_CALL("fib(%lu, %Zd, %Zd)", n, current, next);
    if (n == 0)
        return;
    mpz_add(current, current, next);
    mpz_swap(current, next);
    __attribute__((musttail)) return fib(current, next, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_t next;
    mpz_init(next);
    mpz_set_ui(result, 0);
    mpz_set_ui(next, 1);
    fib(result, next, n);
    mpz_clear(next);
}

IMPLEMENTATION(.run = run, .summary = "A tail call that the compiler must honour",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .order = 10);

#else
IMPLEMENTATION(.unavailable = "this compiler lacks the musttail attribute", .order = 10);
#endif
