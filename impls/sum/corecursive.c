/* A generator counts up from the base case, and yields one value each time that it is asked. Its
 * consumer decides when to stop. No call waits for another, so the stack is constant. */
#include "impl.h"

struct generator {
    mpz_t total;
    unsigned long n;
};

/* The value is the generator's own, and lasts until it is asked again. */
static mpz_srcptr next_value(struct generator *state) {
    if (state->n == 0)
        mpz_set_ui(state->total, 0);
    else
        mpz_add_ui(state->total, state->total, state->n);
    state->n++;
    TRACE("yield sum(%lu) = %Zd", state->n - 1, state->total);
    return state->total;
}

/* The consumer: it drops n values, and keeps the next. */
static void run(mpz_t result, unsigned long n) {
    struct generator values = {.n = 0};
    mpz_init(values.total);
    for (; n > 0; n--)
        next_value(&values);
    mpz_set(result, next_value(&values));
    mpz_clear(values.total);
}

IMPLEMENTATION(.run = run, .summary = "A generator that counts up from the base case",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .range = 1000000, .order = 11);
