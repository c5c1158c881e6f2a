/* Chooses the largest n to try. The user's --up-to comes first, then the author's range, and then a
 * default that depends on the measure. */
#include "depth/search_bounds.h"

/* Even a small stack is tried this far, since code may start to recurse only at a large n. */
enum { SMALLEST_DEFAULT_MAX_N = 1 << 20 };

static unsigned long chosen_max_n(const struct subject *subject, const struct query *query,
                                  unsigned long usual_max_n) {
    if (subject->has_one_input)
        return subject->first_n;
    if (query->up_to != NONE)
        return query->up_to;
    unsigned long max_n = subject->range ? subject->range : usual_max_n;
    if (query->default_max_n < max_n)
        max_n = query->default_max_n;
    if (subject->exponential && max_n > EXPONENTIAL_MAX_N)
        max_n = EXPONENTIAL_MAX_N;
    if (subject->ceiling_cause && max_n > subject->largest_input_n)
        max_n = subject->largest_input_n;
    return max_n;
}

static struct search_bounds bounds_with(const struct subject *subject, const struct query *query,
                                        unsigned long usual_max_n) {
    unsigned long max_n = chosen_max_n(subject, query, usual_max_n);
    return (struct search_bounds){.first_n = subject->first_n,
                                  .max_n = max_n > subject->first_n ? max_n : subject->first_n,
                                  .is_fixed = query->up_to != NONE || subject->has_one_input,
                                  .has_range = subject->range != 0,
                                  .ceiling = subject->largest_input_n,
                                  .ceiling_cause = subject->ceiling_cause,
                                  .hides_growth =
                                      subject->ceiling_cause && subject->self_checking_runtime,
                                  .exponential = subject->exponential,
                                  .has_input = subject->has_input};
}

/* Returns an n by which any recursion that is n levels deep has overflowed. */
static unsigned long max_n_for_stack(const struct subject *subject, size_t stack_bytes) {
    if (subject->self_checking_runtime) {
        if (subject->runtime_max_n < subject->largest_input_n)
            return subject->runtime_max_n;
        /* To damage the input at n, the input at n + 1 is needed too. */
        return subject->largest_input_n - 1;
    }
    if (stack_bytes == UNLIMITED_STACK)
        return SMALLEST_DEFAULT_MAX_N;
    unsigned long most_frames = stack_bytes / SMALLEST_FRAME_BYTES;
    return most_frames > SMALLEST_DEFAULT_MAX_N ? most_frames : SMALLEST_DEFAULT_MAX_N;
}

struct search_bounds bounds_for_threshold(const struct subject *subject, const struct query *query,
                                          size_t stack_bytes) {
    /* Without forecasts nothing would stop a slow run, so the search keeps to the author's sizes.
     */
    if (query->ignores_clock && subject->largest_size)
        return bounds_with(subject, query, subject->largest_size);
    return bounds_with(subject, query, max_n_for_stack(subject, stack_bytes));
}

struct search_bounds bounds_for_growth(const struct subject *subject, const struct query *query,
                                       size_t stack_bytes) {
    if (subject->largest_size)
        return bounds_with(subject, query, subject->largest_size);
    return bounds_with(subject, query, max_n_for_stack(subject, stack_bytes));
}
