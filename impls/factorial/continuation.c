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

static void multiply_by_n(struct continuation *self, mpz_t result) {
    struct continuation *after = self->after;
    mpz_mul_ui(result, result, self->n);
    TRACE_POP("resume factorial(%lu) = %Zd", self->n, result);
    free(self);
    after->resume(after, result);
}

static void finish(struct continuation *self, mpz_t result) {
    (void)result;
    free(self);
}

static void factorial(mpz_t result, unsigned long n, struct continuation *after) {
    TRACE_CALL("factorial(%lu)", n);
    if (n == 0) {
        mpz_set_ui(result, 1);
        after->resume(after, result);
    } else {
        TRACE_PUSH("capture: multiply by %lu", n);
        factorial(result, n - 1, CAPTURE(struct continuation, multiply_by_n, after, n));
    }
}

static void run(mpz_t result, unsigned long n) {
    factorial(result, n, CAPTURE(struct continuation, .resume = finish));
}

IMPLEMENTATION(.run = run, .summary = "Pending work is a chain of closures; tail calls only",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 12);
