/* A generator: a state, and a step that yields the next value. It counts up from the base case
 * and its consumer decides when to stop, so nothing is ever pending: constant stack. */
#include "impl.h"

struct generator {
    mpz_ptr product;
    unsigned long n;
};

static void advance(struct generator *state) {
    state->n++;
    mpz_mul_ui(state->product, state->product, state->n);
    TRACE("yield factorial(%lu) = %Zd", state->n, state->product);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 1);
    struct generator state = {result, 0};
    while (state.n < n)
        advance(&state);
}

IMPLEMENTATION(.run = run, .summary = "A generator that counts up from the base case",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT, .order = 11);
