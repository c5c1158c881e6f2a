/* Writes the warnings that follow from a threshold's figures. */
#include "results/warnings.h"

#include "base/memory.h"

#include <math.h>

void add_warning(struct record *record, const char *warning) {
    const char **warnings = record->threshold.warnings;
    size_t place = 0;
    while (place < MOST_WARNINGS - 1 && warnings[place])
        place++;
    warnings[place] = warning;
}

static const char *growth_warning(double bytes_per_level) {
    if (isnan(bytes_per_level))
        return "its stack is still growing";
    return permanent_text("its stack is still growing, by %s per level",
                          slope_text(bytes_per_level));
}

/* Only code whose figures vary can both fail and complete at one n. */
static const char *irregularity_warning(const struct threshold *threshold) {
    if (threshold->varies)
        return "irregular: in another run, it may complete at that n";
    return "irregular: it completed again at a larger n";
}

/* An exact overflow gets no recommended limit either because some run was in doubt, which its cause
 * then says, or because the stack did not rise steadily to it. */
static bool rose_unsteadily(const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    bool is_exact_overflow = threshold->verdict == VERDICT_OVERFLOWS &&
                             threshold->boundary == BOUNDARY_EXACT &&
                             threshold->completes_at != NONE;
    return is_exact_overflow && threshold->safe_limit == NONE && !record->cause;
}

void derive_warnings(struct record *record) {
    const struct threshold *threshold = &record->threshold;
    if (threshold->own_stack_bytes != NONE)
        add_warning(record, permanent_text("it went deepest on a thread with room for %s",
                                           size_text((double)threshold->own_stack_bytes)));
    if (threshold->still_growing && threshold->verdict == VERDICT_FITS)
        add_warning(record, growth_warning(threshold->bytes_per_level));
    if (threshold->runtime)
        add_warning(record, permanent_text("the limit is %s's own", threshold->runtime));
    if (threshold->boundary == BOUNDARY_IRREGULAR)
        add_warning(record, irregularity_warning(threshold));
    if (rose_unsteadily(record))
        add_warning(record,
                    "its stack did not rise steadily to that, so a smaller n may overflow too");
}
