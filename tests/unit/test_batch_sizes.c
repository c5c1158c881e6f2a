/* How many calls make up a sample, on simulated cases. */
#include "unit.h"

#include "benchmark/worker/batch_sizes.h"

enum {
    CASE_COUNT = 3,
    SINGLE_CALL_EXTRA_NS = 120, /* the clock's cost, which a batch spreads over its calls */
    NEW_MEMORY_NS = 70,         /* for each call that goes beyond the largest batch so far */
};

static const double *true_call_ns;
static int largest_batch_so_far;
static int trials[CASE_COUNT];

/* The cases share a heap, so whichever comes first pays for its new pages. */
static double time_simulated_batch(size_t position, int calls) {
    trials[position]++;
    double batch_ns = SINGLE_CALL_EXTRA_NS + calls * true_call_ns[position];
    if (calls > largest_batch_so_far) {
        batch_ns += (calls - largest_batch_so_far) * NEW_MEMORY_NS;
        largest_batch_so_far = calls;
    }
    return batch_ns / calls;
}

static void choose(struct batch *batches, const double *call_ns, size_t first) {
    true_call_ns = call_ns;
    largest_batch_so_far = 1;
    for (size_t i = 0; i < CASE_COUNT; i++) {
        batches[i] = (struct batch){.call_ns = SINGLE_CALL_EXTRA_NS + call_ns[i]};
        trials[i] = 0;
    }
    choose_batch_sizes(batches, CASE_COUNT, first, time_simulated_batch);
}

TEST(cases_of_about_the_same_speed_get_the_same_batch_whichever_goes_first) {
    const double call_ns[CASE_COUNT] = {90, 90, 99};
    for (size_t first = 0; first < CASE_COUNT; first++) {
        struct batch batches[CASE_COUNT];
        choose(batches, call_ns, first);
        assert_int_equal(batches[1].calls, batches[0].calls);
        assert_int_equal(batches[2].calls, batches[0].calls);
    }
}

TEST(cases_of_different_speeds_get_samples_of_about_the_same_length) {
    const double call_ns[CASE_COUNT] = {90, 400, 2000};
    for (size_t first = 0; first < CASE_COUNT; first++) {
        struct batch batches[CASE_COUNT];
        choose(batches, call_ns, first);
        for (size_t i = 0; i < CASE_COUNT; i++) {
            double sample_ns = batches[i].calls * call_ns[i];
            assert_float_equal(sample_ns / SAMPLE_NS, 1, 0.3);
        }
    }
}

TEST(a_call_that_fills_a_sample_is_not_tried_again) {
    const double call_ns[CASE_COUNT] = {90, SAMPLE_NS, 1e9};
    struct batch batches[CASE_COUNT];
    choose(batches, call_ns, 0);
    for (size_t i = 1; i < CASE_COUNT; i++) {
        assert_int_equal(batches[i].calls, 1);
        assert_int_equal(trials[i], 0);
    }
}

static double time_instant_batch(size_t position, int calls) {
    (void)position;
    assert_in_range(calls, 1, LARGEST_BATCH);
    return 1.0 / calls;
}

TEST(no_batch_is_larger_than_the_room_for_its_results) {
    struct batch batch = {.call_ns = 1};
    choose_batch_sizes(&batch, 1, 0, time_instant_batch);
    assert_int_equal(batch.calls, LARGEST_BATCH);
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(cases_of_about_the_same_speed_get_the_same_batch_whichever_goes_first),
        cmocka_unit_test(cases_of_different_speeds_get_samples_of_about_the_same_length),
        cmocka_unit_test(a_call_that_fills_a_sample_is_not_tried_again),
        cmocka_unit_test(no_batch_is_larger_than_the_room_for_its_results));
}
