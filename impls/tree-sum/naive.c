/* This visits the left side, the key and then the right side. It has an accumulator and ends in
 * a tail call, but work is still left after the call for the left side. The stack is linear in
 * the depth of the tree. */
#include "impl.h"
#include "tree.h"

static void sum(mpz_t total, const struct node *node) {
    if (!node)
        return;
    TRACE_CALL("sum(total=%Zd, node=%lu)", total, node->key);
    sum(total, node->left);
    mpz_add_ui(total, total, node->key);
    sum(total, node->right);
}

static void run(mpz_t result, unsigned long n) {
    (void)n;
    mpz_set_ui(result, 0);
    sum(result, prepared_input());
}

IMPLEMENTATION(.run = run, .summary = "The plain walk, with work after the first call",
               .algorithm = "n additions", .stack = STACK_LINEAR, .order = 1);
