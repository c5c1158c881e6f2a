/* f(i) = floor(i / ((i + 1) mod 1000)), which divides by zero once in every 1000 terms.
 * The setjmp strategies catch that failure. The others have no handler, so their term asks first.
 */
#ifndef SUM_QUOTIENTS_TERM_H
#define SUM_QUOTIENTS_TERM_H

#include "guard.h"
#include "impl.h"

/* What each strategy's `sum` takes as an argument: it adds the term for i to the total. */
typedef void term_fn(mpz_t total, unsigned long i);

static inline unsigned long divisor(unsigned long i) {
    return (i % 1000 + 1) % 1000;
}

static inline bool term_is_defined(unsigned long i) {
    return divisor(i) != 0;
}

static inline void add_quotient(mpz_t total, unsigned long i) {
    if (!term_is_defined(i))
        guard_fail();
    mpz_add_ui(total, total, i / divisor(i));
}

static inline void add_quotient_if_defined(mpz_t total, unsigned long i) {
    if (term_is_defined(i))
        add_quotient(total, i);
}

#endif
