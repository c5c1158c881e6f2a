/* This is `trampoline` as it is written in Ruby, Python or JavaScript. Each step returns a new
 * closure, whereas `trampoline` changes one set of arguments in place. The stack is constant,
 * and each step allocates. */
#include "closure.h"
#include "impl.h"

/* Side by side, `current` and `next` would be written by gcc as one vector, which the next step
 * must wait for. That can double the time, and has nothing to do with trampolines. */
struct arguments {
    uint64_t current, *result, next;
    unsigned long n;
};

static struct thunk fib(void *captured) {
    const struct arguments *call = captured;
    TRACE_REPLACE("bounce to fib(current=%lu, next=%lu, n=%lu)", call->current, call->next,
                  call->n);
    if (call->n == 0) {
        *call->result = call->current;
        return DONE;
    }
    uint64_t following = call->current + call->next;
    return (struct thunk){
        fib, CAPTURE(struct arguments, call->next, call->result, following, call->n - 1)};
}

static void run(mpz_t result, unsigned long n) {
    uint64_t value;
    closure_trampoline((struct thunk){fib, CAPTURE(struct arguments, 0, &value, 1, n)});
    mpz_set_ui(result, value);
}

IMPLEMENTATION(.run = run, .summary = "A trampoline that allocates a closure at every step",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .range = 1000000, .order = 13);
