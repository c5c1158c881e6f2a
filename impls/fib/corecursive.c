/* A generator counts up from the base case, and yields one value each time that it is asked. Its
 * consumer decides when to stop. No call waits for another, so the stack is constant. */
#include "impl.h"

struct generator {
    mpz_t current, next;
    unsigned long n;
};

/* The value is the generator's own, and lasts until it is asked again. */
static mpz_srcptr next_value(struct generator *state) {
    if (state->n == 0) {
        mpz_set_ui(state->current, 0);
        mpz_set_ui(state->next, 1);
    } else {
        mpz_add(state->current, state->current, state->next);
        mpz_swap(state->current, state->next);
    }
    TRACE("yield fib(%lu) = %Zd", state->n, state->current);
    state->n++;
    return state->current;
}

/* The consumer: it drops n values, and keeps the next. */
static void run(mpz_t result, unsigned long n) {
    struct generator values = {.n = 0};
    mpz_init(values.current);
    mpz_init(values.next);
    for (; n > 0; n--)
        next_value(&values);
    mpz_set(result, next_value(&values));
    mpz_clear(values.current);
    mpz_clear(values.next);
}

IMPLEMENTATION(.run = run, .summary = "A generator that counts up from the base case",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .order = 11);
