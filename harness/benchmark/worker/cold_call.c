#include "benchmark/worker/cold_call.h"

#include "benchmark/worker/core.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/unmeasured_work.h"
#include "benchmark/worker/call.h"
#include "benchmark/worker/case_state.h"
#include "benchmark/worker/entries.h"
#include "benchmark/worker/heap.h"
#include "benchmark/worker/stopwatch.h"

#include <link.h>
#include <sys/resource.h>
#include <unistd.h>

static const struct job *job;
static struct outcome *outcome;

/* A forked process faults on each page of code that it reaches. That is start-up, not the call. */
static int map_in_code(struct dl_phdr_info *module, size_t size, void *unused) {
    (void)size, (void)unused;
    uintptr_t page = (uintptr_t)getpagesize();
    for (size_t i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &module->dlpi_phdr[i];
        uintptr_t start = module->dlpi_addr + part->p_vaddr;
        if (part->p_type == PT_LOAD && part->p_flags & PF_R)
            for (uintptr_t at = start & -page; at < start + part->p_filesz; at += page)
                (void)*(volatile const char *)at; /* NOLINT(performance-no-int-to-ptr) */
    }
    return 0;
}

static void time_once(void *value, unsigned long n) {
    compute_fn *run = entries_strategy(job->strategy, false)->run;
    core_move_to_quietest(job->quiet_probe_ns);
    dl_iterate_phdr(map_in_code, NULL);
    heap_warm_up();
    run_start_time_limit(job->limits.seconds, IN_THE_CASE);
    /* The clock has a first call too. */
    struct stopwatch stopwatch = stopwatch_start();
    stopwatch_read(&stopwatch);

    stopwatch = stopwatch_start();
    run(value, n);
    outcome->sample = stopwatch_read(&stopwatch);
}

void cold_call_time(const struct job *given_job, struct outcome *given_outcome) {
    job = given_job;
    outcome = given_outcome;
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_max < job->limits.stack_bytes)
        run_conclude(
            STATUS_INCONCLUSIVE,
            "a first call's stack cannot grow past `ulimit -Hs`. Raise that, or lower --stack");
    heap_use_one_arena();
    prepare_on_thread(job);
    mpz_t value;
    mpz_init(value);
    call_on_thread(job, (struct thread_call){.callee = time_once,
                                             .argument = value,
                                             .n = job->n,
                                             .grows_on_demand = job->starts_no_thread});
    if (case_state.turned_back)
        run_conclude(STATUS_REFUSED, "");
    outcome->digest = digest_of(value);
}
