#include "impl.h"

#include <math.h>

static double result_bits(double n) {
    return lgamma(n + 1) / log(2);
}

FUNCTION(.summary =
             "n!. Forms that multiply upward from 1 gain a little, from smaller partial products",
         .reference = mpz_fac_ui, .result_bits = result_bits, .sizes = {10, 100, 1000, 10000},
         .typical_n = 1000, .range = 30000, .gate_small_stack_only = true, .baseline = "loop",
         .eval_default = "trampoline", .order = 3);
