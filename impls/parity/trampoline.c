/* This is `naive`, but each function returns its tail call as a thunk, and the loop in
 * trampoline.h makes that call. They stay two functions, and the stack is constant under any
 * compiler. */
#include "trampoline.h"
#include "impl.h"
#include "step.h"

struct arguments {
    bool answer;
    unsigned long n;
};

static struct thunk is_odd(void *captured);

static struct thunk is_even(void *captured) {
    struct arguments *call = captured;
    TRACE("bounce to is_even(%lu)", call->n);
    if (call->n == 0) {
        call->answer = true;
        return DONE;
    }
    call->n = one_less(call->n);
    return (struct thunk){is_odd, call};
}

static struct thunk is_odd(void *captured) {
    struct arguments *call = captured;
    TRACE("bounce to is_odd(%lu)", call->n);
    if (call->n == 0) {
        call->answer = false;
        return DONE;
    }
    call->n = one_less(call->n);
    return (struct thunk){is_even, call};
}

static void run(mpz_t result, unsigned long n) {
    struct arguments call = {.n = n};
    trampoline((struct thunk){is_even, &call});
    mpz_set_ui(result, call.answer);
}

IMPLEMENTATION(.run = run, .summary = "Returns its tail call, and one loop makes those calls",
               .algorithm = "n steps", .stack = STACK_CONSTANT, .order = 3);
