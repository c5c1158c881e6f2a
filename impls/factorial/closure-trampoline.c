/* This is `trampoline` as it is written in Ruby, Python or JavaScript. Each step returns a new
 * closure, whereas `trampoline` changes one set of arguments in place. The stack is constant,
 * and each step allocates. */
#include "closure.h"
#include "impl.h"

struct arguments {
    mpz_ptr product;
    unsigned long i, n;
};

static struct thunk factorial(void *captured) {
    const struct arguments *call = captured;
    TRACE_REPLACE("bounce to factorial(product=%Zd, i=%lu, n=%lu)", call->product, call->i,
                  call->n);
    if (call->i > call->n)
        return DONE;
    mpz_mul_ui(call->product, call->product, call->i);
    return (struct thunk){factorial,
                          CAPTURE(struct arguments, call->product, call->i + 1, call->n)};
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 1);
    closure_trampoline((struct thunk){factorial, CAPTURE(struct arguments, result, 1, n)});
}

IMPLEMENTATION(.run = run, .summary = "A trampoline that allocates a closure at every step",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT, .order = 13);
