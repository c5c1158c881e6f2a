#include "impl.h"

#include <math.h>

static double result_bits(double n) {
    return lgamma(n + 1) / log(2);
}

/* Every form that makes n multiplications makes them in the order that `naive` does, from 1 up. The
 * other order has larger partial products, and would cost a tenth more. */
FUNCTION(.summary = "n!", .reference = mpz_fac_ui, .result_bits = result_bits,
         .sizes = {10, 100, 1000, 10000}, .typical_n = 1000, .range = 10000,
         .gate_small_stack_only = true, .baseline = "loop", .eval_default = "trampoline",
         .order = 3);
