/* Orders recursions by how simple their shapes are, and finds the duplicates among them. */
#include "program/explore/distinct.h"

#include "base/limits.h"
#include "base/memory.h"
#include "program/explore/encoding.h"

#include <stdlib.h>

/* Pieces that are repeated as they are count as simpler than any shape with escapes. */
static size_t bytes_per_level(const struct candidate *candidate) {
    if (!candidate->encoding)
        return SIZE_MAX;
    return candidate->nest.parts[OPEN].length + candidate->nest.parts[CLOSE].length;
}

static bool is_wide(const struct candidate *candidate) {
    return candidate->encoding && candidate->encoding->name;
}

static int by_simplicity(const void *left, const void *right) {
    const struct candidate *a = &((const struct recursion *)left)->candidate;
    const struct candidate *b = &((const struct recursion *)right)->candidate;
    if (a->is_valid != b->is_valid)
        return a->is_valid ? -1 : 1;
    if (bytes_per_level(a) != bytes_per_level(b))
        return count_order(bytes_per_level(a), bytes_per_level(b));
    if (is_wide(a) != is_wide(b))
        return is_wide(a) ? 1 : -1;
    return shape_order(a->input.shape, b->input.shape);
}

void sort_by_simplicity(struct recursions recursions) {
    if (recursions.count > 0)
        qsort(recursions.items, recursions.count, sizeof *recursions.items, by_simplicity);
}

static bool is_as_dangerous(const struct recursion *other, const struct recursion *recursion) {
    /* A cycle of names, which overflows with no n, is another fault than a long chain of names. */
    if (shape_depends_on_n(other->candidate.input.shape) !=
        shape_depends_on_n(recursion->candidate.input.shape))
        return false;
    if (other->depth != LIMITED || recursion->depth != LIMITED)
        return other->depth >= recursion->depth;
    if (recursion->has_gone_wrong && !other->has_gone_wrong)
        return false;
    return other->peak + NOISE_BYTES >= recursion->peak;
}

static bool is_site_covered(struct recursions others, const struct recursion *recursion,
                            uint64_t site) {
    for (size_t i = 0; i < others.count; i++) {
        const struct recursion *other = &others.items[i];
        if (sites_contain(&other->cycle, site) && is_as_dangerous(other, recursion))
            return true;
    }
    return false;
}

/* Whether the recursion's open has all the syntax of another's, as `- (` has that of `(`. */
static bool extends_another_open(struct recursions others, const struct recursion *recursion) {
    if (!recursion->candidate.encoding)
        return false;
    for (size_t i = 0; i < others.count; i++) {
        const struct recursion *other = &others.items[i];
        uint64_t bits = other->candidate.syntax_bits;
        bool has_all_bits = (recursion->candidate.syntax_bits & bits) == bits;
        if (other->candidate.encoding && has_all_bits && is_as_dangerous(other, recursion))
            return true;
    }
    return false;
}

bool is_duplicate(struct recursions others, const struct recursion *recursion) {
    /* With no cycle, there is only the text to go by. */
    if (recursion->cycle.count == 0)
        return extends_another_open(others, recursion);
    for (size_t i = 0; i < recursion->cycle.count; i++)
        if (!is_site_covered(others, recursion, recursion->cycle.items[i]))
            return false;
    return true;
}

bool is_duplicate_of_simpler(struct recursions others, const struct recursion *recursion) {
    struct recursions simpler = {0};
    for (size_t i = 0; i < others.count; i++)
        if (by_simplicity(&others.items[i], recursion) < 0)
            APPEND(simpler, others.items[i]);
    bool is_covered = is_duplicate(simpler, recursion);
    free(simpler.items);
    return is_covered;
}

size_t move_duplicates_last(struct recursions recursions) {
    sort_by_simplicity(recursions);
    struct recursions kept = {.items = recursions.items, .count = 0};
    for (size_t i = 0; i < recursions.count; i++) {
        if (is_duplicate(kept, &recursions.items[i]))
            continue;
        struct recursion duplicate = recursions.items[kept.count];
        recursions.items[kept.count] = recursions.items[i];
        recursions.items[i] = duplicate;
        kept.count++;
    }
    return kept.count;
}
