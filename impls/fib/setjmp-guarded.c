/* This is `accumulator` with an error handler around every level, so that a step that fails is
 * skipped. The handler must last until the call inside it returns, so that call is no longer a
 * tail call. The stack is linear in every build, with a jmp_buf in each frame.
 *
 * Here no step ever fails, so this shows the cost of setting up the handlers. In sum-quotients
 * some steps do fail. */
#include "guard.h"
#include "impl.h"

static void fib(mpz_t current, mpz_t next, unsigned long n) {
    TRACE_CALL("fib(current=%Zd, next=%Zd, n=%lu)", current, next, n);
    if (n == 0)
        return;
    struct guard guard;
    if (setjmp(*guard_enter(&guard)) == 0) {
        mpz_add(current, current, next);
        mpz_swap(current, next);
        fib(current, next, n - 1);
        guard_leave(&guard);
    } else {
        fib(current, next, n - 1);
    }
}

static void run(mpz_t result, unsigned long n) {
    mpz_t next;
    mpz_init(next);
    mpz_set_ui(result, 0);
    mpz_set_ui(next, 1);
    fib(result, next, n);
    mpz_clear(next);
}

IMPLEMENTATION(.run = run, .summary = "A setjmp handler around the tail call",
               .algorithm = "n additions", .stack = STACK_LINEAR, .order = 5);
