/* This is `naive` in continuation-passing style. The work that is left after the call becomes a
 * closure on the heap, which points to the work after that. Every call is then a tail call. The
 * heap is linear, and the stack is constant if the compiler turns those calls into jumps. */
#include "closure.h"
#include "impl.h"

struct continuation {
    void (*resume)(struct continuation *self, mpz_t result);
    struct continuation *after;
    unsigned long n;
};

static void add_n(struct continuation *self, mpz_t result) {
    TRACE_CALL("add_n(%lu)", self->n);
    struct continuation *after = self->after;
    mpz_add_ui(result, result, self->n);
    TRACE_POP("resume sum(%lu) = %Zd", self->n, result);
    free(self);
    after->resume(after, result);
}

static void finish(struct continuation *self, mpz_t result) {
    (void)result;
    TRACE_CALL("finish(result=%Zd)", result);
    free(self);
    TRACE_POP("free finish");
}

static void sum(mpz_t result, unsigned long n, struct continuation *after) {
    TRACE_CALL("sum(%lu)", n);
    if (n == 0) {
        mpz_set_ui(result, 0);
        after->resume(after, result);
    } else {
        TRACE_PUSH("capture: add %lu", n);
        sum(result, n - 1, CAPTURE(struct continuation, add_n, after, n));
    }
}

static void run(mpz_t result, unsigned long n) {
    TRACE_PUSH("capture: finish");
    sum(result, n, CAPTURE(struct continuation, .resume = finish));
}

IMPLEMENTATION(.run = run, .summary = "Pending work is a chain of closures; tail calls only",
               .algorithm = "n additions", .stack = STACK_CONSTANT_IF_OPTIMISED, .range = 1000000,
               .order = 12);
