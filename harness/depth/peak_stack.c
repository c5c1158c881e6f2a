#include "depth/measures.h"

#include "depth/cycle.h"
#include "base/memory.h"

#include <inttypes.h>

/* State that a call leaves behind shows at any n, and the large ones are slow. */
enum { LARGEST_CALLED_TWICE = 5000 };

struct record measure_command(struct logbook *book) {
    /* Any n will do that is too large for an exit to be taken as a slip in a shape. */
    struct probe probe = {SMALLEST_LIMIT, book->limits, .backtrace = true, .scans_memory = true};
    struct observation run = logbook_run(book, probe);
    struct record record = record_of_run(book->subject->name, MEASURE_STACK, &run);
    record.n = NONE;
    record.cause = record.cause ?: run.doubt;
    record.threshold.process = run.process;
    if (survived(run.status))
        record.peak_stack_bytes = run.peak_stack;
    if (run.status == STATUS_OVERFLOW && run.backtrace)
        record.threshold.cycle = cycle_in(run.backtrace);
    return record;
}

struct record measure_stack(struct logbook *book, unsigned long n, bool has_reference) {
    struct probe probe = {
        .n = n, .limits = book->limits, .twice = n <= LARGEST_CALLED_TWICE, .scans_memory = true};
    struct observation run = logbook_run(book, probe);
    struct record record = record_of_run(book->subject->name, MEASURE_STACK, &run);
    if (!record.cause)
        record.cause = run.doubt;
    if (run.status != STATUS_OK)
        return record;
    record.peak_stack_bytes = run.peak_stack;
    record.peak_heap_bytes = run.peak_heap;
    record.allocations = run.allocations;
    if (!has_reference)
        record.value_digest = lasting_text("%016" PRIx64, run.digest);
    return record;
}
