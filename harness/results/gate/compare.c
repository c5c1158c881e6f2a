#include "results/gate/compare.h"

#include "base/memory.h"
#include "results/gate/scope.h"
#include "results/gate/thresholds.h"

/* A change to a status with a higher number is a change for the worse. */
static const int severity[STATUSES] = {
    [STATUS_OK] = 0,           [STATUS_REFUSED] = 1,
    [STATUS_OVERFLOW] = 2,     [STATUS_OUT_OF_MEMORY] = 3,
    [STATUS_INCONCLUSIVE] = 4, [STATUS_TIMEOUT] = 5,
    [STATUS_WRONG_VALUE] = 6,  [STATUS_CRASHED] = 7,
};

static bool gates_worse_status(const struct case_pair *sides, struct pair pair) {
    enum status status = pair.new->status;
    bool is_growth = pair.new->measure == MEASURE_GROWTH;
    /* A limit can be so low that the stack shows no class below it. */
    bool is_now_refused = status == STATUS_REFUSED || (is_growth && status == STATUS_INCONCLUSIVE);
    if (is_timed(pair.new->measure) || (is_now_refused && sides->limit_ended_an_overflow) ||
        (pair.new->measure == MEASURE_INSTRUCTIONS &&status == STATUS_INCONCLUSIVE))
        return false;
    /* Whether n fits is a matter of bytes. A hang or a lost class is not, under any toolchain. */
    return sides->same_toolchain || status == STATUS_TIMEOUT || (is_growth && sides->gates_classes);
}

/* Returns whether both have figures to compare. */
static bool compare_status(const struct case_pair *sides, struct pair pair) {
    enum status was = pair.old->status, is = pair.new->status;
    bool lost_its_limit = was == STATUS_REFUSED && is == STATUS_OK &&
                          !is_timed(pair.new->measure) &&
                          record_in(sides->new, MEASURE_THRESHOLD) && !shows_a_limit(sides->new);
    /* Without a class, one reason is no worse than another. */
    bool has_no_class =
        pair.new->measure == MEASURE_GROWTH &&was != STATUS_OK &&is != STATUS_TIMEOUT;
    if (lost_its_limit)
        add_change(sides, pair, FIELD_STATUS, WORSE, sides->gates_classes)->cause =
            "it no longer turns back";
    else if (severity[is] > severity[was] && !has_no_class)
        add_change(sides, pair, FIELD_STATUS, WORSE, gates_worse_status(sides, pair))->cause =
            pair.new->cause;
    else if (severity[is] < severity[was] && survived(is))
        add_change(sides, pair, FIELD_STATUS, BETTER,
                   sides->same_toolchain && !is_timed(pair.new->measure));
    return was == STATUS_OK && is == STATUS_OK;
}

static void compare_growth(const struct case_pair *sides, struct pair pair) {
    const struct growth *old = &pair.old->growth, *new = &pair.new->growth;
    /* Where there are peaks, they show the same change. */
    if (old->kind == GROWTH_LINEAR && new->kind == GROWTH_LINEAR &&
        !record_in(sides->new, MEASURE_STACK))
        compare_figure(sides, pair, FIELD_BYTES_PER_LEVEL);
    if (old->kind == new->kind)
        return;
    struct change *change = add_change(
        sides, pair, FIELD_GROWTH, new->kind > old->kind ? WORSE : BETTER, sides->gates_classes);
    if (old->kind == GROWTH_CONSTANT && new->kind == GROWTH_LINEAR)
        change->cause =
            permanent_text("%g bytes a level: was a tail call lost?", new->bytes_per_level);
}

static void compare_value(const struct case_pair *sides, struct pair pair, enum field field) {
    const char *was = side_of(pair.old, field).word, *is = side_of(pair.new, field).word;
    if (was && is && !same_text(was, is))
        add_change(sides, pair, field, WORSE, true)->cause = "the value changed";
}

/* A field that the measure does not have is absent on both sides, and so shows no change. */
static void compare_figures(const struct case_pair *sides, struct pair pair) {
    compare_value(sides, pair, FIELD_VALUE);
    compare_value(sides, pair, FIELD_VALUE_DIGEST);
    if (pair.new->measure == MEASURE_GROWTH)
        compare_growth(sides, pair);
    compare_figure(sides, pair, FIELD_PEAK_STACK);
    compare_figure(sides, pair, FIELD_PEAK_HEAP);
    compare_figure(sides, pair, FIELD_ALLOCATIONS);
    compare_figure(sides, pair, FIELD_INSTRUCTIONS);
    compare_figure(sides, pair, FIELD_TIME);
}

