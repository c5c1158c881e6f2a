/* A local's address goes to code that the compiler cannot see. That code may have kept it for the
 * callee, so the local's frame must outlive the call. */
#include "impl.h"

static void add(mpz_t total, const unsigned long *term) {
    mpz_add_ui(total, total, *term);
}

static void (*volatile add_unseen)(mpz_t, const unsigned long *) = add;

static void sum(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    unsigned long term = n;
    add_unseen(total, &term);
    sum(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "A local's address escapes", .algorithm = "n additions");
