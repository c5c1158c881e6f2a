/* This is `accumulator`, but each step returns its tail call as a thunk, and the loop in
 * trampoline.h makes that call. Each step ends before the next begins, so the stack is constant
 * under any compiler. */
#include "trampoline.h"
#include "impl.h"

struct arguments {
    mpz_ptr product;
    unsigned long i, n;
};

static struct thunk factorial(void *captured) {
    struct arguments *call = captured;
    TRACE("bounce to factorial(product=%Zd, i=%lu, n=%lu)", call->product, call->i, call->n);
    if (call->i > call->n)
        return DONE;
    mpz_mul_ui(call->product, call->product, call->i);
    call->i++;
    return (struct thunk){factorial, call};
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 1);
    trampoline((struct thunk){factorial, &(struct arguments){result, 1, n}});
}

IMPLEMENTATION(.run = run, .summary = "Returns its tail call, and one loop makes those calls",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT, .order = 3);
