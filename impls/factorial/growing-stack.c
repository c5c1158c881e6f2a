/* This is `naive`, on a stack of segments from the heap. Each level checks how much stack is
 * left, and moves to the next segment if that is too little. The thread's own stack is constant,
 * and the heap is linear.
 *
 * The segments are kept for the next call, whereas `explicit-stack` frees its array every time.
 * That favours this strategy when repeated calls are timed. */
#include "impl.h"
#include "segments.h"

struct arguments {
    mpz_ptr result;
    unsigned long n;
};

static void on_new_segment(mpz_t result, unsigned long n);

static void factorial(mpz_t result, unsigned long n) {
    if (!stack_has_room(SEGMENT_RESERVE)) {
        on_new_segment(result, n);
        return;
    }
    TRACE_CALL("factorial(%lu)", n);
    if (n == 0) {
        mpz_set_ui(result, 1);
    } else {
        factorial(result, n - 1);
        mpz_mul_ui(result, result, n);
    }
    TRACE_RETURN("%Zd", result);
}

static void go_on(void *captured) {
    const struct arguments *call = captured;
    factorial(call->result, call->n);
}

/* If this were inlined, its struct would add to the frame of every level. */
__attribute__((noinline)) static void on_new_segment(mpz_t result, unsigned long n) {
    on_next_segment(go_on, &(struct arguments){result, n});
}

static void run(mpz_t result, unsigned long n) {
    on_new_segment(result, n);
}

IMPLEMENTATION(.run = run, .summary = "The recursion, on stack segments from the heap",
               .algorithm = "n multiplications", .stack = STACK_CONSTANT, .keeps_memory = true,
               .order = 14);
