/* This is `naive` with its frames in an array on the heap. It pushes a frame for each call for
 * the left side. It then pops a frame, and does the work that was left after that call. The
 * stack is constant, and the heap is linear. */
#include "heap-stack.h"
#include "impl.h"
#include "tree.h"

struct frame {
    const struct node *node;
};

static void sum(mpz_t total, const struct node *node) {
    struct heap_stack stack = {0};
    while (node || !heap_stack_is_empty(&stack)) {
        for (; node; node = node->left) {
            struct frame *frame = heap_stack_push(&stack, sizeof *frame);
            frame->node = node;
            TRACE_PUSH("push node %lu", node->key);
        }
        const struct frame *frame = heap_stack_pop(&stack, sizeof *frame);
        mpz_add_ui(total, total, frame->node->key);
        TRACE_POP("pop node %lu: %Zd", frame->node->key, total);
        node = frame->node->right;
    }
    heap_stack_free(&stack);
}

static void run(mpz_t result, unsigned long n) {
    (void)n;
    mpz_set_ui(result, 0);
    sum(result, prepared_input());
}

IMPLEMENTATION(.run = run, .summary = "The recursion, with its frames on the heap",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .same_frames_as = "naive",
               .order = 4);
