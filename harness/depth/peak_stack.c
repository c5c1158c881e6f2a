/* The measures that need only one run: the peak stack at one n, and that of a fixed command. */
#include "depth/measures.h"

#include "base/memory.h"
#include "depth/cycle.h"

#include <inttypes.h>

/* State that a call leaves behind shows at any n, and the large ones are slow. */
enum { LARGEST_CALLED_TWICE = 5000 };

/* A doubt is shown as the cause, unless the run has a cause of its own. */
static struct record stack_record_of(const struct subject *subject, const struct observation *run) {
    struct record record = record_of_run(subject->name, MEASURE_STACK, run);
    if (!record.cause)
        record.cause = run->doubt;
    return record;
}

struct record measure_command(struct run_history *history) {
    /* The command ignores n. But below this n, an error exit would be read as a wrong shape. */
    struct run_request request = {
        .n = SMALLEST_LIMIT, .limits = history->limits, .backtrace = true, .scans_memory = true};
    struct observation run = run_or_reuse(history, request);
    struct record record = stack_record_of(history->subject, &run);
    record.n = NONE;
    record.stack.process = program_details_of(&run).process;
    if (survived(run.status))
        record.stack.peak_stack_bytes = run.peak_stack;
    if (run.status == STATUS_OVERFLOW && run.backtrace)
        record.stack.cycle = cycle_in(run.backtrace);
    return record;
}

struct record measure_stack(struct run_history *history, unsigned long n) {
    struct run_request request = {.n = n,
                                  .limits = history->limits,
                                  .calls_twice = n <= LARGEST_CALLED_TWICE,
                                  .scans_memory = true};
    struct observation run = run_or_reuse(history, request);
    struct record record = stack_record_of(history->subject, &run);
    if (run.status != STATUS_OK)
        return record;
    record.stack.peak_stack_bytes = run.peak_stack;
    if (run.is_of_program)
        return record;
    record.stack.peak_heap_bytes = run.of_case.peak_heap;
    record.stack.allocations = run.of_case.allocations;
    if (history->subject->lacks_reference)
        record.stack.value_digest = permanent_text("%016" PRIx64, run.of_case.digest);
    return record;
}
