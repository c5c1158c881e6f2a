#include "depth/search_bounds.h"

enum { SMALLEST_DEFAULT_MAX_N = 1 << 20 };

static struct search_bounds bounds_with(const struct subject *subject, const struct query *query,
                                        unsigned long usual_max_n) {
    unsigned long max_n = subject->range ? subject->range : usual_max_n;
    if (query->default_max_n < max_n)
        max_n = query->default_max_n;
    if (subject->exponential && max_n > EXPONENTIAL_MAX_N)
        max_n = EXPONENTIAL_MAX_N;
    if (query->up_to != NONE)
        max_n = query->up_to;
    return (struct search_bounds){.first_n = subject->first_n,
                                  .max_n = max_n > subject->first_n ? max_n : subject->first_n,
                                  .is_fixed = query->up_to != NONE,
                                  .has_range = subject->range != 0,
                                  .exponential = subject->exponential,
                                  .has_input = subject->has_input};
}

/* Any recursion that is n levels deep has overflowed by then. */
static unsigned long max_n_for_stack(const struct subject *subject, size_t stack_bytes) {
    /* The input for one more n is needed to damage the last. */
    if (subject->self_checking_runtime)
        return subject->runtime_max_n < subject->largest_input_n ? subject->runtime_max_n
                                                                 : subject->largest_input_n - 1;
    unsigned long most_frames =
        stack_bytes == UNLIMITED_STACK ? 0 : stack_bytes / SMALLEST_FRAME_BYTES;
    return most_frames > SMALLEST_DEFAULT_MAX_N ? most_frames : SMALLEST_DEFAULT_MAX_N;
}

struct search_bounds bounds_for_threshold(const struct subject *subject, const struct query *query,
                                          size_t stack_bytes) {
    bool keeps_to_sizes = query->ignores_clock && subject->largest_size;
    return bounds_with(subject, query,
                       keeps_to_sizes ? subject->largest_size
                                      : max_n_for_stack(subject, stack_bytes));
}

struct search_bounds bounds_for_growth(const struct subject *subject, const struct query *query,
                                       size_t stack_bytes) {
    return bounds_with(subject, query,
                       subject->largest_size ? subject->largest_size
                                             : max_n_for_stack(subject, stack_bytes));
}
