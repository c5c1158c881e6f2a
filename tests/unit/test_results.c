/* Documents and their comparison. tests/test_compare.py covers the gate's rules one by one. */
#include "unit.h"

#include "base/files.h"
#include "results/gate/compare.h"
#include "results/json/document_json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *const samples[] = {
    "tests/fixtures/format-1.json", "tests/fixtures/format-2.json",
    "tests/fixtures/format-3.json", "tests/fixtures/format-3-questions.json",
    "tests/fixtures/format-4.json", "tests/fixtures/format-4-checks.json"};

static struct document load(const char *path) {
    struct bytes content = file_read(path, LARGEST_DOCUMENT_BYTES);
    struct document document;
    assert_null(document_parse(content.data, content.length, &document));
    free(content.data);
    return document;
}

static struct bytes printed(const struct document *document) {
    struct bytes text;
    FILE *stream = open_memstream(&text.data, &text.length);
    document_print(stream, document);
    fclose(stream);
    return text;
}

TEST(a_document_survives_printing) {
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        struct document document = load(samples[i]), again;
        struct bytes first = printed(&document);
        assert_null(document_parse(first.data, first.length, &again));
        struct bytes second = printed(&again);
        assert_string_equal(first.data, second.data);
        free(first.data);
        free(second.data);
        document_free(&document);
        document_free(&again);
    }
}

TEST(a_damaged_document_is_refused_or_can_be_compared) {
    struct bytes content = file_read(samples[1], LARGEST_DOCUMENT_BYTES);
    struct document sound = load(samples[1]), damaged;
    size_t refused = 0, tried = 0;
    for (size_t at = 0; at < content.length; at += content.length / 150, tried++) {
        char kept = content.data[at];
        content.data[at] = "x7\"-"[tried % 4];
        if (document_parse(content.data, content.length, &damaged))
            refused++;
        else
            free(compare_documents(&sound, &damaged, 2).changes.items);
        document_free(&damaged);
        content.data[at] = kept;
    }
    assert_in_range(refused, 10, tried - 10);
    document_free(&sound);
    free(content.data);
}

TEST(each_missing_or_grown_record_is_seen) {
    struct document old = load(samples[1]), new = old;
    size_t tried = 0, bytes = old.records.count * sizeof(struct record);
    new.records.items = malloc(bytes);
    for (size_t i = 0; i < old.records.count; i++) {
        if (old.records.items[i].measure != MEASURE_STACK ||
            old.records.items[i].status != STATUS_OK)
            continue;
        struct record *records = memcpy(new.records.items, old.records.items, bytes);
        new.records.count = old.records.count;
        if (tried++ % 2)
            memmove(records + i, records + i + 1, (--new.records.count - i) * sizeof *records);
        else
            records[i].stack.peak_stack_bytes *= 2;
        struct comparison comparison = compare_documents(&old, &new, 2);
        assert_int_equal(comparison.gated[WORSE], 1);
        free(comparison.changes.items);
    }
    assert_true(tried > 4);
    free(new.records.items);
    document_free(&old);
}

/* A baseline file's folder is locked while the file is updated. */
TEST(a_folder_that_cannot_be_locked_gives_the_real_cause) {
    const char *problem = folder_lock("tests/fixtures/no-such-folder");
    assert_non_null(strstr(problem, strerror(ENOENT)));
}

int main(void) {
    return RUN_TESTS(cmocka_unit_test(a_folder_that_cannot_be_locked_gives_the_real_cause),
                     cmocka_unit_test(a_document_survives_printing),
                     cmocka_unit_test(a_damaged_document_is_refused_or_can_be_compared),
                     cmocka_unit_test(each_missing_or_grown_record_is_seen));
}
