#include "analysis/ladder.h"

#include "analysis/evidence.h"
#include "model/memory.h"

/* A little over half of n, and one less than n modulo a number with many divisors. So any few rungs
 * in a row leave every remainder of a short period, and no code can hide in one. */
static unsigned long rung_below(unsigned long n) {
    unsigned long half = n - n / 2, modulus = n >= 4000 ? 240 : n >= 200 ? 12 : 2;
    return n <= 3 ? n - 1 : half + (n - 1 - half) % modulus;
}

unsigned long next_rung(struct evidence evidence, unsigned long first_n, unsigned long top) {
    unsigned long lowest = NONE;
    for (unsigned long n = top; n >= first_n; n = n == top ? n - 1 : rung_below(n)) {
        if (!was_tried(evidence, n))
            lowest = n;
        if (n == 0)
            break;
    }
    return lowest;
}

unsigned long highest_like(unsigned long n, unsigned long top) {
    static const unsigned long moduli[] = {126000, 5040, 240, 12};
    for (size_t i = 0; i < COUNT_OF(moduli) && n < top; i++)
        if (top - n >= 4 * moduli[i])
            return top - (top - n) % moduli[i];
    return n;
}

unsigned long rung_above(unsigned long n) {
    if (n >= LARGEST_N / 2)
        return n < LARGEST_N ? LARGEST_N : NONE;
    return n < 2 ? n + 1 : 2 * n - (n % 2 == 0);
}

bool is_covered(struct evidence evidence, unsigned long first_n, unsigned long top) {
    bool has_parity[2] = {false, false};
    unsigned long n = first_n;
    for (bool is_close = was_tried(evidence, n); is_close;) {
        has_parity[n % 2] |= n >= top / 2;
        if (n >= top)
            return top == first_n || (has_parity[0] && has_parity[1]);
        unsigned long next = n_of(first_that(evidence, any_ending, n + 1));
        is_close = next != NONE && next - n <= (n ? n : 1);
        n = next;
    }
    return false;
}

bool has_both_parities_at(struct evidence evidence, unsigned long first_n, unsigned long top) {
    return top <= first_n || was_tried(evidence, top - 1);
}
