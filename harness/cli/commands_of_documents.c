/* The commands that write or read results documents. */
#include "cli/commands.h"

#include "base/files.h"
#include "base/memory.h"
#include "benchmark/bench.h"
#include "benchmark/describe_cases.h"
#include "benchmark/languages.h"
#include "benchmark/worker_link.h"
#include "cli/conclusion.h"
#include "cli/result_files.h"
#include "cli/views.h"
#include "results/gate/baseline_file.h"
#include "results/gate/compare.h"
#include "results/json/document_json.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The slowest run of a built-in function takes about a minute. */
enum { THOROUGH_SECONDS = 600 };

static bool updates_baseline(const char *path, const struct context *context) {
    return is_narrowed(context) && access(path, F_OK) == 0;
}

static struct document baseline_to_update(const char *path, const struct context *context) {
    struct document baseline = load_results(path);
    const char *obstacle = merge_obstacle(&baseline.context, context);
    if (obstacle)
        fail("%s differs in its %s, so it cannot be updated in part. Run a full `make "
             "baseline`, without -f, -s or -b",
             path, obstacle);
    return baseline;
}

static void save_baseline(const char *path, const struct document *results) {
    for (size_t i = 0; i < results->records.count; i++) {
        const struct record *record = &results->records.items[i];
        if (record->measure == MEASURE_THRESHOLD && record->threshold.stopped_by == STOP_TIME &&
            record->threshold.verdict == VERDICT_INCONCLUSIVE)
            note("%s has no verdict on %s, since %s. Its function may also set .range or "
                 ".gate_small_stack_only",
                 case_text(record->name), size_text((double)record->stack_limit_bytes),
                 record->cause);
    }
    struct document baseline = *results;
    if (updates_baseline(path, &results->context)) {
        baseline = baseline_to_update(path, &results->context);
        merge_into_baseline(&baseline, results);
    }
    save_results(path, &baseline);
}

static enum bench_kind bench_kind_of(const struct options *options) {
    bool quick = has_option(options, OPTION_QUICK), thorough = has_option(options, OPTION_THOROUGH);
    bool deterministic =
        has_option(options, OPTION_DETERMINISTIC) || has_option(options, OPTION_SAVE_BASELINE);
    if ((quick || thorough) && deterministic)
        fail("--%s cannot make or check a baseline, so it does not go with --deterministic",
             quick ? "quick" : "thorough");
    if (has_option(options, OPTION_LANGUAGES) && deterministic)
        fail("other languages' thresholds vary, so they do not go in a baseline");
    if (quick && thorough)
        fail("choose --quick or --thorough, not both");
    return quick           ? BENCH_QUICK
           : thorough      ? BENCH_THOROUGH
           : deterministic ? BENCH_DETERMINISTIC
                           : BENCH_USUAL;
}

static bool counts_instructions(enum bench_kind kind) {
    if (kind == BENCH_QUICK || valgrind_is_installed())
        return kind != BENCH_QUICK;
    if (kind == BENCH_DETERMINISTIC)
        fail("a baseline holds instruction counts, and valgrind is not installed");
    note("valgrind is not installed, so instructions are not counted");
    return false;
}

static void note_missing_counts(struct records records) {
    for (const struct record *each = records.items; each < records.items + records.count; each++)
        if (each->measure == MEASURE_INSTRUCTIONS && each->status == STATUS_INCONCLUSIVE)
            note("%s has no instruction count: %s", case_text(each->name),
                 each->cause ?: "Valgrind could not run it");
}

enum exit_code command_bench(const struct options *options) {
    enum bench_kind kind = bench_kind_of(options);
    struct selection selection = select_many(options);
    struct cases runnable = runnable_cases(&selection, has_option(options, OPTION_STRATEGY));
    struct document results = {
        describe_cases(&selection.catalog, selection.cases, options->limits,
                       kind == BENCH_DETERMINISTIC ? CONTEXT_TOOLCHAIN : CONTEXT_SOURCES),
        {0}};
    struct language_cases languages = {0};
    if (has_option(options, OPTION_LANGUAGES))
        fail_on(languages_read(options->texts[OPTION_LANGUAGES], &selection.catalog, &languages));
    const char *folder = options->texts[OPTION_OUTPUT],
               *baseline = options->texts[OPTION_SAVE_BASELINE];
    const char *path = permanent_text("%s/results.json", folder);
    fail_on(folder_create(folder));
    fail_on(folder_claim(folder));
    require_place_for_results(path);
    if (baseline)
        require_place_for_results(baseline);
    if (baseline && updates_baseline(baseline, &results.context))
        baseline_to_update(baseline, &results.context);

    struct limits limits = options->limits;
    if (kind == BENCH_THOROUGH && !has_option(options, OPTION_TIMEOUT))
        limits.seconds = THOROUGH_SECONDS;
    results.records = bench(&selection.catalog, runnable, kind, limits, counts_instructions(kind));
    fail_on_any_problem(results.records);
    /* Saved first, so that a runtime which will not start costs none of them. */
    save_results(path, &results);
    if (languages.count) {
        fail_on(measure_languages(languages, limits, &results));
        save_results(path, &results);
    }
    if (has_option(options, OPTION_JSON))
        document_print(stdout, &results);
    else
        printf("Wrote %s results for %s case%s to %s\n", count_text(results.records.count),
               count_text(runnable.count), runnable.count == 1 ? "" : "s", path);
    note_missing_counts(results.records);
    note_limits_of(&selection);
    enum exit_code code = name_faults(results.records);
    /* A wrong value must never become what later results are held to. */
    if (baseline && code == EXIT_DONE)
        save_baseline(baseline, &results);
    return code;
}

enum exit_code command_compare(const struct options *options) {
    const char *old_path = options->operands.items[1], *new_path = options->operands.items[2];
    struct document old = load_results(old_path), new = load_results(new_path);
    match_lone_generators(&old, &new);
    struct comparison comparison = compare_documents(&old, &new, options->tolerance_percent);
    if (!comparison.compared)
        fail("%s and %s have no result in common, so nothing was compared", old_path, new_path);
    if (has_option(options, OPTION_JSON))
        comparison_print(stdout, &comparison);
    else
        view_comparison(&comparison, has_option(options, OPTION_MARKDOWN));
    return comparison.gated[WORSE] ? EXIT_FAULT_FOUND : EXIT_DONE;
}

enum exit_code command_convert(const struct options *options) {
    struct document document = load_results(options->operands.items[1]);
    document_print(stdout, &document);
    document_free(&document);
    return EXIT_DONE;
}
