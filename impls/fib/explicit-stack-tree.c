/* `naive`'s tree with the calls still to make in a heap array; the leaves add up to the result.
 * The stack is constant, but the time is as exponential as before: moving the frames does not
 * mend the algorithm. */
#include "heap-stack.h"
#include "impl.h"

struct frame {
    unsigned long n;
};

static void push(struct heap_stack *stack, unsigned long n) {
    struct frame *frame = heap_stack_push(stack, sizeof *frame);
    frame->n = n;
    TRACE("push fib(%lu)", n);
}

static void run(mpz_t result, unsigned long n) {
    struct heap_stack stack = {0};
    mpz_set_ui(result, 0);
    push(&stack, n);
    while (!heap_stack_is_empty(&stack)) {
        const struct frame *frame = heap_stack_pop(&stack, sizeof *frame);
        n = frame->n;
        TRACE("pop fib(%lu)", n);
        if (n < 2) {
            mpz_add_ui(result, result, n);
        } else {
            push(&stack, n - 2);
            push(&stack, n - 1);
        }
    }
    heap_stack_free(&stack);
}

IMPLEMENTATION(.run = run, .summary = "The tree of two calls, with its frames on the heap",
               .algorithm = "two-call tree", .stack = STACK_CONSTANT, .exponential = true,
               .try_instead = "explicit-stack", .order = 14);
