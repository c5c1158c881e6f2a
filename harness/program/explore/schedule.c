/* Goes through the waiting tests in batches. A test whose need depends on one in the present batch
 * waits for the next pass. */
#include "program/explore/schedule.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"

#include <stdlib.h>

enum {
    /* A batch keeps many cores busy, yet what it finds is announced within seconds. */
    BATCH_SIZE = 32,
    /* A test above this size is slow, so it waits for what the smaller ones find. */
    LARGE_SIZE = 64,
    /* Only this many variants of one kind and junction may wait, which bounds the memory. */
    MOST_SIMILAR_OFFERS = 16,
};

void schedule_free(struct schedule *schedule) {
    kinds_free(&schedule->variants);
    kinds_free(&schedule->accepted_kinds);
    kinds_free(&schedule->rejections);
    kinds_free(&schedule->acceptances);
    kinds_free(&schedule->offers);
    free(schedule->waiting.items);
}

bool is_kind_accepted(const struct schedule *schedule, uint64_t kind) {
    return kinds_contain(&schedule->accepted_kinds, kind);
}

void add_kind(const struct schedule *schedule, struct label *label, uint64_t kind) {
    if (label->kind_count == MOST_KINDS_PER_LABEL || is_kind_accepted(schedule, kind))
        return;
    for (size_t i = 0; i < label->kind_count; i++)
        if (label->kinds[i] == kind)
            return;
    label->kinds[label->kind_count] = kind;
    label->kind_count++;
}

/* Returns the first kind of the label that has not been accepted, or NULL. */
static const uint64_t *first_open_kind(const struct schedule *schedule, const struct label *label) {
    for (size_t i = 0; i < label->kind_count; i++)
        if (!is_kind_accepted(schedule, label->kinds[i]))
            return &label->kinds[i];
    return NULL;
}

static size_t rejections_left(const struct schedule *schedule, const struct label *label) {
    size_t allowed = schedule->generosity * label->most_rejections +
                     kinds_number(&schedule->acceptances, label->junction);
    size_t used = kinds_number(&schedule->rejections, label->junction);
    return used < allowed ? allowed - used : 0;
}

bool is_hopeless(const struct schedule *schedule, const struct label *label) {
    return rejections_left(schedule, label) == 0;
}

bool wants_test(const struct schedule *schedule, const struct label *label) {
    return first_open_kind(schedule, label) && !is_hopeless(schedule, label) &&
           !kinds_contain(&schedule->variants, label->variant);
}

bool schedule_offer(struct schedule *schedule, struct label label) {
    if (!wants_test(schedule, &label))
        return false;
    uint64_t similarity = hash_pair(*first_open_kind(schedule, &label), label.junction);
    if (kinds_number(&schedule->offers, similarity) >= MOST_SIMILAR_OFFERS)
        return false;
    kinds_add(&schedule->offers, similarity);
    kinds_add(&schedule->variants, label.variant);
    label.position = schedule->waiting.count;
    APPEND(schedule->waiting, label);
    return true;
}

/* ---- Batches */

struct batch {
    struct schedule *schedule;
    test_batch *make_tests;
    void *context;
    struct label labels[BATCH_SIZE];
    size_t count;
};

static void record_result(struct schedule *schedule, const struct label *label,
                          const struct scheduled_test *test) {
    if (!test->is_accepted) {
        kinds_add(&schedule->rejections, label->junction);
        return;
    }
    kinds_add(&schedule->acceptances, label->junction);
    for (size_t i = 0; i < label->kind_count; i++)
        kinds_add(&schedule->accepted_kinds, label->kinds[i]);
}

static void finish_batch(struct batch *batch) {
    if (batch->count == 0)
        return;
    struct scheduled_test tests[BATCH_SIZE];
    for (size_t i = 0; i < batch->count; i++)
        tests[i] = (struct scheduled_test){.position = batch->labels[i].position};
    batch->make_tests(batch->context, tests, batch->count);
    for (size_t i = 0; i < batch->count; i++)
        record_result(batch->schedule, &batch->labels[i], &tests[i]);
    batch->schedule->oracle->waiting -= batch->count;
    batch->count = 0;
}

/* Whether the tests that are in the batch could make this one needless or hopeless. */
static bool depends_on_batch(const struct batch *batch, const struct label *label) {
    /* The caller has checked that the label has a kind that is not yet accepted. */
    uint64_t kind = *first_open_kind(batch->schedule, label);
    size_t at_same_junction = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const struct label *other = &batch->labels[i];
        if (other->junction == label->junction)
            at_same_junction++;
        for (size_t k = 0; k < other->kind_count; k++)
            if (other->kinds[k] == kind)
                return true;
    }
    return at_same_junction >= rejections_left(batch->schedule, label);
}

static void make_one_pass(struct batch *batch) {
    struct schedule *schedule = batch->schedule;
    size_t still_waiting = 0;
    for (size_t i = 0; i < schedule->waiting.count; i++) {
        const struct label *label = &schedule->waiting.items[i];
        if (batch->count > 0 && batch->labels[0].size <= LARGE_SIZE && label->size > LARGE_SIZE)
            finish_batch(batch);
        if (!first_open_kind(schedule, label) || is_hopeless(schedule, label)) {
            schedule->oracle->waiting--;
        } else if (depends_on_batch(batch, label)) {
            schedule->waiting.items[still_waiting] = *label;
            still_waiting++;
        } else {
            batch->labels[batch->count] = *label;
            batch->count++;
        }
        if (batch->count == BATCH_SIZE)
            finish_batch(batch);
    }
    finish_batch(batch);
    schedule->waiting.count = still_waiting;
}

static int by_size(const void *left, const void *right) {
    const struct label *a = left;
    const struct label *b = right;
    int order = count_order(a->size, b->size);
    return order != 0 ? order : count_order(a->position, b->position);
}

void schedule_run(struct schedule *schedule, test_batch *make_tests, void *context) {
    if (schedule->waiting.count == 0)
        return;
    qsort(schedule->waiting.items, schedule->waiting.count, sizeof(struct label), by_size);
    schedule->oracle->waiting = schedule->waiting.count;
    struct batch batch = {.schedule = schedule, .make_tests = make_tests, .context = context};
    while (schedule->waiting.count > 0)
        make_one_pass(&batch);
    kinds_free(&schedule->offers);
}
