/* Repeats a run at the depth limit on a stack of another size. That moves the limit of code that
 * watches its stack, and not the limit of code that counts its levels. */
#include "depth/limit_kind.h"

enum { STACK_FACTOR = 2 };

/* The run stays out of the history, since no verdict is about that stack. */
static enum status status_on_stack(const struct run_history *history, unsigned long n,
                                   size_t stack_bytes) {
    struct run_request request = {
        .n = n, .limits = history->limits, .tries_damage = history->always_damages};
    request.limits.stack_bytes = stack_bytes;
    return history->subject->run(history->subject, &request).status;
}

/* Code that watches its stack has room here for the n that it refused. */
static enum limit_kind kind_on_larger_stack(const struct run_history *history,
                                            const struct observation *refusal) {
    enum status status = status_on_stack(history, refusal->n, refusal->stack_bytes * STACK_FACTOR);
    if (status == STATUS_REFUSED)
        return LIMIT_FIXED;
    return status == STATUS_OK ? LIMIT_FOLLOWS_STACK : LIMIT_UNKNOWN;
}

/* Code that watches its stack refuses here the last n that it completed. */
static enum limit_kind kind_on_smaller_stack(const struct run_history *history,
                                             const struct observation *refusal) {
    enum status status =
        status_on_stack(history, refusal->n - 1, refusal->stack_bytes / STACK_FACTOR);
    if (status == STATUS_OK || status == STATUS_OVERFLOW)
        return LIMIT_FIXED;
    return status == STATUS_REFUSED ? LIMIT_FOLLOWS_STACK : LIMIT_UNKNOWN;
}

/* A program that is silent at its limit completes on any stack, so only the depth of its recursion
 * shows whether the limit has moved. */
static enum limit_kind kind_of_silent_limit(const struct run_history *history,
                                            const struct observation *refusal, size_t stack_bytes) {
    struct run_request request = {.n = refusal->n * STACK_FACTOR, .limits = history->limits};
    request.limits.stack_bytes = stack_bytes;
    struct observation run = history->subject->run(history->subject, &request);
    if (run.status != STATUS_OK)
        return LIMIT_UNKNOWN;
    size_t depth = program_details_of(&run).recursion.depth_bytes;
    bool has_moved = depth != program_details_of(refusal).recursion.depth_bytes;
    return has_moved ? LIMIT_FOLLOWS_STACK : LIMIT_FIXED;
}

enum limit_kind find_limit_kind(const struct run_history *history,
                                const struct observation *refusal) {
    if (!refusal->knows_stack_size || refusal->stack_bytes == UNLIMITED_STACK)
        return LIMIT_FIXED;
    /* A larger stack is the better test, since code may both count and watch its stack. But a
     * shell's `ulimit -s` can forbid one. */
    size_t largest_stack = history->subject->largest_stack;
    bool must_be_smaller = largest_stack && refusal->stack_bytes > largest_stack / STACK_FACTOR;
    if (program_details_of(refusal).stops_at_one_depth) {
        size_t stack_bytes = must_be_smaller ? refusal->stack_bytes / STACK_FACTOR
                                             : refusal->stack_bytes * STACK_FACTOR;
        return kind_of_silent_limit(history, refusal, stack_bytes);
    }
    if (must_be_smaller)
        return kind_on_smaller_stack(history, refusal);
    return kind_on_larger_stack(history, refusal);
}
