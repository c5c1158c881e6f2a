/* This is `naive-linear` with its frames in an array on the heap. One loop pushes a frame for
 * each call. Another pops each frame, and does the work that was left after that call. The stack
 * is constant, and the heap is linear.
 *
 * That work does not need n. So a frame says only what to do next, as a return address does. */
#include "heap-stack.h"
#include "impl.h"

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

static void fib(mpz_t current, mpz_t next, unsigned long n) {
    struct heap_stack stack = {0};
    push(&stack, (struct frame){FINISH});
    for (; n > 0; n--) {
        push(&stack, (struct frame){ADD_PAIR});
        TRACE_PUSH("push fib(%lu)", n);
    }
    mpz_set_ui(current, 0);
    mpz_set_ui(next, 1);
    while (pop(&stack).pending == ADD_PAIR) {
        mpz_add(current, current, next);
        mpz_swap(current, next);
        TRACE_POP("pop (%Zd, %Zd)", current, next);
    }
    heap_stack_free(&stack);
}

static void run(mpz_t result, unsigned long n) {
    mpz_t next;
    mpz_init(next);
    fib(result, next, n);
    mpz_clear(next);
}

IMPLEMENTATION(.run = run, .summary = "The recursion, with its frames on the heap",
               .algorithm = "n additions", .stack = STACK_CONSTANT,
               .same_frames_as = "naive-linear", .order = 4);
