/* The call goes to a function with another signature, which cannot be inlined. The compiler
 * cannot make a loop of that: it has to jump from one function into another. */
#include "impl.h"

__attribute__((noinline)) static void sum(mpz_t total, unsigned long n);

__attribute__((noinline)) void add_and_go_on(mpz_t total, unsigned long term, unsigned long rest) {
    mpz_add_ui(total, total, term);
    sum(total, rest);
}

static void sum(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    add_and_go_on(total, n, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "A call to a different function", .algorithm = "n additions");
