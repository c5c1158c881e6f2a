/* This follows the definition. A cell is still to be made after the call, so every level keeps a
 * frame until the list ends. The stack is linear. */
#include "impl.h"
#include "list.h"

static struct cell *map(const struct cell *list) {
    if (!list)
        return NULL;
    TRACE_CALL("map(cell %lu)", list->value);
    return cons(list->value * list->value, map(list->next));
}

static void run(mpz_t result, unsigned long n) {
    (void)n;
    mpz_set_ui(result, weigh_and_free(map(prepared_input())));
}

IMPLEMENTATION(.run = run, .summary = "The plain definition, with work after the call",
               .algorithm = "n cells", .stack = STACK_LINEAR, .order = 1);
