/* This is `naive-linear` in continuation-passing style. The work that is left after the call
 * becomes a closure on the heap, which points to the work after that. Every call is then a tail
 * call. The heap is linear, and the stack is constant if the compiler turns those calls into
 * jumps. */
#include "closure.h"
#include "impl.h"

struct continuation {
    void (*resume)(struct continuation *self, mpz_t current, mpz_t next);
    struct continuation *after;
};

static void add_pair(struct continuation *self, mpz_t current, mpz_t next) {
    struct continuation *after = self->after;
    mpz_add(current, current, next);
    mpz_swap(current, next);
    TRACE_POP("resume with (%Zd, %Zd)", current, next);
    free(self);
    after->resume(after, current, next);
}

static void finish(struct continuation *self, mpz_t current, mpz_t next) {
    (void)current;
    (void)next;
    free(self);
}

static void fib(mpz_t current, mpz_t next, unsigned long n, struct continuation *after) {
    TRACE_CALL("fib(%lu)", n);
    if (n == 0) {
        mpz_set_ui(current, 0);
        mpz_set_ui(next, 1);
        after->resume(after, current, next);
    } else {
        TRACE_PUSH("capture: add the pair");
        fib(current, next, n - 1, CAPTURE(struct continuation, add_pair, after));
    }
}

static void run(mpz_t result, unsigned long n) {
    mpz_t next;
    mpz_init(next);
    fib(result, next, n, CAPTURE(struct continuation, .resume = finish));
    mpz_clear(next);
}

IMPLEMENTATION(.run = run, .summary = "Pending work is a chain of closures; tail calls only",
               .algorithm = "n additions", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 12);
