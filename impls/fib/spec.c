#include "impl.h"

#include <math.h>

/* F(n) grows by the golden ratio. */
static double result_bits(double n) {
    return n * log2((1 + sqrt(5)) / 2);
}

FUNCTION(.summary = "The Fibonacci number F(n), with F(0) = 0", .reference = mpz_fib_ui,
         .result_bits = result_bits, .sizes = {10, 20, 100, 1000, 10000, 50000}, .typical_n = 1000,
         .range = 50000, .gate_small_stack_only = true, .baseline = "loop",
         .eval_default = "trampoline", .showcase_n = 10000, .contrast_n = 30,
         .contrast = "naive,naive-linear,accumulator", .order = 2);
