/* `recbench bench`: takes every measure of the selected cases, and stores the results. With
 * --save-baseline it also writes or updates a baseline file. */
#include "cli/commands.h"

#include "base/files.h"
#include "base/memory.h"
#include "benchmark/bench.h"
#include "benchmark/describe_cases.h"
#include "benchmark/languages.h"
#include "benchmark/worker_link.h"
#include "cli/conclusion.h"
#include "cli/repeat_commands.h"
#include "cli/result_files.h"
#include "cli/view_cells.h"
#include "results/gate/baseline_file.h"
#include "results/json/document_json.h"

#include <unistd.h>

/* The time limit for --thorough. The slowest run of a built-in function takes about a minute. */
enum { THOROUGH_SECONDS = 600 };

/* ---- The baseline file */

/* Results that -f, -s or -b narrowed replace only their own part of an existing baseline file. */
static bool updates_part_of_baseline(const char *path, const struct context *context) {
    return is_narrowed(context) && access(path, F_OK) == 0;
}

/* Fails unless results with this context can be merged into the file. */
static struct document load_baseline_to_update(const char *path, const struct context *context) {
    struct document baseline = load_results(path);
    const char *obstacle = merge_obstacle(&baseline.context, context);
    if (obstacle)
        fail("%s differs in its %s, so it cannot be updated in part. Run a full `make "
             "baseline`, without -f, -s or -b",
             path, obstacle);
    return baseline;
}

static void require_place_for_baseline(const char *path, const struct context *context) {
    require_place_for_results(path);
    if (updates_part_of_baseline(path, context)) {
        struct document baseline = load_baseline_to_update(path, context);
        document_free(&baseline);
    }
}

/* A search that ran out of time leaves the baseline file with no verdict to hold later runs to. */
static void note_missing_verdicts(struct records records) {
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        if (record->measure != MEASURE_THRESHOLD)
            continue;
        if (record->threshold.stopped_by == STOP_TIME &&
            record->threshold.verdict == VERDICT_INCONCLUSIVE)
            note("%s has no verdict on %s, since %s. Its function may also set .range or "
                 ".gate_small_stack_only",
                 case_text(record->name), size_text((double)record->stack_limit_bytes),
                 record->cause);
    }
}

static void save_baseline(const char *path, const struct document *results) {
    note_missing_verdicts(results->records);
    if (updates_part_of_baseline(path, &results->context)) {
        struct document baseline = load_baseline_to_update(path, &results->context);
        merge_into_baseline(&baseline, results);
        save_results(path, &baseline);
    } else {
        /* Where a user's functions lie differs between checkouts, and the file is committed. */
        struct document baseline = *results;
        baseline.context.impls_folder = NULL;
        save_results(path, &baseline);
    }
}

/* ---- What to measure */

static enum bench_kind choose_bench_kind(const struct options *options) {
    bool is_quick = has_option(options, OPTION_QUICK);
    bool is_thorough = has_option(options, OPTION_THOROUGH);
    if (has_option(options, OPTION_DETERMINISTIC) || has_option(options, OPTION_SAVE_BASELINE)) {
        if (is_quick || is_thorough)
            fail("--%s cannot make or check a baseline file, so it does not go with "
                 "--deterministic or --save-baseline",
                 is_quick ? "quick" : "thorough");
        if (has_option(options, OPTION_LANGUAGES))
            fail("other languages' thresholds vary, so they do not go in a baseline file");
        return BENCH_DETERMINISTIC;
    }
    if (is_quick && is_thorough)
        fail("choose --quick or --thorough, not both");
    if (is_quick)
        return BENCH_QUICK;
    return is_thorough ? BENCH_THOROUGH : BENCH_USUAL;
}

static struct limits choose_limits(const struct options *options, enum bench_kind kind) {
    struct limits limits = options->limits;
    if (kind == BENCH_THOROUGH && !has_option(options, OPTION_TIMEOUT))
        limits.seconds = THOROUGH_SECONDS;
    return limits;
}

static bool should_count_instructions(enum bench_kind kind) {
    if (kind == BENCH_QUICK)
        return false;
    if (valgrind_is_installed())
        return true;
    if (kind == BENCH_DETERMINISTIC)
        fail("a baseline file holds instruction counts, and valgrind is not installed");
    note("valgrind is not installed, so instructions are not counted");
    return false;
}

/* ---- The command */

/* Deterministic results describe only the toolchain, so that two runs give the same file. */
static struct context describe_bench(const struct options *options,
                                     const struct selection *selection, enum bench_kind kind) {
    return describe_cases(&selection->catalog, selection->cases, options->limits,
                          kind == BENCH_DETERMINISTIC ? CONTEXT_TOOLCHAIN : CONTEXT_SOURCES);
}

/* Creates the folder, keeps other benches out of it, and returns the path for the results. */
static const char *prepare_output_folder(const char *folder) {
    const char *path = permanent_text("%s/results.json", folder);
    fail_on(folder_create(folder));
    fail_on(folder_claim(folder));
    require_place_for_results(path);
    return path;
}

static void note_missing_instruction_counts(struct records records) {
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        if (record->measure == MEASURE_INSTRUCTIONS && record->status == STATUS_INCONCLUSIVE)
            note("%s has no instruction count: %s", case_text(record->name),
                 record->cause ?: "Valgrind could not run it");
    }
}

enum exit_code command_bench(const struct options *options) {
    enum bench_kind kind = choose_bench_kind(options);
    struct limits limits = choose_limits(options, kind);
    struct selection selection = select_many(options);
    struct cases runnable = runnable_cases_with_notes(options, &selection);
    struct document results = {.context = describe_bench(options, &selection, kind)};
    struct language_cases languages = {0};
    if (has_option(options, OPTION_LANGUAGES))
        fail_on(languages_read(options->texts[OPTION_LANGUAGES], &selection.catalog, &languages));

    /* A bench takes minutes, so whatever would stop it from saving is found before it starts. */
    const char *results_path = prepare_output_folder(options->texts[OPTION_OUTPUT]);
    const char *baseline_path = options->texts[OPTION_SAVE_BASELINE];
    if (baseline_path)
        require_place_for_baseline(baseline_path, &results.context);

    bool counts_instructions = should_count_instructions(kind);
    results.records = bench(&selection.catalog, runnable, kind, limits, counts_instructions);
    fail_on_any_problem(results.records);
    if (results.context.own_code && kind != BENCH_DETERMINISTIC) {
        struct query query = BLANK_QUERY;
        query.limits = limits;
        add_repeat_commands(options, &query, results.records);
    }
    /* These results are saved first, so that they survive a language runtime that cannot start. */
    save_results(results_path, &results);
    if (languages.count > 0) {
        fail_on(measure_languages(languages, limits, &results));
        save_results(results_path, &results);
    }

    if (has_option(options, OPTION_JSON))
        document_print(stdout, &results);
    else
        printf("Wrote %s results for %s to %s\n", count_text(results.records.count),
               counted_noun(runnable.count, "case"), results_path);
    note_missing_instruction_counts(results.records);
    note_caveats(&selection);
    enum exit_code code = report_faults(results.records);
    /* A wrong value must never become what later results are held to. */
    if (baseline_path && code == EXIT_DONE)
        save_baseline(baseline_path, &results);
    return code;
}
