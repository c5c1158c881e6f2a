/* The callee takes more arguments than fit in registers. The rest go on the stack, and a caller
 * that was given none there has no place for them but its own frame. */
#include "impl.h"

__attribute__((noinline)) static void sum(mpz_t total, unsigned long n);

__attribute__((noinline)) void add_parts(mpz_t total, unsigned long rest, unsigned long a,
                                         unsigned long b, unsigned long c, unsigned long d,
                                         unsigned long e, unsigned long f, unsigned long g,
                                         unsigned long h) {
    mpz_add_ui(total, total, a + b + c + d + e + f + g + h);
    sum(total, rest);
}

static void sum(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    unsigned long part = n / 8;
    add_parts(total, n - 1, part, part, part, part, part, part, part, n - 7 * part);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "More stack arguments than the caller has",
               .algorithm = "n additions");
