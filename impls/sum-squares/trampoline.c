/* This is `accumulator`, but each step returns its tail call as a thunk, and the loop in
 * trampoline.h makes that call. Each step ends before the next begins, so the stack is constant
 * under any compiler. */
#include "trampoline.h"
#include "impl.h"
#include "term.h"

struct arguments {
    mpz_ptr total;
    term_fn *add_term;
    unsigned long n;
};

static struct thunk sum(void *captured) {
    struct arguments *call = captured;
    TRACE("bounce to sum(total=%Zd, n=%lu)", call->total, call->n);
    if (call->n == 0)
        return DONE;
    call->add_term(call->total, call->n);
    call->n--;
    return (struct thunk){sum, call};
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    trampoline((struct thunk){sum, &(struct arguments){result, add_square, n}});
}

IMPLEMENTATION(.run = run, .summary = "Returns its tail call, and one loop makes those calls",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .order = 3);
