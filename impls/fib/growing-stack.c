/* This is `naive-linear`, on a stack of segments from the heap. Each level checks how much stack
 * is left, and moves to the next segment if that is too little. The thread's own stack is
 * constant, and the heap is linear.
 *
 * The segments are kept for the next call, whereas `explicit-stack` frees its array every time.
 * That favours this strategy when repeated calls are timed. */
#include "impl.h"
#include "segments.h"

struct arguments {
    mpz_ptr current, next;
    unsigned long n;
};

static void on_new_segment(mpz_t current, mpz_t next, unsigned long n);

static void fib(mpz_t current, mpz_t next, unsigned long n) {
    if (!stack_has_room(SEGMENT_RESERVE)) {
        on_new_segment(current, next, n);
        return;
    }
    TRACE_CALL("fib(%lu)", n);
    if (n == 0) {
        mpz_set_ui(current, 0);
        mpz_set_ui(next, 1);
    } else {
        fib(current, next, n - 1);
        mpz_add(current, current, next);
        mpz_swap(current, next);
    }
    TRACE_RETURN("(%Zd, %Zd)", current, next);
}

static void go_on(void *captured) {
    const struct arguments *call = captured;
    fib(call->current, call->next, call->n);
}

/* If this were inlined, its struct would add to the frame of every level. */
__attribute__((noinline)) static void on_new_segment(mpz_t current, mpz_t next, unsigned long n) {
    on_next_segment(go_on, &(struct arguments){current, next, n});
}

static void run(mpz_t result, unsigned long n) {
    mpz_t next;
    mpz_init(next);
    on_new_segment(result, next, n);
    mpz_clear(next);
}

IMPLEMENTATION(.run = run, .summary = "The recursion, on stack segments from the heap",
               .algorithm = "n additions", .stack = STACK_CONSTANT, .keeps_memory = true,
               .order = 14);
