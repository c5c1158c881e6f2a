/* This is `naive` in continuation-passing style. The work that is left after the call becomes a
 * closure on the heap, which points to the work after that. Every call is then a tail call. The
 * heap is linear, and the stack is constant if the compiler turns those calls into jumps. */
#include "closure.h"
#include "impl.h"
#include "tree.h"

struct continuation {
    void (*resume)(struct continuation *self, mpz_t total);
    struct continuation *after;
    const struct node *node;
};

static void sum(mpz_t total, const struct node *node, struct continuation *after);

static void add_key_and_right(struct continuation *self, mpz_t total) {
    struct continuation *after = self->after;
    const struct node *node = self->node;
    mpz_add_ui(total, total, node->key);
    TRACE_POP("resume node %lu: %Zd", node->key, total);
    free(self);
    sum(total, node->right, after);
}

static void finish(struct continuation *self, mpz_t total) {
    (void)total;
    free(self);
}

static void sum(mpz_t total, const struct node *node, struct continuation *after) {
    if (!node) {
        after->resume(after, total);
    } else {
        TRACE_CALL("sum(total=%Zd, node=%lu)", total, node->key);
        TRACE_PUSH("capture: node %lu", node->key);
        sum(total, node->left, CAPTURE(struct continuation, add_key_and_right, after, node));
    }
}

static void run(mpz_t result, unsigned long n) {
    (void)n;
    mpz_set_ui(result, 0);
    sum(result, prepared_input(), CAPTURE(struct continuation, .resume = finish));
}

IMPLEMENTATION(.run = run, .summary = "Pending work is a chain of closures; tail calls only",
               .algorithm = "n additions", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 12);
