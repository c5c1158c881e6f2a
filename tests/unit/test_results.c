/* Documents and their comparison. tests/test_compare.py covers the gate's rules one by one. */
#include "unit.h"

#include "results/compare.h"
#include "results/document.h"
#include "results/record.h"

#include <stdlib.h>

#define SAMPLE "tests/fixtures/format-1.json"

TEST(a_document_survives_printing) {
    json_t *document = document_load(SAMPLE);
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    document_print(stream, json_object_get(document, "context"),
                   json_object_get(document, "results"));
    fclose(stream);
    json_t *again = json_loads(text, 0, NULL);
    assert_true(json_equal(document, again));
    free(text);
    json_decref(again);
    json_decref(document);
}

TEST(each_missing_or_grown_record_is_seen) {
    json_t *old = document_load(SAMPLE), *record;
    size_t i, tried = 0;
    json_array_foreach (json_object_get(old, "results"), i, record) {
        if (!record_has_number(record, "peak_stack_bytes"))
            continue;
        json_t *new = json_deep_copy(old), *records = json_object_get(new, "results");
        if (tried++ % 2)
            json_array_remove(records, i);
        else
            record_set_count(json_array_get(records, i), "peak_stack_bytes",
                             2 * record_count(record, "peak_stack_bytes"));
        json_t *comparison = compare_documents(old, new, 2);
        assert_int_equal(record_count(comparison, "worse"), 1);
        json_decref(comparison);
        json_decref(new);
    }
    assert_true(tried > 4);
    json_decref(old);
}

int main(void) {
    return RUN_TESTS(cmocka_unit_test(a_document_survives_printing),
                     cmocka_unit_test(each_missing_or_grown_record_is_seen));
}
