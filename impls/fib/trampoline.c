/* `accumulator`, but each step returns its tail call as a thunk, and the shared driver makes it.
 * No step outlives the next, so the stack is constant under any compiler. */
#include "trampoline.h"
#include "impl.h"

struct arguments {
    mpz_ptr current, next;
    unsigned long n;
};

static struct thunk fib(void *captured) {
    struct arguments *call = captured;
    TRACE("bounce to fib(%lu, %Zd, %Zd)", call->n, call->current, call->next);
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
