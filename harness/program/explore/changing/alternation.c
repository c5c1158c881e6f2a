/* Alternation. From `[[[` and `{{{`, which each have a depth limit, it makes `[{[{[{`. That has no
 * limit if each construct starts the other's count again, and twice the depth if they count apart.
 */
#include "base/memory.h"
#include "program/explore/changing/checks.h"
#include "program/explore/distinct.h"
#include "program/explore/encoding.h"
#include "program/explore/join.h"

#include <stdlib.h>
#include <sys/param.h>

/* Every pair of this many of the simplest shapes is tried. */
enum { MOST_SHAPES = 16 };

/* Whether the open has all the syntax of a chosen one, and its recursion nothing new. */
static bool repeats_a_chosen_shape(struct recursions chosen, const struct recursion *recursion) {
    for (size_t i = 0; i < chosen.count; i++) {
        uint64_t bits = chosen.items[i].candidate.syntax_bits;
        bool has_all_bits = (recursion->candidate.syntax_bits & bits) == bits;
        if (has_all_bits && sites_are_within(&recursion->cycle, &chosen.items[i].cycle))
            return true;
    }
    return false;
}

/* Two constructs that share one function may still have a count each, so shapes with one cycle are
 * both kept if their syntax differs. The caller frees `items`. */
static struct recursions simplest_limited_shapes(struct recursions found) {
    struct recursions limited = {0};
    for (size_t i = 0; i < found.count; i++)
        if (found.items[i].depth == LIMITED && found.items[i].candidate.encoding)
            APPEND(limited, found.items[i]);
    sort_by_simplicity(limited);

    struct recursions chosen = {0};
    for (size_t i = 0; i < limited.count && chosen.count < MOST_SHAPES; i++)
        if (!repeats_a_chosen_shape(chosen, &limited.items[i]))
            APPEND(chosen, limited.items[i]);
    free(limited.items);
    return chosen;
}

static void add_alternations(const struct recursion *outer, const struct recursion *inner,
                             struct drafts *drafts) {
    const struct bytes *outer_parts = outer->candidate.nest.parts;
    const struct bytes *inner_parts = inner->candidate.nest.parts;
    struct draft draft = {.candidate = outer->candidate,
                          .known_peak = MAX(outer->peak, inner->peak)};
    struct candidate *candidate = &draft.candidate;
    candidate->syntax_bits |= inner->candidate.syntax_bits;
    candidate->nest.parts[OPEN] = permanent_joined(outer_parts[OPEN], inner_parts[OPEN]);
    candidate->nest.parts[CLOSE] = permanent_joined(inner_parts[CLOSE], outer_parts[CLOSE]);
    /* Twice the limit is deep enough, and is less likely than DEEP_N to meet a limit on length. */
    bool knows_limits = outer->limit > 0 && inner->limit > 0;
    candidate->n = knows_limits ? 2 * MAX(outer->limit, inner->limit) : DEEP_N;

    const struct bytes middles[] = {inner_parts[MIDDLE], outer_parts[MIDDLE]};
    for (size_t i = 0; i < COUNT_OF(middles); i++) {
        candidate->nest.parts[MIDDLE] = middles[i];
        candidate->input.shape = encoded_shape(candidate->encoding, candidate->nest);
        add_draft(drafts, draft);
    }
}

static void list_alternations(struct recursions found, struct drafts *drafts) {
    struct recursions shapes = simplest_limited_shapes(found);
    for (size_t i = 0; i < shapes.count; i++) {
        for (size_t j = i + 1; j < shapes.count; j++) {
            struct construct pair = {.outline = i * MOST_SHAPES + j};
            if (!begin_construct(drafts, pair))
                continue;
            add_alternations(&shapes.items[i], &shapes.items[j], drafts);
            add_alternations(&shapes.items[j], &shapes.items[i], drafts);
        }
    }
    free(shapes.items);
}

/* Two constructs that share one count go no deeper together than either does alone. */
static enum draft_outcome check_alternation(struct oracle *oracle, struct draft *draft) {
    if (!is_valid_draft(oracle, draft))
        return DRAFT_UNUSABLE;
    struct trial trial = measure_draft(oracle, draft, draft->candidate.n);
    bool has_passed_limits = trial.ending != REJECTED && !oracle->accepts_anything;
    if (!has_passed_limits && !shows_growth(draft, &trial, NOISE_BYTES))
        return DRAFT_FLAT;
    draft->candidate.n = MAX(draft->candidate.n, DEEP_N);
    return DRAFT_PROMISING;
}

const struct shape_kind alternation_kind = {.list_from_recursions = list_alternations,
                                            .check = check_alternation};
