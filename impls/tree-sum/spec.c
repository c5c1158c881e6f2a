#include "impl.h"
#include "tree.h"

#include <stdlib.h>

/* A spine of n / 2 nodes that turns left and right by turns, each with a leaf on its other side.
 * So whichever of the two calls is made the tail call, the other still goes n / 4 deep. */
static void *prepare(unsigned long n) {
    struct node *nodes = n ? calloc(n, sizeof *nodes) : NULL;
    for (unsigned long i = 0; i < n; i++)
        nodes[i].key = i + 1;
    for (unsigned long i = 0; i < n; i += 2) {
        struct node *leaf = i + 1 < n ? &nodes[i + 1] : NULL;
        struct node *spine = i + 2 < n ? &nodes[i + 2] : NULL;
        nodes[i].left = i % 4 == 0 ? spine : leaf;
        nodes[i].right = i % 4 == 0 ? leaf : spine;
    }
    return nodes;
}

/* The binomial coefficient C(n + 1, 2). */
static void reference(mpz_t result, unsigned long n) {
    mpz_set_ui(result, n);
    mpz_add_ui(result, result, 1);
    mpz_bin_ui(result, result, 2);
}

FUNCTION(.summary = "The sum of the keys 1 to n in a binary tree that is n / 2 deep",
         .prepare = prepare, .reference = reference, .sizes = {10, 100, 1000, 10000, 100000},
         .typical_n = 10000, .range = 100000, .gate_small_stack_only = true, .baseline = "morris",
         .eval_default = "explicit-stack", .order = 9);
