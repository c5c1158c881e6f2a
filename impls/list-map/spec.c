#include "impl.h"
#include "list.h"

/* The list is always built in the same block. A new block would take the memory that the last call
 * freed, and the next call would then be timed with page faults. */
static void *prepare(unsigned long n) {
    static struct cell *cells;
    cells = realloc(cells, (n + 1) * sizeof *cells);
    if (!cells)
        abort();
    for (unsigned long i = 0; i < n; i++)
        cells[i] = (struct cell){i + 1, i + 1 < n ? &cells[i + 1] : NULL};
    return n ? cells : NULL;
}

/* The sum of the cubes is the square of the sum, C(n + 1, 2). */
static void reference(mpz_t result, unsigned long n) {
    mpz_set_ui(result, n);
    mpz_add_ui(result, result, 1);
    mpz_bin_ui(result, result, 2);
    mpz_mul(result, result, result);
    mpz_tdiv_r_2exp(result, result, 64);
}

FUNCTION(.summary = "Squares each cell of the list 1 to n into a new list", .prepare = prepare,
         .reference = reference, .sizes = {10, 100, 1000, 10000}, .typical_n = 1000,
         .range = 100000, .gate_small_stack_only = true, .baseline = "loop", .eval_default = "loop",
         .heading = "What if the result is a structure?",
         .idea = "list-map copies a list and squares each cell. All that is left after its call is "
                 "to put a cell in front of the result. An accumulator builds the list backwards, "
                 "and must then reverse it. Destination passing makes the cell first, and hands "
                 "down the hole in it for the next call to fill.",
         .order = 10);
