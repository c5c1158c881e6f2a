/* The judgements that need a whole set of records, and their migration into older documents. */
#include "unit.h"

#include "results/final_verdicts.h"
#include "results/json/document_json.h"

#include <string.h>

enum { STACK_BYTES = 1 << 20 };

static struct case_name case_in(const char *build) {
    return (struct case_name){.function = "sum", .strategy = "naive", .build = build};
}

static struct record fits(const char *build, unsigned long n) {
    struct record record = record_new(case_in(build), MEASURE_THRESHOLD, STATUS_OK);
    record.stack_limit_bytes = STACK_BYTES;
    record.threshold.verdict = VERDICT_FITS;
    record.threshold.boundary = BOUNDARY_NONE;
    record.threshold.completes_at = n;
    return record;
}

static struct record overflows(const char *build, unsigned long n) {
    struct record record = fits(build, n - 1);
    record.threshold.verdict = VERDICT_OVERFLOWS;
    record.threshold.boundary = BOUNDARY_EXACT;
    record.threshold.overflows_at = n;
    record.threshold.safe_limit = (n - 1) / 2;
    return record;
}

static struct record crash(const char *build) {
    struct record record = record_new(case_in(build), MEASURE_STACK, STATUS_CRASHED);
    record.n = 1000;
    return record;
}

#define FINALISE(array) finalise_verdicts((struct records){array, COUNT_OF(array)})

static bool says_or_sooner(struct record record) {
    finalise_verdicts((struct records){&record, 1});
    return record.threshold.or_sooner;
}

TEST(only_a_steady_rise_to_an_exact_boundary_is_the_first_overflow) {
    const struct record exact = overflows("O0", 101);
    assert_false(says_or_sooner(exact));
    assert_false(says_or_sooner(fits("O0", 100)));

    struct record unsteady = exact;
    unsteady.threshold.safe_limit = NONE;
    assert_true(says_or_sooner(unsteady));
    unsteady.threshold.runtime = "Python";
    assert_true(says_or_sooner(unsteady));
    unsteady.threshold.overflows_at = 1;
    assert_false(says_or_sooner(unsteady));
    unsteady.threshold.overflows_at = NONE;
    assert_false(says_or_sooner(unsteady));

    struct record irregular = exact;
    irregular.threshold.boundary = BOUNDARY_IRREGULAR;
    assert_true(says_or_sooner(irregular));

    struct record past_a_refusal = exact;
    past_a_refusal.threshold.refuses_at = 101;
    past_a_refusal.threshold.overflows_at = 5000;
    assert_true(says_or_sooner(past_a_refusal));
}

TEST(a_fault_takes_away_the_safe_verdict_of_its_own_case) {
    struct record records[] = {fits("O0", 100), fits("O2", 100), crash("O0")};
    FINALISE(records);
    assert_int_equal(records[0].threshold.verdict, VERDICT_INCONCLUSIVE);
    assert_string_equal(records[0].cause, "crashed at n = 1,000 in stack");
    assert_int_equal(records[1].threshold.verdict, VERDICT_FITS);
}

TEST(a_fault_leaves_an_overflow_with_one_warning_and_no_limit) {
    struct record records[] = {overflows("O0", 101), overflows("O2", 201), crash("O0")};
    FINALISE(records);
    FINALISE(records);
    const struct threshold *faulty = &records[0].threshold;
    assert_int_equal(faulty->verdict, VERDICT_OVERFLOWS);
    assert_int_equal(faulty->safe_limit, NONE);
    assert_true(faulty->or_sooner);
    assert_string_equal(faulty->warnings[0], "crashed at n = 1,000 in stack");
    assert_null(faulty->warnings[1]);
    assert_int_equal(records[1].threshold.safe_limit, 100);
    assert_int_equal(records[1].threshold.safe_limit_in_every_build, NONE);
}

TEST(the_limit_in_every_build_is_the_lowest_that_each_allows) {
    struct record records[] = {overflows("O0", 101), overflows("O1", 11), fits("O2", 40),
                               overflows("python", 21)};
    records[1].stack_limit_bytes = STACK_BYTES / 2;
    records[3].name.kind = SUBJECT_LANGUAGE;
    FINALISE(records);
    assert_int_equal(records[0].threshold.safe_limit_in_every_build, 40);
    assert_int_equal(records[1].threshold.safe_limit_in_every_build, NONE);
    assert_int_equal(records[2].threshold.safe_limit_in_every_build, 40);
    assert_int_equal(records[3].threshold.safe_limit_in_every_build, NONE);

    /* A partial update of a baseline file replaces one build, and keeps the other. */
    records[2] = fits("O2", 1000);
    FINALISE(records);
    assert_int_equal(records[0].threshold.safe_limit_in_every_build, 50);
    records[0] = fits("O0", 1000);
    FINALISE(records);
    assert_int_equal(records[2].threshold.safe_limit_in_every_build, NONE);
}

TEST(a_document_of_format_3_is_judged_and_can_still_be_updated) {
    const char *text =
        "{\"format\": 3, \"context\": {}, \"results\": ["
        "{\"function\": \"f\", \"strategy\": \"s\", \"build\": \"b\", \"kind\": \"case\","
        " \"measure\": \"stack\", \"status\": \"wrong-value\", \"n\": 7},"
        "{\"function\": \"f\", \"strategy\": \"s\", \"build\": \"b\", \"kind\": \"case\","
        " \"measure\": \"threshold\", \"status\": \"none\", \"stack_limit_bytes\": 65536,"
        " \"verdict\": \"fits\", \"completes_at\": 100}]}";
    struct document document;
    assert_null(document_parse(text, strlen(text), &document));
    assert_int_equal(document.records.items[1].threshold.verdict, VERDICT_INCONCLUSIVE);
    assert_string_equal(document.records.items[1].cause, "wrong-value at n = 7 in stack");
    assert_int_equal(document.context.migrated_from, NONE);
    document_free(&document);
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(only_a_steady_rise_to_an_exact_boundary_is_the_first_overflow),
        cmocka_unit_test(a_fault_takes_away_the_safe_verdict_of_its_own_case),
        cmocka_unit_test(a_fault_leaves_an_overflow_with_one_warning_and_no_limit),
        cmocka_unit_test(the_limit_in_every_build_is_the_lowest_that_each_allows),
        cmocka_unit_test(a_document_of_format_3_is_judged_and_can_still_be_updated));
}
