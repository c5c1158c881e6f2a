/* The attribute makes the compiler either emit a jump or report an error.
 *
 * The attribute can be put only on a return statement. That is why this function returns the
 * result of its call, although that result is void. ISO C forbids such a return, but the compilers
 * that have the attribute accept it. */
#include "impl.h"

#if __has_attribute(musttail)

static void sum(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    mpz_add_ui(total, total, n);
    __attribute__((musttail)) return sum(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "The musttail attribute", .algorithm = "n additions",
               .order = 10);

#else
IMPLEMENTATION(.unavailable = "this compiler lacks the musttail attribute", .order = 10);
#endif
