/* This calls GMP's own routine, to show what the best known algorithm can do. It takes scratch
 * space from the stack, in amounts that rise and fall with n. */
#include "impl.h"

static void run(mpz_t result, unsigned long n) {
    mpz_fib_ui(result, n);
}

IMPLEMENTATION(.run = run, .summary = "GMP's own routine", .algorithm = "fast doubling",
               .stack = STACK_UP_TO_LIBRARY, .range = 3000000, .order = 18);
