/* This is `naive` with its frames in a heap array, and with the same additions and allocations.
 * The stack is constant, but the time is as exponential as before: moving the frames does not
 * mend the algorithm. */
#include "heap-stack.h"
#include "impl.h"

/* A call of fib(n) that is waiting for fib(n - 1), or that has it and is waiting for fib(n - 2). */
struct frame {
    unsigned long n;
    bool has_first;
    mpz_t first;
};

static void descend(struct heap_stack *stack, mpz_t result, unsigned long n) {
    for (; n >= 2; n--) {
        struct frame *frame = heap_stack_push(stack, sizeof *frame);
        frame->n = n;
        frame->has_first = false;
        TRACE_PUSH("push fib(%lu)", n);
    }
    mpz_set_ui(result, n);
}

static void run(mpz_t result, unsigned long n) {
    struct heap_stack stack = {0};
    descend(&stack, result, n);
    while (!heap_stack_is_empty(&stack)) {
        struct frame *frame = heap_stack_top(&stack, sizeof *frame);
        if (!frame->has_first) {
            mpz_init(frame->first);
            mpz_swap(frame->first, result);
            frame->has_first = true;
            descend(&stack, result, frame->n - 2);
        } else {
            mpz_swap(frame->first, result);
            mpz_add(result, result, frame->first);
            mpz_clear(frame->first);
            TRACE_POP("pop fib(%lu) = %Zd", frame->n, result);
            heap_stack_pop(&stack, sizeof *frame);
        }
    }
    heap_stack_free(&stack);
}

IMPLEMENTATION(.run = run, .summary = "The tree of two calls, with its frames on the heap",
               .algorithm = "two-call tree", .stack = STACK_CONSTANT, .exponential = true,
               .try_instead = "explicit-stack", .order = 19);
