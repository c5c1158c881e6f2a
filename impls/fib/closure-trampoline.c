/* This is `trampoline` as it is written in Ruby, Python or JavaScript. Each step returns a new
 * closure, whereas `trampoline` changes one set of arguments in place. The stack is constant,
 * and each step allocates. */
#include "closure.h"
#include "impl.h"

struct arguments {
    mpz_ptr current, next;
    unsigned long n;
};

static struct thunk fib(void *captured) {
    const struct arguments *call = captured;
    TRACE_REPLACE("bounce to fib(current=%Zd, next=%Zd, n=%lu)", call->current, call->next,
                  call->n);
    if (call->n == 0)
        return DONE;
    mpz_add(call->current, call->current, call->next);
    mpz_swap(call->current, call->next);
    return (struct thunk){fib, CAPTURE(struct arguments, call->current, call->next, call->n - 1)};
}

static void run(mpz_t result, unsigned long n) {
    mpz_t next;
    mpz_init(next);
    mpz_set_ui(result, 0);
    mpz_set_ui(next, 1);
    closure_trampoline((struct thunk){fib, CAPTURE(struct arguments, result, next, n)});
    mpz_clear(next);
}

IMPLEMENTATION(.run = run, .summary = "A trampoline that allocates a closure at every step",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .order = 13);
