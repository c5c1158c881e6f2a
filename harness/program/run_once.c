/* Has the tracer's process make a run, and copies the result out of the memory that they share. */
#include "program/run_once.h"

#include "base/memory.h"
#include "base/process.h"
#include "program/demangle.h"

#include <string.h>
#include <sys/mman.h>

/* A search for shapes takes thousands of backtraces with no names, so those are not permanent. */
static const struct backtrace *copy_backtrace(struct backtrace *backtrace, bool needs_no_names) {
    if (!needs_no_names)
        return permanent_demangled(backtrace);
    size_t bytes = backtrace_bytes(backtrace);
    struct backtrace *copy = resize(NULL, bytes, 1);
    memcpy(copy, backtrace, bytes);
    return copy;
}

struct execution_result run_program_once(const struct execution *execution) {
    struct shared_result *shared;
    const char *problem =
        run_in_child_process(execute_in_tracer, execution, (void **)&shared, sizeof *shared);

    struct execution_result result = {0};
    if (problem)
        report_problem(&result.report, problem);
    else if (shared->result.report.ending == ENDING_CANCELLED)
        report_problem(&result.report, "the tracer was told to stop");
    else
        result = shared->result;

    if (!problem && shared->backtrace.frame_count > 0)
        result.backtrace = copy_backtrace(&shared->backtrace, execution->request.needs_no_names);
    munmap(shared, sizeof *shared);
    return result;
}
