/* This is `naive` with its frames in an array on the heap. One loop pushes a frame for each
 * call. Another pops each frame, and does the work that was left after that call. The stack is
 * constant, and the heap is linear. */
#include "heap-stack.h"
#include "impl.h"

struct frame {
    unsigned long n;
};

static void factorial(mpz_t result, unsigned long n) {
    struct heap_stack stack = {0};
    for (; n > 0; n--) {
        struct frame *frame = heap_stack_push(&stack, sizeof *frame);
        frame->n = n;
        TRACE_PUSH("push factorial(%lu)", frame->n);
    }
    mpz_set_ui(result, 1);
    while (!heap_stack_is_empty(&stack)) {
        const struct frame *frame = heap_stack_pop(&stack, sizeof *frame);
        mpz_mul_ui(result, result, frame->n);
        TRACE_POP("pop factorial(%lu) = %Zd", frame->n, result);
    }
    heap_stack_free(&stack);
}

static void run(mpz_t result, unsigned long n) {
    factorial(result, n);
}

IMPLEMENTATION(.run = run, .summary = "The recursion, with its frames on the heap",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT, .same_frames_as = "naive",
               .order = 4);
