/* This is `destination-passing` as a plain loop, so the stack is constant. The other strategies
 * are timed against it. */
#include "impl.h"
#include "list.h"

static void map(const struct cell *list, struct cell **hole) {
    for (; list; list = list->next) {
        *hole = cons(list->value * list->value, NULL);
        hole = &(*hole)->next;
    }
}

static void run(mpz_t result, unsigned long n) {
    (void)n;
    struct cell *mapped = NULL;
    map(prepared_input(), &mapped);
    mpz_set_ui(result, weigh_and_free(mapped));
}

IMPLEMENTATION(.run = run, .summary = "Plain iteration", .algorithm = "n cells",
               .stack = STACK_CONSTANT, .order = 6);
