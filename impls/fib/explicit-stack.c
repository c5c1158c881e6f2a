/* `naive-linear` with its frames in a heap array: push on the way down, pop and do the pending
 * work on the way up. The stack is constant, and the heap linear. */
#include "heap-stack.h"
#include "impl.h"

struct frame {
    unsigned long n;
};

static void fib(mpz_t current, mpz_t next, unsigned long n) {
    struct heap_stack stack = {0};
    for (; n > 0; n--) {
        struct frame *frame = heap_stack_push(&stack, sizeof *frame);
        frame->n = n;
        TRACE("push fib(%lu)", frame->n);
    }
    mpz_set_ui(current, 0);
    mpz_set_ui(next, 1);
    while (!heap_stack_is_empty(&stack)) {
        const struct frame *frame = heap_stack_pop(&stack, sizeof *frame);
        (void)frame; /* the pending work happens not to need its n */
        mpz_add(current, current, next);
        mpz_swap(current, next);
        TRACE("pop fib(%lu) = %Zd", frame->n, current);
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
