#include "depth/measures.h"

#include "base/memory.h"
#include "depth/cycle.h"

#include <inttypes.h>

/* State that a call leaves behind shows at any n, and the large ones are slow. */
enum { LARGEST_CALLED_TWICE = 5000 };

struct record measure_command(struct run_history *history) {
    /* Any n will do that is too large for an exit to be taken as a slip in a shape. */
    struct run_request request = {SMALLEST_LIMIT, history->limits, .backtrace = true,
                                  .scans_memory = true};
    struct observation run = run_or_reuse(history, request);
    struct record record = record_of_run(history->subject->name, MEASURE_STACK, &run);
    record.n = NONE;
    record.cause = record.cause ?: run.doubt;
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
    struct record record = record_of_run(history->subject->name, MEASURE_STACK, &run);
    if (!record.cause)
        record.cause = run.doubt;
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
