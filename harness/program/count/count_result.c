#include "program/count/count_result.h"

#include "base/memory.h"
#include "base/shell.h"
#include "program/count/bounded.h"
#include "program/count/recursion_count.h"
#include "results/cycle_listing.h"

#include <stdlib.h>

/* A sentence names only this many functions or call sites. */
enum { MOST_NAMED = 24 };

static const char *first_few(struct names names) {
    if (names.count <= MOST_NAMED)
        return names_joined(names, ", ");
    struct names shown = {.items = names.items, .count = MOST_NAMED};
    return permanent_text("%s and %zu more", names_joined(shown, ", "), names.count - MOST_NAMED);
}

/* ---- Untested recursions */

/* The frame points to the first place at which the function calls on into its cycle. */
static struct frame frame_of_function(struct recursion_count *count,
                                      const struct seen_function *function) {
    const struct seen_recursions *seen = &count->seen;
    unsigned long first_site = NONE;
    for (size_t i = 0; i < seen->calls.count; i++) {
        const struct call *call = &seen->calls.items[i];
        bool is_in_cycle = cycle_of_call(&seen->graph, call) != NO_CYCLE;
        /* An earlier site belongs to another function of the same name. */
        bool is_own = call->caller == function->symbol && call->site >= function->entry;
        if (is_in_cycle && is_own && call->site < first_site)
            first_site = call->site;
    }
    if (first_site == NONE)
        first_site = function->entry;
    return frame_of_site(&count->modules, function->symbol, first_site);
}

static const char *advice_for(struct cycle cycle) {
    struct names patterns = {0};
    for (size_t i = 0; i < cycle.count; i++)
        names_add(&patterns, pattern_for(cycle.items[i].function));
    struct names options = {0};
    for (size_t i = 0; i < patterns.count; i++) {
        APPEND(options, "--bounded");
        APPEND(options, patterns.items[i]);
    }
    const char *advice = permanent_text(
        "no shape deepens this recursion. Test it with `recbench threshold --generate`, and save "
        "that check in the same baseline file. If input cannot deepen it, give %s",
        shell_words(options));
    names_free(&options);
    names_free(&patterns);
    return advice;
}

static const char *unmet_for(struct cycle cycle, const char *sample) {
    struct names functions = {0};
    for (size_t i = 0; i < cycle.count; i++)
        names_add(&functions, short_name(cycle.items[i].function));
    const char *unmet =
        permanent_text("expected a safe verdict, and %s shows an untested recursion in %s", sample,
                       first_few(functions));
    names_free(&functions);
    return unmet;
}

/* Adds a record for the functions of one cycle that no shape deepened, if there are any. */
static void add_untested(struct recursion_count *count, size_t cycle_number,
                         const struct program_query *asked, struct records *records) {
    struct cycle cycle = {0};
    const char *sample = NULL;
    bool has_recursed = false;
    for (size_t i = 0; i < count->seen.functions.count; i++) {
        const struct seen_function *function = &count->seen.functions.items[i];
        if (function->cycle != cycle_number || function->is_deepened)
            continue;
        APPEND(cycle, frame_of_function(count, function));
        if (!sample)
            sample = function->samples.items[0];
        if (function->has_recursed)
            has_recursed = true;
    }
    if (cycle.count == 0)
        return;
    MAKE_PERMANENT(cycle);

    struct record record = record_new(asked->program.name, MEASURE_THRESHOLD, STATUS_OK);
    record.name.shape = shape_parse((struct shape_spelling){.sample = sample});
    record.stack_limit_bytes = asked->query.stacks.items[0];
    record.cause = advice_for(cycle);
    if (!has_recursed)
        record.cause = permanent_text("it calls itself, but was never on the stack twice, so a "
                                      "sample that goes deeper may help. So far %s",
                                      record.cause);
    record.threshold.verdict = VERDICT_INCONCLUSIVE;
    record.threshold.boundary = BOUNDARY_NONE;
    record.threshold.untested = true;
    record.threshold.cycle = cycle;
    if (must_be_safe(&asked->query)) {
        APPEND(record.unmet, unmet_for(cycle, sample));
        MAKE_PERMANENT(record.unmet);
    }
    APPEND(*records, record);
}

/* ---- The sentences */

/* Completes the words "shapes deepened". */
static const char *share_of_functions(size_t deepened, size_t total) {
    if (total == 1)
        return deepened == 1 ? "that function" : "nothing";
    return permanent_text("%zu of those functions", deepened);
}

