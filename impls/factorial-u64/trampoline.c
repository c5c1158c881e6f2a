/* This is `accumulator`, but each step returns its tail call as a thunk, and the loop in
 * trampoline.h makes that call. Each step ends before the next begins, so the stack is constant
 * under any compiler. */
#include "trampoline.h"
#include "impl.h"

struct arguments {
    uint64_t product;
    unsigned long n;
};

static struct thunk factorial(void *captured) {
    struct arguments *call = captured;
    TRACE("bounce to factorial(product=%lu, n=%lu)", call->product, call->n);
    if (call->n == 0)
        return DONE;
    call->product *= call->n;
    call->n--;
    return (struct thunk){factorial, call};
}

static void run(mpz_t result, unsigned long n) {
    struct arguments call = {1, n};
    trampoline((struct thunk){factorial, &call});
    mpz_set_ui(result, call.product);
}

IMPLEMENTATION(.run = run, .summary = "Returns its tail call, and one loop makes those calls",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT, .order = 3);
