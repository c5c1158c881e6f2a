#include "impl.h"

/* The binomial coefficient C(n + 1, 2). */
static void reference(mpz_t result, unsigned long n) {
    mpz_set_ui(result, n);
    mpz_add_ui(result, result, 1);
    mpz_bin_ui(result, result, 2);
    mpz_tdiv_r_2exp(result, result, 64);
}

FUNCTION(.summary = "1 + 2 + ... + n modulo 2^64, by a bytecode program of six instructions",
         .reference = reference, .sizes = {10, 100, 1000, 10000}, .typical_n = 1000,
         .range = 1000000, .baseline = "loop", .eval_default = "loop",
         .heading = "Why does C have musttail?",
         .idea = "An interpreter is usually a loop around a switch. It can instead give each "
                 "instruction a function, which ends by calling the next one's. Unless every such "
                 "call is a jump, the stack grows with each instruction that is run, so that style "
                 "needs the promise that musttail gives. This toy does little but jump, so its "
                 "times show how well one CPU predicts jumps, and can exaggerate the gain or hide "
                 "it.",
         .order = 11);
