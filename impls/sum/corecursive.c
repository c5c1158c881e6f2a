/* A generator: a state, and a step that yields the next value. It counts up from the base case
 * and its consumer decides when to stop, so nothing is ever pending: constant stack. */
#include "impl.h"

struct generator {
    mpz_ptr total;
    unsigned long n;
};

static void advance(struct generator *state) {
    state->n++;
    mpz_add_ui(state->total, state->total, state->n);
    TRACE("yield sum(%lu) = %Zd", state->n, state->total);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    struct generator state = {result, 0};
    while (state.n < n)
        advance(&state);
}

IMPLEMENTATION(.run = run, .summary = "A generator that counts up from the base case",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .order = 11);
