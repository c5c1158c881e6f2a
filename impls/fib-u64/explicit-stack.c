/* This is `naive-linear` with its frames in an array on the heap. One loop pushes a frame for
 * each call. Another pops each frame, and does the work that was left after that call. The stack
 * is constant, and the heap is linear.
 *
 * That work does not need n. So a frame says only what to do next, as a return address does. */
#include "heap-stack.h"
#include "impl.h"
#include "pair.h"

struct frame {
    enum { FINISH, ADD_PAIR } pending;
};

static void push(struct heap_stack *stack, struct frame pushed) {
    struct frame *frame = heap_stack_push(stack, sizeof *frame);
    *frame = pushed;
}

static struct frame pop(struct heap_stack *stack) {
    const struct frame *frame = heap_stack_pop(stack, sizeof *frame);
    return *frame;
}

static struct pair fib(unsigned long n) {
    struct heap_stack stack = {0};
    push(&stack, (struct frame){FINISH});
    for (; n > 0; n--) {
        push(&stack, (struct frame){ADD_PAIR});
        TRACE_PUSH("push fib(%lu)", n);
    }
    struct pair pair = {0, 1};
    while (pop(&stack).pending == ADD_PAIR) {
        pair = following(pair);
        TRACE_POP("pop (%lu, %lu)", pair.current, pair.next);
    }
    heap_stack_free(&stack);
    return pair;
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, fib(n).current);
}

IMPLEMENTATION(.run = run, .summary = "The recursion, with its frames on the heap",
               .algorithm = "n additions", .stack = STACK_CONSTANT,
               .same_frames_as = "naive-linear", .range = 1000000, .order = 4);
