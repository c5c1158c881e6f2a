/* How a run can end. */
#ifndef RECBENCH_STATUS_H
#define RECBENCH_STATUS_H

#include <stdbool.h>

enum run_status {
    RUN_OK,
    RUN_STACK_OVERFLOW,
    RUN_STACK_LIMIT,
    RUN_TIMEOUT,
    RUN_OUT_OF_MEMORY,
    RUN_WRONG_VALUE,
    RUN_CRASHED,
};

static inline const char *run_status_name(enum run_status status) {
    static const char *const names[] = {
        [RUN_OK] = "ok",
        [RUN_STACK_OVERFLOW] = "stack-overflow",
        [RUN_STACK_LIMIT] = "stack-limit",
        [RUN_TIMEOUT] = "timeout",
        [RUN_OUT_OF_MEMORY] = "out-of-memory",
        [RUN_WRONG_VALUE] = "wrong-value",
        [RUN_CRASHED] = "crashed",
    };
    return names[status];
}

static inline bool is_fault(enum run_status status) {
    return status == RUN_WRONG_VALUE || status == RUN_CRASHED;
}

static inline bool is_too_deep(enum run_status status) {
    return status == RUN_STACK_OVERFLOW || status == RUN_STACK_LIMIT;
}

#endif
