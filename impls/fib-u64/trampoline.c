/* This is `accumulator`, but each step returns its tail call as a thunk, and the loop in
 * trampoline.h makes that call. Each step ends before the next begins, so the stack is constant
 * under any compiler. */
#include "trampoline.h"
#include "impl.h"

/* Side by side, `current` and `next` would be written by gcc as one vector, which the next step
 * must wait for. That can double the time, and has nothing to do with trampolines. */
struct arguments {
    uint64_t current, *result, next;
    unsigned long n;
};

static struct thunk fib(void *captured) {
    struct arguments *call = captured;
    TRACE("bounce to fib(current=%lu, next=%lu, n=%lu)", call->current, call->next, call->n);
    if (call->n == 0) {
        *call->result = call->current;
        return DONE;
    }
    uint64_t following = call->current + call->next;
    call->current = call->next;
    call->next = following;
    call->n--;
    return (struct thunk){fib, call};
}

static void run(mpz_t result, unsigned long n) {
    uint64_t value;
    trampoline((struct thunk){fib, &(struct arguments){0, &value, 1, n}});
    mpz_set_ui(result, value);
}

IMPLEMENTATION(.run = run, .summary = "Returns its tail call, and one loop makes those calls",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .order = 3);
