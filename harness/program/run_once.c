#include "program/run_once.h"

#include "program/runs/make_input.h"
#include "program/runs/turns.h"
#include "program/runs/write_problems.h"

static void run_program(const struct execution *execution, struct execution_result *result) {
    execute_in_turn(execution, result);
    /* The loop ends because --writes names only so many paths, and one that exists is not created
     * again. */
    while (create_allowed_path(execution->program, &result->report.denied)) {
        discard_result(execution, result);
        execute_in_turn(execution, result);
    }
    if (execution->is_sample && execution->program->limits_writes) {
        const char *problem = problem_with_limit(execution->program, &result->report.denied);
        if (problem)
            report_problem(&result->report, problem);
    }
}

struct execution_result run_program_once(const struct execution *execution) {
    struct execution_result result = {0};
    if (execution->save_as)
        result.lacks_input = !make_saved_input(execution, &result.report);
    else
        run_program(execution, &result);
    return result;
}
