/* Morris's walk keeps the way back in the tree itself. Before it goes left from a node, it points
 * the last node of that side, whose right link is free, back at the node. It undoes that on its
 * return. Stack and heap are constant, but nobody else may read the tree meanwhile. */
#include "impl.h"
#include "tree.h"

static struct node *last_on_the_left(const struct node *node) {
    struct node *last = node->left;
    while (last && last->right && last->right != node)
        last = last->right;
    return last;
}

static void sum(mpz_t total, struct node *node) {
    while (node) {
        struct node *last = last_on_the_left(node);
        if (last && !last->right) {
            TRACE("link node %lu back to node %lu", last->key, node->key);
            last->right = node;
            node = node->left;
        } else {
            if (last)
                last->right = NULL;
            mpz_add_ui(total, total, node->key);
            TRACE("visit node %lu: %Zd", node->key, total);
            node = node->right;
        }
    }
}

static void run(mpz_t result, unsigned long n) {
    (void)n;
    mpz_set_ui(result, 0);
    sum(result, prepared_input());
}

IMPLEMENTATION(.run = run, .summary = "Keeps the way back in the tree itself",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .order = 16);
