#include "program/run_once.h"

#include "base/memory.h"
#include "base/process.h"
#include "program/demangle.h"

#include <string.h>
#include <sys/mman.h>

struct execution_result run_program_once(const struct execution *execution) {
    struct shared_result *shared;
    const char *problem =
        run_in_child_process(execute_in_tracer, execution, (void **)&shared, sizeof *shared);
    struct execution_result result = {0};
    if (problem || shared->result.report.ending == ENDING_CANCELLED)
        report_problem(&result.report,
                       permanent_text("%s", problem ?: "the tracer was told to stop"));
    else
        result = shared->result;
    size_t bytes =
        problem || !shared->backtrace.frame_count ? 0 : backtrace_bytes(&shared->backtrace);
    if (bytes)
        result.backtrace = execution->request.needs_no_names
                               ? memcpy(resize(NULL, bytes, 1), &shared->backtrace, bytes)
                               : permanent_demangled(&shared->backtrace);
    munmap(shared, sizeof *shared);
    return result;
}
