#include "program/explore/recursions.h"

#include "base/memory.h"
#include "program/explore/constructs.h"
#include "results/record.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* An error path or another library call can add this much with no recursion. */
    GROWTH_BYTES = 1024,
    /* Below most limits, and deep enough to show through start-up. */
    UNDER_A_LIMIT_N = 90,
    SILENT_LIMIT_N = 240,
    RUNS_TO_TRY_A_SPLIT = 10,
    RUNS_TO_SHORTEN = 200,
};

/* Frames that are left at exit have been overwritten on the way back. So it is run again on a stack
 * that ends just short of its peak, and unwound at the fault. */
static struct sites cycle_below_peak(struct oracle *oracle, const struct literal_nest *shape,
                                     unsigned long n, struct trial trial, size_t usual_peak) {
    if (trial.ending == OVERFLOWED || trial.ending == UNFINISHED ||
        trial.peak <= usual_peak + GROWTH_BYTES)
        return trial.cycle;
    return measure(oracle, shape, n, trial.peak).cycle;
}

static struct recursion try_split(struct oracle *oracle, struct split split, unsigned long n,
                                  size_t usual_peak) {
    const struct literal_nest *shape = &split.shape;
    struct trial deep = measure(oracle, shape, n, 0);
    /* Its time may be quadratic or worse. */
    for (int tries = 0; deep.ending == UNFINISHED && tries < 2; tries++)
        deep = measure(oracle, shape, n /= 16, 0);
    oracle->untried += deep.ending == UNFINISHED;
    struct recursion found = {split, SHALLOW, cycle_below_peak(oracle, shape, n, deep, usual_peak),
                              n};
    bool is_growing =
        deep.ending == OVERFLOWED ||
        (deep.peak > usual_peak + n && measure(oracle, shape, n / 2, 0).peak < deep.peak - n / 2);
    /* A thread of a fixed size overflows only at a larger n. */
    if (is_growing && !found.cycle.count)
        found.cycle = measure(oracle, shape, oracle->deepest_n, 0).cycle;
    bool is_refused = split.is_valid && deep.ending == REJECTED;
    if (is_growing)
        found.depth = UNLIMITED;
    else if (split.is_valid && (found.cycle.count || is_refused) &&
             (!is_refused || accepts(oracle, shape, SMALLEST_LIMIT)))
        found.depth = LIMITED;
    /* One that accepts anything may give up on a long input in silence. */
    if (found.depth == SHALLOW && oracle->accepts_anything && n > SILENT_LIMIT_N) {
        found.cycle = cycle_below_peak(oracle, shape, SILENT_LIMIT_N,
                                       measure(oracle, shape, SILENT_LIMIT_N, 0), usual_peak);
        found.depth = found.cycle.count ? LIMITED : SHALLOW;
    }
    /* The limit may be checked before the recursion. */
    if (found.depth == LIMITED && !found.cycle.count)
        found.cycle = cycle_below_peak(oracle, shape, UNDER_A_LIMIT_N,
                                       measure(oracle, shape, UNDER_A_LIMIT_N, 0), usual_peak);
    return found;
}

struct trials {
    struct oracle *oracle;
    struct recursion *recursions;
    size_t usual_peak;
};

static void try_one_split(void *context, size_t position) {
    struct trials *trials = context;
    struct recursion *each = &trials->recursions[position];
    *each = try_split(trials->oracle, each->split, each->n, trials->usual_peak);
}

void find_recursions(struct oracle *oracle, struct splits splits, unsigned long n,
                     size_t usual_peak, struct recursions *found) {
    struct trials trials = {oracle, resize(NULL, splits.count, sizeof *trials.recursions),
                            usual_peak};
    for (size_t i = 0; i < splits.count; i++)
        trials.recursions[i] = (struct recursion){splits.items[i], .n = n};
    size_t tried = within_budget(oracle, try_one_split, &trials, splits.count, RUNS_TO_TRY_A_SPLIT);
    oracle->untried += splits.count - tried;
    for (size_t i = 0; i < tried; i++)
        if (trials.recursions[i].depth != SHALLOW)
            APPEND(*found, trials.recursions[i]);
    free(trials.recursions);
}

static size_t bytes_a_level(const struct recursion *recursion) {
    return recursion->split.shape.parts[OPEN].length + recursion->split.shape.parts[CLOSE].length;
}

static int by_preference(const void *left, const void *right) {
    const struct recursion *a = left, *b = right;
    if (a->split.is_valid != b->split.is_valid)
        return a->split.is_valid ? -1 : 1;
    return bytes_a_level(a) != bytes_a_level(b)
               ? (bytes_a_level(a) > bytes_a_level(b) ? 1 : -1)
               : literal_nest_order(&a->split.shape, &b->split.shape);
}

static bool has_site(struct recursions kept, enum depth least, uint64_t site) {
    for (size_t i = 0; i < kept.count; i++)
        if (kept.items[i].depth >= least && sites_contain(&kept.items[i].cycle, site))
            return true;
    return false;
}

