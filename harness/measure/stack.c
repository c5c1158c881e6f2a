#include "measure/depth.h"

#include "model/memory.h"

#include <inttypes.h>

struct record measure_stack(struct logbook *book, unsigned long n, bool has_reference) {
    struct observation run =
        logbook_probe(book, (struct probe){.n = n, .limits = book->limits, .twice = true});
    struct record record = record_of_run(book->subject->name, MEASURE_STACK, &run);
    if (!record.cause)
        record.cause = run.unseen;
    if (run.status != STATUS_OK)
        return record;
    record.peak_stack_bytes = run.peak_stack;
    record.peak_heap_bytes = run.peak_heap;
    record.allocations = run.allocations;
    if (!has_reference)
        record.value_digest = lasting_text("%016" PRIx64, run.digest);
    return record;
}
