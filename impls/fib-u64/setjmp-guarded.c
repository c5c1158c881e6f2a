/* `accumulator` with try and catch around every level: a step that fails is skipped. The handler
 * must outlive the call that it covers, so that is no longer a tail call: linear stack in every
 * build, with a jmp_buf in each frame.
 *
 * This step never fails, so it shows the price of the handler alone. In sum-quotients it does
 * fail. */
#include "guard.h"
#include "impl.h"

/* Volatile, or gcc warns that the handler may find `current` changed. */
static uint64_t fib(volatile uint64_t current, uint64_t next, unsigned long n) {
    TRACE_CALL("fib(%lu, %lu, %lu)", n, current, next);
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
