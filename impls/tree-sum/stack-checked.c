/* `naive`, but each level checks its headroom and leaves by longjmp before the stack runs out.
 * Still linear, yet it never faults. The jump skips the frames in between, so only the entry may
 * own anything. */
#include "guard.h"
#include "impl.h"
#include "tree.h"

static void sum(mpz_t total, const struct node *node) {
    if (!node)
        return;
    if (!stack_has_room(GMP_RESERVE))
        guard_fail();
    TRACE_CALL("sum(node %lu, %Zd)", node->key, total);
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

IMPLEMENTATION(.run = run, .summary = "Turns back before the stack runs out",
               .algorithm = "n additions", .stack = STACK_LINEAR, .order = 9);