static bool is_distinct(struct recursions kept, const struct recursion *recursion) {
    for (size_t i = 0; i < recursion->cycle.count; i++)
        if (!has_site(kept, recursion->depth, recursion->cycle.items[i]))
            return true;
    /* With no cycle to go by, it is the same if it only adds to the open of another. */
    for (size_t i = 0; i < kept.count; i++)
        if (kept.items[i].depth >= recursion->depth &&
            !(kept.items[i].split.marks & ~recursion->split.marks))
            return false;
    return !recursion->cycle.count;
}

void keep_distinct(struct recursions *recursions) {
    if (recursions->count)
        qsort(recursions->items, recursions->count, sizeof *recursions->items, by_preference);
    struct recursions kept = {recursions->items, 0};
    for (size_t i = 0; i < recursions->count; i++)
        if (is_distinct(kept, &recursions->items[i]))
            kept.items[kept.count++] = recursions->items[i];
    *recursions = kept;
}

/* ---- Shortening */

struct shortening {
    struct oracle *oracle;
    struct recursion *recursion;
    size_t usual_peak;
    unsigned long runs_left;
};

/* Adopts the shape if it makes the same recursion. */
static bool adopt(struct shortening *shortening, struct literal_nest shape) {
    struct recursion *recursion = shortening->recursion;
    if (shortening->runs_left <= RUNS_TO_TRY_A_SPLIT)
        return false;
    shortening->runs_left--;
    if (recursion->split.is_valid && !accepts(shortening->oracle, &shape, SHALLOW_N))
        return false;
    shortening->runs_left -= RUNS_TO_TRY_A_SPLIT;
    struct split split = recursion->split;
    split.shape = shape;
    struct recursion again =
        try_split(shortening->oracle, split, recursion->n, shortening->usual_peak);
    bool is_same = again.depth == recursion->depth && again.cycle.count == recursion->cycle.count;
    for (size_t i = 0; i < again.cycle.count; i++)
        is_same &= sites_contain(&recursion->cycle, again.cycle.items[i]);
    if (is_same)
        recursion->split.shape = shape;
    return is_same;
}

/* Keeps only the few tokens of the prefix and of the suffix that are nearest to the rest. */
static bool keep_nearest(struct shortening *shortening) {
    enum { MOST_KEPT = 7 };
    struct literal_nest shape = shortening->recursion->split.shape;
    struct tokens before = tokens_of(shape.parts[PREFIX], (struct names){0});
    struct tokens after = tokens_of(shape.parts[SUFFIX], (struct names){0});
    bool is_done = false;
    for (size_t kept = 0; kept <= MOST_KEPT && kept < before.count + after.count && !is_done;
         kept++)
        for (size_t ahead = 0; ahead <= kept && ahead <= before.count && !is_done; ahead++) {
            if (kept - ahead > after.count)
                continue;
            shape.parts[PREFIX] = text_between(&before, before.count - ahead, before.count);
            shape.parts[SUFFIX] = text_between(&after, 0, kept - ahead);
            is_done = adopt(shortening, shape);
        }
    free(before.items);
    free(after.items);
    return is_done;
}

static struct bytes joined(struct bytes first, struct bytes second) {
    char *text = resize(NULL, first.length + second.length + 1, 1);
    memcpy(mempcpy(text, first.data, first.length), second.data, second.length);
    struct bytes both = {permanent_copy(text, first.length + second.length),
                         first.length + second.length};
    free(text);
    return both;
}

/* Tries a part without each stretch of its elements: long ones first, then ever shorter. */
static void thin_out(struct shortening *shortening, enum shape_part part) {
    struct tokens tokens =
        tokens_of(shortening->recursion->split.shape.parts[part], (struct names){0});
    for (size_t stride = tokens.count; stride > 0; stride = stride > 4 ? stride / 2 : stride - 1)
        for (size_t first = 0; first + stride <= tokens.count;) {
            struct literal_nest shape = shortening->recursion->split.shape;
            size_t end = first;
            while (end < first + stride)
                end = element_after(&tokens, end);
            if (end == NOWHERE || (part == OPEN && end - first == tokens.count)) {
                first++;
                continue;
            }
            shape.parts[part] =
                joined(text_between(&tokens, 0, first), text_between(&tokens, end, tokens.count));
            if (!adopt(shortening, shape)) {
                first += stride > 4 ? end - first : 1;
                continue;
            }
            free(tokens.items);
            tokens = tokens_of(shape.parts[part], (struct names){0});
        }
    free(tokens.items);
}

static void shorten_one(void *context, size_t position) {
    enum { SHORT_PART_BYTES = 24 };
    const struct trials *trials = context;
    struct shortening shortening = {trials->oracle, &trials->recursions[position],
                                    trials->usual_peak, RUNS_TO_SHORTEN};
    keep_nearest(&shortening);
    static const enum shape_part by_cost[] = {OPEN, CLOSE, MIDDLE, SUFFIX, PREFIX};
    for (size_t i = 0; i < SHAPE_PARTS; i++)
        if (shortening.recursion->split.shape.parts[by_cost[i]].length > SHORT_PART_BYTES)
            thin_out(&shortening, by_cost[i]);
}

void shorten(struct oracle *oracle, struct recursions recursions, size_t usual_peak) {
    within_budget(oracle, shorten_one, &(struct trials){oracle, recursions.items, usual_peak},
                  recursions.count, RUNS_TO_SHORTEN);
}
