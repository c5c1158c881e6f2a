/* This is `naive`, but each level checks how much stack is left, and leaves by longjmp if that
 * is too little. The stack is still linear, but it never overflows. The jump skips the levels in
 * between and runs no clean-up, so only `run` may own memory. */
#include "guard.h"
#include "impl.h"
#include "tree.h"

static void sum(mpz_t total, const struct node *node) {
    if (!node)
        return;
    if (!stack_has_room(GMP_RESERVE))
        guard_fail();
    TRACE_CALL("sum(total=%Zd, node=%lu)", total, node->key);
    sum(total, node->left);
    mpz_add_ui(total, total, node->key);
    sum(total, node->right);
}

static void run(mpz_t result, unsigned long n) {
    (void)n;
    mpz_set_ui(result, 0);
    struct guard guard;
    if (setjmp(*guard_enter(&guard)) == 0) {
        sum(result, prepared_input());
        guard_leave(&guard);
    } else {
        turned_back();
    }
}

IMPLEMENTATION(.run = run, .summary = "Stops before the stack runs out", .algorithm = "n additions",
               .stack = STACK_LINEAR, .order = 9);
