/* The call is outside the guarded region, but a longjmp could still come back to this frame for
 * as long as the function has not returned. */
#include "impl.h"

#include <setjmp.h>

static void sum(mpz_t total, unsigned long n) {
    if (n == 0)
        return;
    jmp_buf handler;
    if (setjmp(handler) == 0)
        mpz_add_ui(total, total, n);
    sum(total, n - 1);
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, 0);
    sum(result, n);
}

IMPLEMENTATION(.run = run, .summary = "setjmp elsewhere in the function",
               .algorithm = "n additions");
