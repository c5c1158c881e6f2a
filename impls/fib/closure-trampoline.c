/* `trampoline` as it is written in Ruby, Python or JavaScript: each step returns a new closure,
 * where `trampoline` changes one in place. The stack is constant, and each step allocates. */
#include "closure.h"
#include "impl.h"

struct arguments {
    mpz_ptr current, next;
    unsigned long n;
};

static struct thunk fib(void *captured) {
    const struct arguments *call = captured;
    TRACE_REPLACE("bounce to fib(%lu, %Zd, %Zd)", call->n, call->current, call->next);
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
