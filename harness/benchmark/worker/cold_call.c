#include "benchmark/worker/cold_call.h"

#include "benchmark/worker/call.h"
#include "benchmark/worker/case_state.h"
#include "benchmark/worker/core.h"
#include "benchmark/worker/entries.h"
#include "benchmark/worker/heap.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/stopwatch.h"
#include "benchmark/worker/unmeasured_work.h"

#include <link.h>
#include <sys/resource.h>
#include <unistd.h>

static const struct job *job;
static struct outcome *outcome;

static void read_each_page(uintptr_t start, size_t bytes) {
    uintptr_t page_bytes = (uintptr_t)getpagesize();
    uintptr_t first_page = start - start % page_bytes;
    for (uintptr_t page = first_page; page < start + bytes; page += page_bytes)
        (void)*(volatile const char *)page; /* NOLINT(performance-no-int-to-ptr) */
}

/* dl_iterate_phdr calls this for the worker and for each of its libraries. */
static int read_pages_of_module(struct dl_phdr_info *module, size_t info_size, void *unused) {
    (void)info_size;
    (void)unused;
    for (size_t i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        bool is_readable = (segment->p_flags & PF_R) != 0;
        if (segment->p_type == PT_LOAD && is_readable)
            read_each_page(module->dlpi_addr + segment->p_vaddr, segment->p_filesz);
    }
    return 0;
}

/* A forked process takes a fault on each page of code that it reaches, and malloc and the clock set
 * themselves up when they are first used. All that is start-up, and is no part of the call. */
static void pay_start_up_costs(void) {
    dl_iterate_phdr(read_pages_of_module, NULL);
    heap_warm_up();
    run_start_time_limit(job->limits.seconds, IN_THE_CASE);
    struct stopwatch stopwatch = stopwatch_start();
    stopwatch_read(&stopwatch);
}

static void time_one_call(void *value, unsigned long n) {
    /* The timer has already run this case from this worker's file, so the entry exists. */
    compute_fn *run = entries_strategy(job->strategy, UNTRACED)->run;
    core_move_to_quietest(job->quiet_probe_ns);
    pay_start_up_costs();

    struct stopwatch stopwatch = stopwatch_start();
    run(value, n);
    outcome->sample = stopwatch_read(&stopwatch);
}

/* The kernel grows a stack only up to RLIMIT_STACK. A fault there would be no fault of the case. */
static void require_room_to_grow(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_max < job->limits.stack_bytes)
        run_conclude(
            STATUS_INCONCLUSIVE,
            "a first call's stack cannot grow past `ulimit -Hs`. Raise that, or lower --stack");
}

void cold_call_time(const struct job *given_job, struct outcome *given_outcome) {
    job = given_job;
    outcome = given_outcome;
    require_room_to_grow();
    heap_use_one_arena();
    prepare_on_thread(job);
    mpz_t value; /* lasts until the run's process ends */
    mpz_init(value);
    /* A job that starts no thread stands for a program's main thread, whose stack grows on demand.
     * The stack of any other thread is mapped whole. */
    call_on_thread(job, (struct thread_call){.callee = time_one_call,
                                             .argument = value,
                                             .n = job->n,
                                             .stack_bytes = LARGE_STACK,
                                             .grows_on_demand = job->starts_no_thread});
    if (case_state.stopped_at_limit)
        run_conclude(STATUS_REFUSED, "");
    outcome->digest = digest_of(value);
}
