/* `accumulator` with try and catch around every level: a step that fails is skipped. The handler
 * must outlive the call that it covers, so that is no longer a tail call: linear stack in every
 * build, with a jmp_buf in each frame.
 *
 * Here the handler runs once in every 1000 terms. */
#include "guard.h"
#include "impl.h"
#include "term.h"

static void sum(mpz_t total, term_fn *add_term, unsigned long n) {
    TRACE_CALL("sum(%lu, %Zd)", n, total);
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
