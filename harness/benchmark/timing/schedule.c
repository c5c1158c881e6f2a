#include "benchmark/timing/schedule.h"

#include "base/memory.h"

#include <stdlib.h>

static bool has_working_reference(const struct timed_group *group) {
    return group->reference && group->reference->record.status == STATUS_OK;
}

bool has_ratio(const struct timed_group *group, const struct timed_case *timed) {
    if (!has_working_reference(group))
        return false;
    return !group->reference->record.time.stateful && !timed->record.time.stateful;
}

/* A case that needs no more now may need more later: a faster probe can show that its processes
 * were not quiet after all. */
static bool needs_another_process(const struct timed_group *group, const struct timed_case *timed,
                                  double fastest_probe_ns, bool has_spare_time) {
    if (timed->record.status != STATUS_OK)
        return false;
    size_t processes = timed->times.count;
    if (processes < FEWEST_PROCESSES)
        return true;
    /* Processes come in pairs, so that each of two cases goes first equally often. */
    if (processes % 2 == 1)
        return true;
    if (!has_spare_time || processes >= MOST_PROCESSES)
        return false;
    if (timed == group->reference || !has_ratio(group, timed))
        return false;
    return is_noisy(estimate_from(&timed->times, fastest_probe_ns));
}

struct timed_cases next_cases(const struct timed_group *group, double fastest_probe_ns,
                              bool has_spare_time) {
    struct timed_cases next = {0};
    for (size_t i = 0; i < group->count; i++) {
        struct timed_case *timed = &group->items[i];
        if (!needs_another_process(group, timed, fastest_probe_ns, has_spare_time))
            continue;
        if (next.count == 0 && has_working_reference(group))
            APPEND(next, group->reference);
        if (timed != group->reference)
            APPEND(next, timed);
    }
    return next;
}

void add_rounds(struct timed_cases cases, struct rounds rounds) {
    for (size_t column = 0; column < cases.count; column++)
        APPEND(cases.items[column]->times, process_time_of(rounds, column));
}

void timed_group_free(struct timed_group *group) {
    for (size_t i = 0; i < group->count; i++)
        free(group->items[i].times.items);
    free(group->items);
}
