/* A generator counts up from the base case, and yields one value each time that it is asked. Its
 * consumer decides when to stop. No call waits for another, so the stack is constant. */
#include "impl.h"

struct generator {
    mpz_t product;
    unsigned long n;
};

/* The value is the generator's own, and lasts until it is asked again. */
static mpz_srcptr next_value(struct generator *state) {
    if (state->n == 0)
        mpz_set_ui(state->product, 1);
    else
        mpz_mul_ui(state->product, state->product, state->n);
    TRACE("yield factorial(%lu) = %Zd", state->n, state->product);
    state->n++;
    return state->product;
}

/* The consumer: it drops n values, and keeps the next. */
static void run(mpz_t result, unsigned long n) {
    struct generator values = {.n = 0};
    mpz_init(values.product);
    for (; n > 0; n--)
        next_value(&values);
    mpz_set(result, next_value(&values));
    mpz_clear(values.product);
}

IMPLEMENTATION(.run = run, .summary = "A generator that counts up from the base case",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT, .order = 11);
