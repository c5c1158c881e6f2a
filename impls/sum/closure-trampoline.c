/* This is `trampoline` as it is written in Ruby, Python or JavaScript. Each step returns a new
 * closure, whereas `trampoline` changes one set of arguments in place. The stack is constant,
 * and each step allocates. */
#include "closure.h"
#include "impl.h"

struct arguments {
    mpz_ptr total;
    unsigned long n;
};

static struct thunk sum(void *captured) {
    const struct arguments *call = captured;
    TRACE_REPLACE("bounce to sum(total=%Zd, n=%lu)", call->total, call->n);
    if (call->n == 0)
        return DONE;
    mpz_add_ui(call->total, call->total, call->n);
    return (struct thunk){sum, CAPTURE(struct arguments, call->total, call->n - 1)};
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    closure_trampoline((struct thunk){sum, CAPTURE(struct arguments, result, n)});
}

IMPLEMENTATION(.run = run, .summary = "A trampoline that allocates a closure at every step",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .range = 1000000, .order = 13);
