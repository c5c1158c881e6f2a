#include "program/runs/turns.h"

#include "base/thread_pool.h"
#include "program/runs/execute.h"

#include <pthread.h>
#include <stdatomic.h>

/* Of the failures that no verdict rests on, the first few are repeated, and then one in so many. */
enum { FIRST_FAILURES_REPEATED = 16, FAILURES_PER_REPEAT = 64 };

enum company { BESIDE_OTHERS, ALONE };

/* A run that must be alone holds this for writing, and any other for reading. By default the
 * readers could keep a writer waiting for ever. */
static pthread_rwlock_t turn = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

static _Atomic unsigned long runs_started, runs_ended;
static _Atomic bool goes_one_at_a_time;
static bool has_chosen_job_count;

void choose_job_count(size_t count) {
    has_chosen_job_count = true;
    pool_set_thread_count(count);
}

static bool may_write_elsewhere(const struct program *program) {
    /* The benchmark's own programs, in other languages, write nothing. */
    if (program->name.kind != SUBJECT_PROGRAM)
        return false;
    return !program->limits_writes || program->writes.count > 0;
}

static enum company company_for(const struct execution *execution) {
    if (execution->is_likely_to_fail)
        return ALONE;
    if (has_chosen_job_count)
        return BESIDE_OTHERS;
    return goes_one_at_a_time || may_write_elsewhere(execution->program) ? ALONE : BESIDE_OTHERS;
}

/* Returns whether any other run was under way at any moment of this one. */
static bool take_turn(const struct execution *execution, enum company company,
                      struct execution_result *result) {
    if (company == ALONE)
        pthread_rwlock_wrlock(&turn);
    else
        pthread_rwlock_rdlock(&turn);
    unsigned long ended_before = runs_ended;
    runs_started++;
    execute(execution, result);
    /* These are the runs that have started by now and had not ended when this one started. This run
     * is one of them. */
    unsigned long runs_meanwhile = runs_started - ended_before;
    runs_ended++;
    pthread_rwlock_unlock(&turn);
    return runs_meanwhile > 1;
}

/* An overflow is not among these failures, since another copy of the program cannot cause one. */
static bool has_failed(const struct program *program, const struct tracer_report *report) {
    if (report->ending == ENDING_KILLED || report->ending == ENDING_CRASHED)
        return true;
    if (report->ending != ENDING_EXITED || report->printed.runtime)
        return false;
    return report->exit_code != program->exit_code || report->printed.refusal[0] != '\0';
}

static bool is_worth_repeating(const struct execution *execution) {
    static _Atomic unsigned long failures;
    /* A sample that fails is left out of the search, with all of its constructs. */
    if (execution->decides_a_verdict || execution->is_sample)
        return true;
    unsigned long earlier_failures = atomic_fetch_add(&failures, 1);
    return earlier_failures < FIRST_FAILURES_REPEATED ||
           earlier_failures % FAILURES_PER_REPEAT == 0;
}

static void go_on_one_at_a_time(const struct program *program) {
    bool did_so_already = atomic_exchange(&goes_one_at_a_time, true);
    if (!did_so_already && !has_chosen_job_count)
        note("%s ended differently beside a copy of itself, so it now runs one at a time. "
             "--jobs 1 does that from the start",
             case_text(program->name));
}

void execute_in_turn(const struct execution *execution, struct execution_result *result) {
    bool had_company = take_turn(execution, company_for(execution), result);
    if (result->report.tried_a_lock)
        goes_one_at_a_time = true;
    if (!had_company || !has_failed(execution->program, &result->report))
        return;
    if (!goes_one_at_a_time && !is_worth_repeating(execution))
        return;

    struct brief_ending beside_others = brief_ending_of(&result->report);
    discard_result(execution, result);
    take_turn(execution, ALONE, result);
    if (!ended_alike(beside_others, brief_ending_of(&result->report)))
        go_on_one_at_a_time(execution->program);
}
