/* This is `naive-linear` in continuation-passing style. The work that is left after the call
 * becomes a closure on the heap, which points to the work after that. Every call is then a tail
 * call. The heap is linear, and the stack is constant if the compiler turns those calls into
 * jumps. */
#include "closure.h"
#include "impl.h"
#include "pair.h"

struct continuation {
    uint64_t (*resume)(struct continuation *self, struct pair pair);
    struct continuation *after;
};

static uint64_t add_pair(struct continuation *self, struct pair pair) {
    struct continuation *after = self->after;
    pair = following(pair);
    TRACE_POP("resume with (%lu, %lu)", pair.current, pair.next);
    free(self);
    return after->resume(after, pair);
}

static uint64_t finish(struct continuation *self, struct pair pair) {
    free(self);
    return pair.current;
}

static uint64_t fib(unsigned long n, struct continuation *after) {
    TRACE_CALL("fib(%lu)", n);
    if (n == 0)
        return after->resume(after, (struct pair){0, 1});
    TRACE_PUSH("capture: add the pair");
    return fib(n - 1, CAPTURE(struct continuation, add_pair, after));
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, fib(n, CAPTURE(struct continuation, .resume = finish)));
}

IMPLEMENTATION(.run = run, .summary = "Pending work is a chain of closures; tail calls only",
               .algorithm = "n additions", .stack = STACK_CONSTANT_IF_OPTIMISED, .range = 1000000,
               .order = 12);
