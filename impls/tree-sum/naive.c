/* The walk as it is written: left, key, right. It has an accumulator and ends in a tail call, but
 * the call for the left still has work after it. The input sets the depth: linear stack. */
#include "impl.h"
#include "tree.h"

static void sum(mpz_t total, const struct node *node) {
    if (!node)
        return;
    TRACE_CALL("sum(node %lu, %Zd)", node->key, total);
    sum(total, node->left);
    mpz_add_ui(total, total, node->key);
    sum(total, node->right);
}

static void run(mpz_t result, unsigned long n) {
    (void)n;
    mpz_set_ui(result, 0);
    sum(result, prepared_input());
}

IMPLEMENTATION(.run = run, .summary = "The textbook walk, with work after the first call",
               .algorithm = "n additions", .stack = STACK_LINEAR, .order = 1);
