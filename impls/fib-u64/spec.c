#include "impl.h"

/* This uses fast doubling, modulo 2^64 at every step, so the whole of F(n) need not fit in memory.
 */
static void reference(mpz_t result, unsigned long n) {
    uint64_t current = 0, next = 1;
    for (int bit = 63; bit >= 0; bit--) {
        uint64_t even = current * (2 * next - current);
        uint64_t odd = current * current + next * next;
        bool bit_is_set = (n >> bit) % 2 == 1;
        current = bit_is_set ? odd : even;
        next = bit_is_set ? even + odd : odd;
    }
    mpz_set_ui(result, current);
}

FUNCTION(.summary = "F(n) modulo 2^64, in machine words", .reference = reference,
         .sizes = {10, 20, 100, 1000, 10000, 100000}, .typical_n = 10000, .range = 10000000,
         .baseline = "loop", .eval_default = "trampoline", .machine_words = true, .order = 6);
