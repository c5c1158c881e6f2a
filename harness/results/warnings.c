#include "results/warnings.h"

#include "base/memory.h"

#include <math.h>

void add_warning(struct record *record, const char *warning) {
    const char **items = &record->threshold.warnings[0];
    while (*items && items + 1 < record->threshold.warnings + MOST_WARNINGS)
        items++;
    *items = warning;
}

void add_warnings(struct record *record) {
    const struct threshold *threshold = &record->threshold;
    bool overflows = threshold->verdict == VERDICT_OVERFLOWS;

    if (threshold->own_stack_bytes != NONE)
        add_warning(record, permanent_text("it went deepest on a thread with room for %s",
                                           size_text((double)threshold->own_stack_bytes)));
    if (threshold->still_growing && threshold->verdict == VERDICT_FITS)
        add_warning(record, isnan(threshold->bytes_per_level)
                                ? "its stack is still growing"
                                : permanent_text("its stack is still growing, by %s a level",
                                                 slope_text(threshold->bytes_per_level)));
    if (threshold->runtime)
        add_warning(record, permanent_text("the limit is %s's own", threshold->runtime));
    if (threshold->boundary == BOUNDARY_IRREGULAR)
        add_warning(record, "irregular: it completed at that n or a larger one too");
    else if (overflows && threshold->boundary == BOUNDARY_EXACT &&
             threshold->completes_at != NONE && threshold->safe_limit == NONE && !record->cause)
        add_warning(record,
                    "its stack did not rise steadily to that, so a smaller n may overflow too");
}
