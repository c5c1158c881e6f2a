/* This is `accumulator` with an error handler around every level, so that a step that fails is
 * skipped. The handler must last until the call inside it returns, so that call is no longer a
 * tail call. The stack is linear in every build, with a jmp_buf in each frame.
 *
 * Here no step ever fails, so this shows the cost of setting up the handlers. In sum-quotients
 * some steps do fail. */
#include "guard.h"
#include "impl.h"

/* Without `volatile`, gcc warns that the handler may find `current` changed. */
static uint64_t fib(volatile uint64_t current, uint64_t next, unsigned long n) {
    TRACE_CALL("fib(current=%lu, next=%lu, n=%lu)", current, next, n);
    if (n == 0)
        return current;
    struct guard guard;
    if (setjmp(*guard_enter(&guard)) == 0) {
        uint64_t result = fib(next, current + next, n - 1);
        guard_leave(&guard);
        return result;
    }
    return fib(current, next, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, fib(0, 1, n));
}

IMPLEMENTATION(.run = run, .summary = "A setjmp handler around the tail call",
               .algorithm = "n additions", .stack = STACK_LINEAR, .range = 1000000, .order = 5);
