/* This is `accumulator`, but each step returns its tail call as a thunk, and the loop in
 * trampoline.h makes that call. Each step ends before the next begins, so the stack is constant
 * under any compiler. */
#include "trampoline.h"
#include "impl.h"

struct arguments {
    mpz_ptr current, next;
    unsigned long n;
};

static struct thunk fib(void *captured) {
    struct arguments *call = captured;
    TRACE("bounce to fib(current=%Zd, next=%Zd, n=%lu)", call->current, call->next, call->n);
    if (call->n == 0)
        return DONE;
    mpz_add(call->current, call->current, call->next);
    mpz_swap(call->current, call->next);
    call->n--;
    return (struct thunk){fib, call};
}

static void run(mpz_t result, unsigned long n) {
    mpz_t next;
    mpz_init(next);
    mpz_set_ui(result, 0);
    mpz_set_ui(next, 1);
    trampoline((struct thunk){fib, &(struct arguments){result, next, n}});
    mpz_clear(next);
}

IMPLEMENTATION(.run = run, .summary = "Returns its tail call, and one loop makes those calls",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .order = 3);
