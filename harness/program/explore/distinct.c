/* Drops each recursion that a simpler one already stands for. Only one that is at least as
 * dangerous can stand for another, so a limited recursion never hides an unlimited one. */
#include "program/explore/distinct.h"

#include <stdlib.h>

static size_t input_bytes_per_level(const struct split *split) {
    return split->shape.parts[OPEN].length + split->shape.parts[CLOSE].length;
}

static int by_preference(const void *left, const void *right) {
    const struct split *a = &((const struct recursion *)left)->split;
    const struct split *b = &((const struct recursion *)right)->split;
    if (a->is_valid != b->is_valid)
        return a->is_valid ? -1 : 1;
    if (input_bytes_per_level(a) != input_bytes_per_level(b))
        return input_bytes_per_level(a) < input_bytes_per_level(b) ? -1 : 1;
    return literal_nest_order(&a->shape, &b->shape);
}

static bool is_site_covered(struct recursions kept, uint64_t site, enum depth least_depth) {
    for (size_t i = 0; i < kept.count; i++)
        if (kept.items[i].depth >= least_depth && sites_contain(&kept.items[i].cycle, site))
            return true;
    return false;
}

static bool is_cycle_covered(struct recursions kept, const struct recursion *recursion) {
    for (size_t i = 0; i < recursion->cycle.count; i++)
        if (!is_site_covered(kept, recursion->cycle.items[i], recursion->depth))
            return false;
    return true;
}

/* Whether the recursion's open has all the syntax of a kept one's, as `- (` has that of `(`. */
static bool extends_a_kept_open(struct recursions kept, const struct recursion *recursion) {
    for (size_t i = 0; i < kept.count; i++) {
        uint64_t kept_bits = kept.items[i].split.syntax_bits;
        bool has_all_bits = (recursion->split.syntax_bits & kept_bits) == kept_bits;
        if (has_all_bits && kept.items[i].depth >= recursion->depth)
            return true;
    }
    return false;
}

static bool is_duplicate(struct recursions kept, const struct recursion *recursion) {
    if (recursion->cycle.count > 0)
        return is_cycle_covered(kept, recursion);
    /* With no cycle, there is only the text to go by. */
    return extends_a_kept_open(kept, recursion);
}

void keep_distinct(struct recursions *recursions) {
    if (recursions->count == 0)
        return;
    qsort(recursions->items, recursions->count, sizeof *recursions->items, by_preference);
    /* The ones that are kept move to the front of the same array. */
    struct recursions kept = {.items = recursions->items, .count = 0};
    for (size_t i = 0; i < recursions->count; i++) {
        if (is_duplicate(kept, &recursions->items[i]))
            continue;
        kept.items[kept.count] = recursions->items[i];
        kept.count++;
    }
    recursions->count = kept.count;
}
