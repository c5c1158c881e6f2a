/* The list so far is an argument, so nothing is left to do after the call. It comes out backwards,
 * and a second pass reverses it. The stack is constant where the compiler turns the call into a
 * jump. */
#include "impl.h"
#include "list.h"

static struct cell *map(const struct cell *list, struct cell *so_far) {
    if (!list)
        return so_far;
    TRACE_CALL("map(cell %lu)", list->value);
    return map(list->next, cons(list->value * list->value, so_far));
}

static struct cell *reversed(struct cell *list) {
    struct cell *so_far = NULL;
    while (list) {
        struct cell *next = list->next;
        list->next = so_far;
        so_far = list;
        list = next;
    }
    return so_far;
}

static void run(mpz_t result, unsigned long n) {
    (void)n;
    mpz_set_ui(result, weigh_and_free(reversed(map(prepared_input(), NULL))));
}

IMPLEMENTATION(.run = run, .summary = "A tail call that builds the list backwards; then a reversal",
               .algorithm = "n cells", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 2);
