/* Which cases the timer runs in each process, on simulated processes. */
#include "unit.h"

#include "base/memory.h"
#include "benchmark/timing/schedule.h"

#include <stdlib.h>

enum { REFERENCE, NOISY, STEADY, CASE_COUNT };
enum { QUIET_NS = 1000, SHARED_NS = 1600 };

static struct timed_group make_group(void) {
    struct timed_group group = {0};
    for (int i = 0; i < CASE_COUNT; i++)
        APPEND(group, (struct timed_case){.record.status = STATUS_OK});
    group.reference = &group.items[REFERENCE];
    return group;
}

/* The noisy case is twice as slow in every other process. */
static double simulated_call_ns(const struct timed_group *group, const struct timed_case *timed) {
    if (timed == &group->items[NOISY] && timed->times.count % 2 == 1)
        return 200;
    return 100;
}

/* Runs processes until none is needed. Their probes all take `probe_ns`, which is also the fastest
 * so far. */
static void run_processes(struct timed_group *group, double probe_ns, bool has_spare_time) {
    struct timed_cases cases = next_cases(group, probe_ns, has_spare_time);
    while (cases.count > 0) {
        assert_ptr_equal(cases.items[0], group->reference);
        struct rounds rounds = {.columns = cases.count};
        for (size_t i = 0; i < cases.count; i++) {
            double call_ns = simulated_call_ns(group, cases.items[i]);
            APPEND(rounds, (struct time_sample){.call_ns = call_ns, .probe_ns = probe_ns});
        }
        add_rounds(cases, rounds);
        free(rounds.items);
        free(cases.items);
        cases = next_cases(group, probe_ns, has_spare_time);
    }
}

static void assert_processes(const struct timed_group *group, size_t reference, size_t noisy,
                             size_t steady) {
    assert_int_equal(group->items[REFERENCE].times.count, reference);
    assert_int_equal(group->items[NOISY].times.count, noisy);
    assert_int_equal(group->items[STEADY].times.count, steady);
}

TEST(only_a_noisy_case_gets_more_processes_and_only_in_spare_time) {
    struct timed_group group = make_group();
    run_processes(&group, QUIET_NS, false);
    assert_processes(&group, FEWEST_PROCESSES, FEWEST_PROCESSES, FEWEST_PROCESSES);
    run_processes(&group, QUIET_NS, true);
    assert_processes(&group, MOST_PROCESSES, MOST_PROCESSES, FEWEST_PROCESSES);
    timed_group_free(&group);
}

TEST(a_case_that_has_failed_gets_no_process) {
    struct timed_group group = make_group();
    group.items[NOISY].record.status = STATUS_CRASHED;
    run_processes(&group, QUIET_NS, true);
    assert_processes(&group, FEWEST_PROCESSES, 0, FEWEST_PROCESSES);
    timed_group_free(&group);
}

/* A faster probe shows that the steady case had a shared core, so it needs six quiet processes. */
TEST(the_reference_keeps_every_process_when_a_finished_case_rejoins) {
    enum { QUIET_PROCESSES = 6 };
    struct timed_group group = make_group();
    run_processes(&group, SHARED_NS, true);
    assert_processes(&group, MOST_PROCESSES, MOST_PROCESSES, FEWEST_PROCESSES);
    run_processes(&group, QUIET_NS, true);
    assert_processes(&group, MOST_PROCESSES + QUIET_PROCESSES, MOST_PROCESSES,
                     FEWEST_PROCESSES + QUIET_PROCESSES);
    struct estimate reference = estimate_from(&group.reference->times, QUIET_NS);
    assert_false(reference.was_busy);
    timed_group_free(&group);
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(only_a_noisy_case_gets_more_processes_and_only_in_spare_time),
        cmocka_unit_test(a_case_that_has_failed_gets_no_process),
        cmocka_unit_test(the_reference_keeps_every_process_when_a_finished_case_rejoins));
}
