/* Runs the first refused n again, on a larger stack. Code that watches its stack then has room to
 * complete, and code that counts its levels refuses as before. */
#include "depth/limit_kind.h"

enum { LARGER_STACK_FACTOR = 2 };

enum limit_kind find_limit_kind(const struct run_history *history,
                                const struct observation *refusal) {
    if (!refusal->knows_stack_size)
        return LIMIT_FIXED;
    struct subject *subject = history->subject;
    size_t largest_stack = subject->largest_stack ? subject->largest_stack : UNLIMITED_STACK;
    if (refusal->stack_bytes > largest_stack / LARGER_STACK_FACTOR)
        return LIMIT_UNKNOWN;

    struct run_request request = {
        .n = refusal->n, .limits = history->limits, .tries_damage = history->always_damages};
    request.limits.stack_bytes = refusal->stack_bytes * LARGER_STACK_FACTOR;
    /* The run stays out of the history, since no verdict is about that stack. */
    struct observation run = subject->run(subject, &request);
    if (run.status == STATUS_REFUSED)
        return LIMIT_FIXED;
    return run.status == STATUS_OK ? LIMIT_FOLLOWS_STACK : LIMIT_UNKNOWN;
}
