/* This is `accumulator` with an error handler around every level, so that a step that fails is
 * skipped. The handler must last until the call inside it returns, so that call is no longer a
 * tail call. The stack is linear in every build, with a jmp_buf in each frame.
 *
 * Here the handler runs once in every 1000 terms. */
#include "guard.h"
#include "impl.h"
#include "term.h"

static void sum(mpz_t total, term_fn *add_term, unsigned long n) {
    TRACE_CALL("sum(total=%Zd, n=%lu)", total, n);
    if (n == 0)
        return;
    struct guard guard;
    if (setjmp(*guard_enter(&guard)) == 0) {
        add_term(total, n);
        sum(total, add_term, n - 1);
        guard_leave(&guard);
    } else {
        sum(total, add_term, n - 1);
    }
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, add_quotient, n);
}

IMPLEMENTATION(.run = run, .summary = "A setjmp handler around the tail call",
               .algorithm = "n additions", .stack = STACK_LINEAR, .order = 5);
