/* The cell is made before the call, with a hole for the rest of the list, and the call is told
 * where that hole is. It is then a tail call, and the list is in order after one pass. A compiler
 * that does this by itself calls it tail recursion modulo cons. */
#include "impl.h"
#include "list.h"

static void map(const struct cell *list, struct cell **hole) {
    if (!list)
        return;
    TRACE_CALL("map(cell %lu)", list->value);
    *hole = cons(list->value * list->value, NULL);
    map(list->next, &(*hole)->next);
}

static void run(mpz_t result, unsigned long n) {
    (void)n;
    struct cell *mapped = NULL;
    map(prepared_input(), &mapped);
    mpz_set_ui(result, weigh_and_free(mapped));
}

IMPLEMENTATION(.run = run, .summary = "A tail call that hands down the hole to fill",
               .algorithm = "n cells", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 3);
