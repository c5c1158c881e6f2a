/* Which shapes `explore` leaves out as input that the program merely rejects. */
#include "unit.h"

#include "base/memory.h"
#include "program/explore/rejected_input.h"
#include "program/explore/without_spaces.h"

enum { USUAL_PEAK = 4000, MAX_N = 1000000, EARLY_N = 2, LATE_N = 100, SLOW_N = 20000 };

static const struct shape_spelling FLAT = {.parts = {[OPEN] = "1"}};
static const struct shape_spelling NESTED = {.parts = {[OPEN] = "[", [CLOSE] = "]"}};

/* This is what the program answers when it is searched again without --refusal. */
static struct record record_without_refusals;

struct answer answer_program_query(const struct program *program, const struct query *query) {
    (void)query;
    assert_int_equal(program->refusals.count, 0);
    struct answer answer = {0};
    APPEND(answer.records, record_without_refusals);
    return answer;
}

/* The search ran out of time at SLOW_N, so nothing is known of larger n. */
static struct record refusal_at(unsigned long n) {
    struct record record = record_new((struct case_name){0}, MEASURE_THRESHOLD, STATUS_OK);
    record.threshold.verdict = n < SMALLEST_LIMIT ? VERDICT_INCONCLUSIVE : VERDICT_REFUSES;
    record.threshold.refuses_at = n;
    record.threshold.tried_to = SLOW_N;
    record.threshold.max_n = MAX_N;
    record.threshold.peak_stack_bytes = USUAL_PEAK;
    return record;
}

/* `refusal` is the value of --refusal, or NULL. */
static bool is_left_out(struct shape_spelling spelling, struct record record, const char *refusal) {
    struct program_query asked = {.program.input = shape_parse(spelling)};
    if (refusal)
        asked.program.refusals = (struct names){.items = &refusal, .count = 1};
    struct answer answer = {.records = {.items = &record, .count = 1}};
    return shows_only_rejection(&asked, &answer, USUAL_PEAK);
}

static void an_early_refusal_is_junk_and_a_later_one_is_a_limit_only_if_nested(void **state) {
    (void)state;
    assert_true(is_left_out(FLAT, refusal_at(EARLY_N), NULL));
    assert_true(is_left_out(NESTED, refusal_at(EARLY_N), NULL));
    assert_true(is_left_out(FLAT, refusal_at(LATE_N), NULL));
    assert_false(is_left_out(NESTED, refusal_at(LATE_N), NULL));
}

static void any_sign_of_a_recursion_or_a_crash_keeps_the_row(void **state) {
    (void)state;
    const unsigned long sizes[] = {EARLY_N, LATE_N};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct frame frame = {.function = "value"};
        struct record with_cycle = refusal_at(sizes[i]);
        with_cycle.threshold.cycle = (struct cycle){.items = &frame, .count = 1};
        assert_false(is_left_out(FLAT, with_cycle, NULL));

        struct record with_high_peak = refusal_at(sizes[i]);
        with_high_peak.threshold.peak_stack_bytes = 10UL * USUAL_PEAK;
        assert_false(is_left_out(FLAT, with_high_peak, NULL));

        struct record growing = refusal_at(sizes[i]);
        growing.threshold.still_growing = true;
        assert_false(is_left_out(FLAT, growing, NULL));

        struct record crashing = refusal_at(sizes[i]);
        crashing.status = STATUS_CRASHED;
        assert_false(is_left_out(FLAT, crashing, NULL));
    }
}

static void a_later_refusal_that_is_in_doubt_keeps_the_row(void **state) {
    (void)state;
    struct record doubted = refusal_at(LATE_N);
    doubted.threshold.verdict = VERDICT_INCONCLUSIVE;
    assert_false(is_left_out(FLAT, doubted, NULL));
}

static void the_named_refusal_is_a_limit_and_another_error_is_searched_again(void **state) {
    (void)state;
    assert_false(is_left_out(FLAT, refusal_at(LATE_N), "too deep"));

    struct record unexplained = refusal_at(NONE);
    unexplained.threshold.verdict = VERDICT_INCONCLUSIVE;
    unexplained.threshold.stopped_by = STOP_NO_EVIDENCE;
    record_without_refusals = refusal_at(LATE_N);
    assert_true(is_left_out(FLAT, unexplained, "too deep"));
    record_without_refusals.threshold.verdict = VERDICT_OVERFLOWS;
    assert_false(is_left_out(FLAT, unexplained, "too deep"));
}

static void a_slow_shape_gives_way_only_to_a_shorter_one_with_the_same_limit(void **state) {
    (void)state;
    const struct shape *spaced =
        shape_parse((struct shape_spelling){.parts = {[OPEN] = "[ ", [CLOSE] = " ]"}});
    struct record slow = refusal_at(LATE_N);
    struct answer original = {.records = {.items = &slow, .count = 1}};
    assert_null(shape_without_spaces(spaced, &original));
    slow.threshold.verdict = VERDICT_INCONCLUSIVE;
    assert_null(shape_without_spaces(spaced, &original));
    slow.threshold.stopped_by = STOP_TIME;
    slow.threshold.completes_at = LATE_N / 2;
    assert_int_equal(shape_order(shape_without_spaces(spaced, &original), shape_parse(NESTED)), 0);
    assert_null(shape_without_spaces(shape_parse(NESTED), &original));

    struct record quick = refusal_at(LATE_N - 1);
    struct answer shorter = {.records = {.items = &quick, .count = 1}};
    assert_true(is_same_limit_and_safe(&shorter, &original));
    quick.threshold.peak_stack_bytes = USUAL_PEAK / 2;
    assert_false(is_same_limit_and_safe(&shorter, &original));
    quick = refusal_at(LATE_N / 2);
    assert_false(is_same_limit_and_safe(&shorter, &original));
    quick = refusal_at(LATE_N + 1);
    assert_false(is_same_limit_and_safe(&shorter, &original));
    assert_false(is_same_limit_and_safe(&original, &original));
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(an_early_refusal_is_junk_and_a_later_one_is_a_limit_only_if_nested),
        cmocka_unit_test(a_slow_shape_gives_way_only_to_a_shorter_one_with_the_same_limit),
        cmocka_unit_test(any_sign_of_a_recursion_or_a_crash_keeps_the_row),
        cmocka_unit_test(a_later_refusal_that_is_in_doubt_keeps_the_row),
        cmocka_unit_test(the_named_refusal_is_a_limit_and_another_error_is_searched_again));
}
