#include "depth/search_bounds.h"

enum { LEAST_DEFAULT_REACH = 1 << 20 };

static struct goal goal_with(const struct subject *subject, const struct request *request,
                             unsigned long default_reach) {
    unsigned long reach = subject->range ? subject->range : default_reach;
    if (request->usual_reach < reach)
        reach = request->usual_reach;
    if (subject->exponential && reach > EXPONENTIAL_REACH)
        reach = EXPONENTIAL_REACH;
    if (request->up_to != NONE)
        reach = request->up_to;
    return (struct goal){.first_n = subject->first_n,
                         .reach = reach > subject->first_n ? reach : subject->first_n,
                         .is_fixed = request->up_to != NONE,
                         .has_range = subject->range != 0,
                         .exponential = subject->exponential,
                         .has_input = subject->has_input};
}

/* Any recursion that is n levels deep has overflowed by then. */
static unsigned long reach_for_stack(const struct subject *subject, size_t stack_bytes) {
    /* The input for one more n is needed to damage the last. */
    if (subject->self_checking)
        return subject->self_checking->reach < subject->largest_n ? subject->self_checking->reach
                                                                  : subject->largest_n - 1;
    unsigned long most_frames =
        stack_bytes == UNLIMITED_STACK ? 0 : stack_bytes / SMALLEST_FRAME_BYTES;
    return most_frames > LEAST_DEFAULT_REACH ? most_frames : LEAST_DEFAULT_REACH;
}

struct goal goal_for_threshold(const struct subject *subject, const struct request *request,
                               size_t stack_bytes) {
    bool keeps_to_sizes = request->ignores_clock && subject->largest_size;
    return goal_with(subject, request,
                     keeps_to_sizes ? subject->largest_size
                                    : reach_for_stack(subject, stack_bytes));
}

struct goal goal_for_growth(const struct subject *subject, const struct request *request,
                            size_t stack_bytes) {
    return goal_with(subject, request,
                     subject->largest_size ? subject->largest_size
                                           : reach_for_stack(subject, stack_bytes));
}