static const char *functions_sentence(const struct recursion_count *count) {
    const struct seen_recursions *seen = &count->seen;
    const char *samples = counted_noun(count->counted_samples, "sample");
    size_t recursed = 0;
    size_t deepened = 0;
    for (size_t i = 0; i < seen->functions.count; i++) {
        const struct seen_function *function = &seen->functions.items[i];
        if (function->has_recursed)
            recursed++;
        if (function->has_recursed && function->is_deepened)
            deepened++;
    }
    if (recursed == 0)
        return permanent_text("Under Callgrind, no%s function recursed on %s.",
                              seen->bounded.count > 0 ? " other" : "", samples);
    return permanent_text("Under Callgrind, %s recursed on %s, and shapes deepened %s.",
                          counted_noun(recursed, "function"), samples,
                          share_of_functions(deepened, recursed));
}

static void add_inlined_sentence(const struct seen_recursions *seen, struct names *sentences) {
    struct names inlined = {0};
    size_t deepened = 0;
    for (size_t i = 0; i < seen->functions.count; i++) {
        const struct seen_function *function = &seen->functions.items[i];
        if (function->has_recursed)
            continue;
        APPEND(inlined, short_name(function->name));
        if (function->is_deepened)
            deepened++;
    }
    if (inlined.count > 0)
        APPEND(*sentences,
               permanent_text("Inlining may hide the recursion of %s (%s), and shapes deepened %s.",
                              counted_noun(inlined.count, "function"), first_few(inlined),
                              share_of_functions(deepened, inlined.count)));
    names_free(&inlined);
}

static const char *site_text(struct frame frame) {
    const char *function = short_name(frame.function);
    if (frame.file)
        return permanent_text("%s (%s:%lu)", function, frame.file, frame.line);
    if (frame.module)
        return permanent_text("%s (at %#lx)", function, frame.offset);
    return function;
}

/* A compiler makes several calls of one when it inlines or unrolls, so a line of source counts as
 * deepened if any of its calls was. */
static void add_sites_sentence(struct recursion_count *count, struct names *sentences) {
    struct names deepened = {0};
    struct names others = {0};
    for (size_t i = 0; i < count->seen.sites.count; i++) {
        const struct seen_site *site = &count->seen.sites.items[i];
        const char *text = site_text(frame_of_site(&count->modules, site->caller, site->address));
        names_add(site->is_deepened ? &deepened : &others, text);
    }
    struct names left = {0};
    for (size_t i = 0; i < others.count; i++)
        if (!names_contain(deepened, others.items[i]))
            APPEND(left, others.items[i]);
    if (left.count > 0)
        APPEND(*sentences, permanent_text("No shape deepened %zu of their %s: %s.", left.count,
                                          counted_noun(left.count + deepened.count, "call site"),
                                          first_few(left)));
    names_free(&left);
    names_free(&others);
    names_free(&deepened);
}

static void add_sentences(struct recursion_count *count, struct names *sentences) {
    if (count->seen.bounded.count > 0)
        APPEND(*sentences,
               permanent_text("--bounded left out %s.", first_few(count->seen.bounded)));
    if (count->counted_samples > 0) {
        APPEND(*sentences, functions_sentence(count));
        add_sites_sentence(count, sentences);
        add_inlined_sentence(&count->seen, sentences);
    }
}

static void add_gaps(const struct recursion_count *count, struct names *gaps) {
    if (count->problem)
        APPEND(*gaps, permanent_text("Recursion could not be counted: %s.", count->problem));
    if (count->left_out.count > 0)
        APPEND(*gaps,
               permanent_text("%s, whose recursion cannot be counted, so this result covers only "
                              "the shapes listed.",
                              names_joined(count->left_out, ", and ")));
}

void add_result_of_count(struct recursion_count *count, const struct program_query *asked,
                         struct count_result *result) {
    for (size_t cycle = 1; cycle <= count->seen.graph.cycle_count; cycle++)
        add_untested(count, cycle, asked, &result->untested);
    if (count->problem && must_be_safe(&asked->query))
        APPEND(result->unmet,
               permanent_text("expected a safe verdict, and recursion could not be counted: %s. To "
                              "rely on the shapes alone, give --bounded '*'",
                              count->problem));
    add_sentences(count, &result->sentences);
    add_gaps(count, &result->gaps);
}