static void compare_pair(const struct case_pair *sides, struct pair pair) {
    /* These are there to be shown, and have no figure to compare. */
    const struct record *either = pair.new ?: pair.old;
    if (!either || either->measure == MEASURE_ASM || either->measure == MEASURE_CALL_TRACE)
        return;
    if (pair.new &&is_fault(pair.new->status))
        add_change(sides, pair, FIELD_STATUS, WORSE, true)->cause = pair.new->cause;
    else if (!pair.new)
        add_change(sides, pair, FIELD_STATUS, WORSE, !is_timed(pair.old->measure))->cause =
            "vanished";
    else if (!pair.old && !sides->old.count)
        return;
    else if (!pair.old)
        add_change(sides, pair,
                   pair.new->measure == MEASURE_THRESHOLD ? FIELD_VERDICT : FIELD_STATUS, NEW,
                   !is_timed(pair.new->measure));
    else if (pair.new->measure == MEASURE_THRESHOLD)
        compare_thresholds(sides, pair);
    else if (compare_status(sides, pair))
        compare_figures(sides, pair);
}

static void compare_case(struct case_pair *sides) {
    /* A whole case that has come or gone is one change, not one for each record. */
    if (!sides->new.count) {
        add_change(sides, (struct pair){sides->old.items, NULL}, FIELD_CASE, WORSE, true)->cause =
            "vanished";
        return;
    }
    if (!sides->old.count)
        add_change(sides, (struct pair){NULL, sides->new.items}, FIELD_CASE, NEW, true);
    sides->limit_ended_an_overflow = limit_ends_an_overflow(sides);
    compare_cost_of_check(sides);
    for (size_t o = 0, n = 0; o < sides->old.count || n < sides->new.count;) {
        int order = o == sides->old.count ? 1
                    : n == sides->new.count
                        ? -1
                        : record_order(&sides->old.items[o], &sides->new.items[n]);
        compare_pair(sides, (struct pair){order <= 0 ? &sides->old.items[o] : NULL,
                                          order >= 0 ? &sides->new.items[n] : NULL});
        o += order <= 0;
        n += order >= 0;
        sides->comparison->compared += order == 0;
    }
}

/* Takes the records of that case off the front of `rest`. */
static struct records take_case(struct records *rest, struct case_name name) {
    struct records taken = {rest->items, 0};
    for (; rest->count && case_order(rest->items->name, name) == 0; rest->items++, rest->count--)
        taken.count++;
    return taken;
}

/* A record need not name a compiler: a stripped program's does not. */
static bool compilers_differ(const struct record *old, const struct record *new) {
    return old->compiler && new->compiler && !same_text(old->compiler, new->compiler);
}

struct comparison compare_documents(const struct document *old, const struct document *new,
                                    double tolerance_percent) {
    struct comparison comparison = {.tolerance_percent = tolerance_percent};
    struct scope scope = {0};
    for (struct records olds = old->records, news = new->records; olds.count || news.count;) {
        bool is_old_first =
            !news.count || (olds.count && case_order(olds.items->name, news.items->name) < 0);
        struct case_name name = is_old_first ? olds.items->name : news.items->name;
        const struct strategy_facts *strategy = context_strategy(&new->context, name);
        const char *difference = toolchain_difference(&old->context, &new->context, name);
        struct records old_case = take_case(&olds, name), new_case = take_case(&news, name);
        if (!difference && old_case.count && new_case.count &&
            compilers_differ(old_case.items, new_case.items))
            difference = "compiler";
        struct case_pair sides = {
            .comparison = &comparison,
            .old = old_case,
            .new = new_case,
            .new_context = &new->context,
            .same_toolchain = !difference,
            .same_search = same_text(old->context.older_search, new->context.older_search),
        };
        sides.gates_classes = sides.same_toolchain || !strategy ||
                              strategy->declared_growth != DECLARED_UP_TO_LIBRARY;
        if (sides.old.count && sides.new.count)
            note_scope(&scope, name, difference);
        if (is_old_first && could_not_be_built(&old->context, &new->context, name))
            continue;
        if (is_old_first && was_not_selected(&new->context, name))
            scope.skipped_unselected = true;
        else
            compare_case(&sides);
    }
    comparison.leaves_out_bytes = scope.differences.count;
    comparison.scope = scope_summary(&old->context, &new->context, &scope);
    return comparison;
}

static const struct shape *lone_generator(struct records records) {
    const struct shape *shape = records.count ? records.items[0].name.shape : NULL;
    return shape_generator(shape) &&
                   case_order(records.items[0].name, records.items[records.count - 1].name) == 0
               ? shape
               : NULL;
}

void match_lone_generators(struct document *old, const struct document *new) {
    const struct shape *shape = lone_generator(old->records) ? lone_generator(new->records) : NULL;
    for (size_t i = 0; shape && i < old->records.count; i++)
        old->records.items[i].name.shape = shape;
}
