/* This is `naive`'s tree of two calls, with a table of the answers so far. Each is worked out
 * once, so the time is linear. The first descent is as deep as before, so the stack is still
 * linear, and the heap holds every number up to F(n). */
#include "impl.h"

#include <stdlib.h>

struct entry {
    bool is_known;
    mpz_t value;
};

static mpz_srcptr fib(struct entry *table, unsigned long n) {
    TRACE_CALL("fib(%lu)", n);
    struct entry *entry = &table[n];
    if (!entry->is_known) {
        mpz_init(entry->value);
        if (n < 2) {
            mpz_set_ui(entry->value, n);
        } else {
            mpz_srcptr first = fib(table, n - 1);
            mpz_add(entry->value, first, fib(table, n - 2));
        }
        entry->is_known = true;
    }
    TRACE_RETURN("%Zd", entry->value);
    return entry->value;
}

/* The table is new for each run, or a second run would time only a look-up. */
static void run(mpz_t result, unsigned long n) {
    struct entry *table = calloc(n + 1, sizeof *table);
    if (!table)
        abort();
    mpz_set(result, fib(table, n));
    for (unsigned long i = 0; i <= n; i++)
        if (table[i].is_known)
            mpz_clear(table[i].value);
    free(table);
}

IMPLEMENTATION(.run = run, .summary = "The tree of two calls, with a table of answers",
               .algorithm = "n additions", .stack = STACK_LINEAR, .range = 10000, .order = 15);
