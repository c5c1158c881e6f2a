/* This is `naive`, on a stack of segments from the heap. Each level checks how much stack is
 * left, and moves to the next segment if that is too little. The thread's own stack is constant,
 * and the heap is linear.
 *
 * The segments are kept for the next call, whereas `explicit-stack` frees its array every time.
 * That favours this strategy when repeated calls are timed. */
#include "impl.h"
#include "segments.h"
#include "tree.h"

struct arguments {
    mpz_ptr total;
    const struct node *node;
};

static void on_new_segment(mpz_t total, const struct node *node);

static void sum(mpz_t total, const struct node *node) {
    if (!node)
        return;
    if (!stack_has_room(SEGMENT_RESERVE)) {
        on_new_segment(total, node);
        return;
    }
    TRACE_CALL("sum(total=%Zd, node=%lu)", total, node->key);
    sum(total, node->left);
    mpz_add_ui(total, total, node->key);
    sum(total, node->right);
}

static void go_on(void *captured) {
    const struct arguments *call = captured;
    sum(call->total, call->node);
}

/* If this were inlined, its struct would add to the frame of every level. */
__attribute__((noinline)) static void on_new_segment(mpz_t total, const struct node *node) {
    on_next_segment(go_on, &(struct arguments){total, node});
}

static void run(mpz_t result, unsigned long n) {
    (void)n;
    mpz_set_ui(result, 0);
    on_new_segment(result, prepared_input());
}

IMPLEMENTATION(.run = run, .summary = "The recursion, on stack segments from the heap",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .keeps_memory = true,
               .order = 14);
