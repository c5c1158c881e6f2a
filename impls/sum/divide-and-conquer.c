/* Each level splits its range into two halves, so the stack is logarithmic. That saves stack,
 * but a sum still needs n additions. */
#include "impl.h"

/* (low + 1) + ... + high */
static void sum(mpz_t result, unsigned long low, unsigned long high) {
    TRACE_CALL("sum(low=%lu, high=%lu)", low, high);
    if (high - low <= 1) {
        mpz_set_ui(result, high);
        TRACE_RETURN("%Zd", result);
    } else {
        unsigned long middle = low + (high - low) / 2;
        mpz_t upper;
        mpz_init(upper);
        sum(result, low, middle);
        sum(upper, middle, high);
        mpz_add(result, result, upper);
        TRACE_RETURN("%Zd", result);
        mpz_clear(upper);
    }
}

static void run(mpz_t result, unsigned long n) {
    sum(result, 0, n);
}

IMPLEMENTATION(.run = run, .summary = "Halves the range at every level",
               .algorithm = "binary splitting", .stack = STACK_LOGARITHMIC, .range = 1000000,
               .order = 17);
