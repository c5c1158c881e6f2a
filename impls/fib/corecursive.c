/* A generator: a state, and a step that yields the next value. It counts up from the base case
 * and its consumer decides when to stop, so nothing is ever pending: constant stack. */
#include "impl.h"

struct generator {
    mpz_ptr current, next;
    unsigned long n;
};

static void advance(struct generator *state) {
    state->n++;
    mpz_add(state->current, state->current, state->next);
    mpz_swap(state->current, state->next);
    TRACE("yield fib(%lu) = %Zd", state->n, state->current);
}

static void run(mpz_t result, unsigned long n) {
    mpz_t next;
    mpz_init(next);
    mpz_set_ui(result, 0);
    mpz_set_ui(next, 1);
    struct generator state = {result, next, 0};
    while (state.n < n)
        advance(&state);
    mpz_clear(next);
}

IMPLEMENTATION(.run = run, .summary = "A generator that counts up from the base case",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .order = 11);
