#include "program/explore/find_shapes.h"

#include "base/memory.h"
#include "program/explore/constructs.h"
#include "program/explore/reduce_crash.h"

#include <stdlib.h>

/* A runtime that keeps its frames on the heap shows nothing until it overflows, and some hold far
 * more than DEEP_N. So if nothing has overflowed, the shortest valid splits go all the way. */
static void go_deepest(struct oracle *oracle, struct splits all, size_t usual_peak,
                       struct recursions *found) {
    struct splits shortest = {0};
    struct kinds marks = {0};
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i].depth == UNLIMITED || found->items[i].cycle.count)
            return;
    for (int count = 1; count <= 2; count++)
        for (const struct split *each = all.items; each < all.items + all.count; each++)
            if (each->is_valid && __builtin_popcountll(each->marks) == count &&
                kinds_add(&marks, each->marks))
                APPEND(shortest, *each);
    find_recursions(oracle, shortest, oracle->deepest_n, usual_peak, found);
    kinds_free(&marks);
    free(shortest.items);
}

struct recursions explore(struct oracle *oracle, struct samples samples) {
    struct recursions found = {0};
    struct constructs known = {0};
    struct splits all = {0};
    /* The least, since a sample that goes deep would hide a limited recursion in another. */
    size_t usual_peak = 0;
    for (const struct sample *each = samples.items; each < samples.items + samples.count; each++)
        if (each->trial.ending == ACCEPTED && (!usual_peak || each->trial.peak < usual_peak))
            usual_peak = each->trial.peak;
    for (struct sample *each = samples.items; each < samples.items + samples.count; each++) {
        if (each->trial.ending == OVERFLOWED) {
            each->has_shape =
                reduce_crash(oracle, each->text, each->trial.cycle, usual_peak, &found);
            continue;
        }
        size_t first = all.count;
        find_constructs(oracle, each->text, &known, &all);
        if (all.count > first)
            find_recursions(oracle, (struct splits){all.items + first, all.count - first}, DEEP_N,
                            usual_peak, &found);
    }
    go_deepest(oracle, all, usual_peak, &found);
    keep_distinct(&found);
    shorten(oracle, found, usual_peak);
    keep_distinct(&found);
    constructs_free(&known);
    free(all.items);
    return found;
}
