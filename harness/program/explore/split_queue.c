/* Makes the runs for the splits that the schedule chooses. */
#include "program/explore/split_queue.h"

#include "base/memory.h"
#include "program/explore/tied_keywords.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    /* Most splits show nothing, and a long input is slow to parse. So a long open is repeated only
     * until the input has this size, provided that a recursion would show by then. */
    USUAL_INPUT_BYTES = 128 << 10,
    /* An input that must be this many times as long is first tried at the usual size, since most
     * recursions show by then. */
    LONG_INPUT_FACTOR = 4,
    LEAST_QUICK_N = 400,
    /* A split is simple if its open has at most this many classes of punctuation and keywords. */
    MOST_SIMPLE_CLASSES = 2,
    REJECTIONS_OF_EACH_IMBALANCE = 3,
};

struct split_queue split_queue_new(struct gathered *gathered, struct sources sources,
                                   size_t generosity) {
    return (struct split_queue){.gathered = gathered,
                                .schedule = {.oracle = gathered->oracle, .generosity = generosity},
                                .junctions = junctions_in(sources),
                                .keyword_weights = weigh_tied_keywords(sources)};
}

void split_queue_free(struct split_queue *queue) {
    schedule_free(&queue->schedule);
    junctions_free(&queue->junctions);
    kinds_free(&queue->keyword_weights);
    kinds_free(&queue->repeated_though_rejected);
    free(queue->waiting.items);
    free(queue->simple.items);
}

void label_imbalance(struct label *label, const struct source *source, size_t imbalance) {
    if (imbalance == 0)
        return;
    label->junction = hash_pair(source->format, imbalance);
    label->most_rejections = REJECTIONS_OF_EACH_IMBALANCE;
}

void offer_split(struct split_queue *queue, struct split split, struct label label) {
    label.size = split_bytes_per_level(&split);
    if (schedule_offer(&queue->schedule, label))
        APPEND(queue->waiting, split);
}

void offer_once(struct split_queue *queue, struct split split, uint64_t kind) {
    struct label label = {.variant = kind, .junction = kind, .most_rejections = 1};
    add_kind(&queue->schedule, &label, kind);
    offer_split(queue, split, label);
}

static unsigned long n_for_usual_input(const struct split *split) {
    return USUAL_INPUT_BYTES / split_bytes_per_level(split);
}

/* A recursion takes at least 2 bytes per level, even if the compiler has inlined several levels
 * into each frame. It therefore stands out once n exceeds the sample's own peak in bytes. */
static unsigned long deep_n_for(const struct split *split) {
    unsigned long least_n = split->source->sample->trial.peak + NOISE_BYTES;
    return MIN(MAX(n_for_usual_input(split), least_n), DEEP_N);
}

struct validation {
    struct oracle *oracle;
    struct candidates candidates;
};

static void validate_one(void *context, size_t position) {
    struct validation *validation = context;
    struct candidate *candidate = &validation->candidates.items[position];
    candidate->is_valid = accepts(validation->oracle, candidate->input, SHALLOW_N);
}

/* Sets `is_valid` in as many candidates as the budget allows, and returns how many that is. */
static size_t validate(struct oracle *oracle, struct candidates candidates) {
    if (oracle->accepts_anything)
        return candidates.count;
    struct validation validation = {.oracle = oracle, .candidates = candidates};
    struct oracle_tasks tasks = {.perform = validate_one,
                                 .context = &validation,
                                 .count = candidates.count,
                                 .most_runs_each = 1};
    size_t tried = perform_within_budget(oracle, tasks);
    oracle->untried += candidates.count - tried;
    return tried;
}

static bool is_simple(const struct candidate *candidate) {
    int classes = __builtin_popcountll(candidate->syntax_bits);
    return candidate->is_valid && classes > 0 && classes <= MOST_SIMPLE_CLASSES;
}

/* Returns a candidate for each test. The caller frees `items`. */
static struct candidates candidates_for(const struct split_queue *queue,
                                        const struct scheduled_test *tests, size_t count) {
    struct candidates candidates = {resize(NULL, count, sizeof *candidates.items), count};
    for (size_t i = 0; i < count; i++) {
        const struct split *split = &queue->waiting.items[tests[i].position];
        struct candidate candidate =
            candidate_from(split->source, parts_of_split(split), split->syntax_bits);
        candidate.n = deep_n_for(split);
        if (candidate.n > LONG_INPUT_FACTOR * n_for_usual_input(split))
            candidate.quick_n = MAX(n_for_usual_input(split), LEAST_QUICK_N);
        /* This guess stands only for a program that accepts anything. */
        candidate.is_valid = !split->is_unbalanced;
        candidates.items[i] = candidate;
    }
    return candidates;
}

static bool is_repeated_though_rejected(struct split_queue *queue, const struct split *split) {
    const struct oracle *oracle = queue->gathered->oracle;
    if (oracle->accepts_anything || oracle->rejections_may_be_warnings)
        return true;
    return split->kind_if_rejected != 0 &&
           kinds_add(&queue->repeated_though_rejected, split->kind_if_rejected);
}

static void try_batch(void *context, struct scheduled_test *tests, size_t count) {
    struct split_queue *queue = context;
    struct oracle *oracle = queue->gathered->oracle;
    struct candidates all = candidates_for(queue, tests, count);
    size_t validated = validate(oracle, all);

    struct candidates promising = {0};
    for (size_t i = 0; i < validated; i++) {
        struct candidate candidate = all.items[i];
        tests[i].is_accepted = candidate.is_valid;
        if (candidate.is_valid ||
            is_repeated_though_rejected(queue, &queue->waiting.items[tests[i].position]))
            APPEND(promising, candidate);
        if (is_simple(&candidate))
            APPEND(queue->simple, candidate);
    }
    struct recursions results =
        try_candidates(oracle, promising, queue->gathered->recursions, SHORT_WAIT);
    gather(queue->gathered, results);

    /* Only a recursion shows that a program which accepts anything has understood a split. For such
     * a program every test is promising, so the results are in the order of the tests. */
    for (size_t i = 0; i < results.count && oracle->accepts_anything; i++)
        tests[i].is_accepted = tests[i].is_accepted && results.items[i].depth != SHALLOW;
    free(results.items);
    free(promising.items);
    free(all.items);
}

void try_waiting_splits(struct split_queue *queue) {
    schedule_run(&queue->schedule, try_batch, queue);
    queue->waiting.count = 0;
}

void try_simplest_at_deepest_n(struct split_queue *queue) {
    struct candidates simplest = {0};
    struct kinds seen = {0};
    for (int classes = 1; classes <= MOST_SIMPLE_CLASSES; classes++) {
        for (size_t i = 0; i < queue->simple.count; i++) {
            struct candidate candidate = queue->simple.items[i];
            if (__builtin_popcountll(candidate.syntax_bits) != classes)
                continue;
            candidate.n = queue->gathered->oracle->deepest_n;
            if (kinds_add(&seen, candidate.syntax_bits))
                APPEND(simplest, candidate);
        }
    }
    try_and_gather(queue->gathered, simplest, LONG_WAIT);
    kinds_free(&seen);
    free(simplest.items);
}
