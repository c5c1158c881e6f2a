#include "program/run_once.h"

#include "program/runs/make_input.h"
#include "program/runs/turns.h"
#include "program/runs/write_problems.h"

static struct execution_result save_input(const struct execution *execution) {
    struct made_input made = make_saved_input(execution);
    return (struct execution_result){.report = made.report, .lacks_input = !made.is_made};
}

struct execution_result run_program_once(const struct execution *execution) {
    if (execution->save_as)
        return save_input(execution);

    struct execution_result result = execute_in_turn(execution);
    while (create_allowed_path(execution->program, &result.report.denied)) {
        discard_result(execution, &result);
        result = execute_in_turn(execution);
    }
    if (execution->is_sample && execution->program->limits_writes) {
        const char *problem = problem_with_limit(execution, &result);
        if (problem)
            report_problem(&result.report, problem);
    }
    return result;
}
