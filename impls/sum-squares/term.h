/* f(i) = i^2. It is formed in GMP, since it passes 64 bits at i = 2^32. */
#ifndef SUM_SQUARES_TERM_H
#define SUM_SQUARES_TERM_H

#include "impl.h"

/* What each strategy's `sum` takes as an argument: it adds the term for i to the total. */
typedef void term_fn(mpz_t total, unsigned long i);

/* If this were inlined, its locals would stop the caller's tail call from becoming a jump, as in
 * tail-call/local-mpz.c. */
__attribute__((noinline)) static void add_square(mpz_t total, unsigned long i) {
    mp_limb_t limb = i;
    mpz_t factor;
    mpz_addmul_ui(total, mpz_roinit_n(factor, &limb, 1), i);
}

#endif
