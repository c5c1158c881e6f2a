/* The tables of `list`, `stack`, `growth` and `time`. */
#include "cli/views.h"

#include <math.h>
#include <string.h>

struct table table_of_subjects(struct records records) {
    return records.count && records.items[0].name.kind == SUBJECT_PROGRAM
               ? TABLE("program")
               : TABLE("strategy", "build");
}

void add_subject(struct table *table, struct case_name name) {
    table_cell(table, TONE_PLAIN, "%s",
               name.kind == SUBJECT_PROGRAM ? name.function : name.strategy);
    if (name.kind != SUBJECT_PROGRAM)
        table_cell(table, TONE_PLAIN, "%s", name.build);
}

static void add_count(struct table *table, unsigned long count, const char *unit) {
    table_cell(table, TONE_PLAIN, "%s%s", count == NONE ? "-" : count_text(count),
               count == NONE ? "" : unit);
}

static void add_status(struct table *table, const struct record *record) {
    table_cell(table, is_fault(record->status) ? TONE_BAD : TONE_NOTABLE, "%s",
               record->status == STATUS_OK ? record->cause ?: "" : status_text(record));
}

/* `builds` are one strategy's cases. */
static void add_listed(struct table *table, struct cases builds) {
    const struct built_case *item = builds.items[0];
    struct names lacking = {0};
    const char *why = NULL;
    for (size_t i = 0; i < builds.count; i++) {
        if (builds.items[i]->unavailable)
            names_add(&lacking, builds.items[i]->name.build);
        else
            item = builds.items[i];
        why = builds.items[i]->unavailable ?: why;
    }
    table_cell(table, TONE_PLAIN, "%s", item->name.function);
    table_cell(table, TONE_PLAIN, "%s", item->name.strategy);
    table_cell(table, TONE_PLAIN, "%s", item->algorithm ?: "");
    if (why)
        table_cell(table, TONE_NOTABLE, "%s%sNot in %s: %s", item->summary ?: "",
                   item->summary ? ". " : "", names_joined(lacking, ", "), why);
    else
        table_cell(table, TONE_PLAIN, "%s", item->summary ?: "");
    names_free(&lacking);
}

void view_list(struct cases cases) {
    struct table table = TABLE("function", "strategy", "algorithm", "summary");
    struct names functions = cases_functions(cases);
    for (size_t f = 0; f < functions.count; f++) {
        struct cases own = cases_where(cases, functions.items[f], NULL, NULL);
        struct names strategies = cases_strategies(own);
        for (size_t s = 0; s < strategies.count; s++)
            add_listed(&table, cases_where(own, NULL, strategies.items[s], NULL));
    }
    table_print(&table);
    printf("\nBuilds: %s\n", names_joined(cases_builds(cases), ", "));
    for (size_t f = 0; f < functions.count; f++) {
        const struct function *function =
            cases_where(cases, functions.items[f], NULL, NULL).items[0]->function;
        if (function->prebuilt)
            print_line(false, "%s links prebuilt code: %s", function->name, function->prebuilt);
    }
}

void view_stack(struct records records) {
    static const char *const headings[] = {">n", ">peak stack", ">peak heap", ">allocations",
                                           "status"};
    struct table table = table_of_subjects(records);
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_column(&table, headings[i]);
    for (const struct record *each = records.items; each < records.items + records.count; each++) {
        add_subject(&table, each->name);
        add_count(&table, each->n, "");
        add_count(&table, each->stack.peak_stack_bytes, " B");
        if (each->name.kind == SUBJECT_PROGRAM) {
            table_cell(&table, TONE_PLAIN, "%s", "");
            table_cell(&table, TONE_PLAIN, "%s", "");
        } else {
            add_count(&table, each->stack.peak_heap_bytes, " B");
            add_count(&table, each->stack.allocations, "");
        }
        add_status(&table, each);
    }
    table_print(&table);
}

static void add_growth(struct table *table, const struct record *record, bool is_gallery) {
    enum growth_class kind = record->growth.kind;
    if (kind == GROWTH_NO_CLASS)
        table_cell(table, is_fault(record->status) ? TONE_BAD : TONE_NOTABLE, "%s",
                   status_names[record->status]);
    else if (kind == GROWTH_LINEAR)
        table_cell(table, TONE_NOTABLE, "%s, %s", is_gallery ? "call" : "linear",
                   slope_text(record->growth.bytes_per_level));
    else
        table_cell(table,
                   kind == GROWTH_SUPERLINEAR ? TONE_BAD
                   : kind == GROWTH_SUBLINEAR ? TONE_NOTABLE
                                              : TONE_GOOD,
                   "%s", is_gallery && kind == GROWTH_CONSTANT ? "jump" : growth_class_names[kind]);
}

static const struct record *record_of_case(struct records records, const char *strategy,
                                           const char *build) {
    for (const struct record *each = records.items; each < records.items + records.count; each++)
        if (strcmp(each->name.strategy, strategy) == 0 && strcmp(each->name.build, build) == 0)
            return each;
    return NULL;
}

static void print_growth_notes(struct records records, size_t build_count) {
    bool has_sizes = false, has_causes = false;
    for (const struct record *each = records.items; each < records.items + records.count; each++) {
        has_sizes |= each->growth.kind == GROWTH_LINEAR;
        has_causes |= each->cause != NULL;
    }
    if (has_sizes || has_causes || build_count > 1)
        putchar('\n');
    if (has_sizes)
        puts("Sizes are bytes of stack a level.");
    if (build_count > 1)
        puts("Every build in a row completed that n; some went further.");
    for (const struct record *each = records.items; each < records.items + records.count; each++)
        if (each->cause)
            print_line(false, "%s: %s", case_text(each->name),
                       each->status == STATUS_OK ? each->cause : status_text(each));
}

void view_growth(const struct selection *selection, struct records records) {
    struct cases cases = selection->cases;
    bool of_cases = selection->kind == SUBJECT_CASE;
    struct names alone = {(const char *[]){PROGRAM_LABEL}, 1};
    struct names strategies = of_cases ? cases_strategies(cases) : alone;
    struct names builds = of_cases ? cases_builds(cases) : alone;
    struct table table = TABLE(of_cases ? "strategy" : "program");
    for (size_t b = 0; b < builds.count; b++)
        table_column(&table, of_cases ? builds.items[b] : "growth");
    table_column(&table, ">up to n");
    for (size_t s = 0; s < strategies.count; s++) {
        table_cell(&table, TONE_PLAIN, "%s",
                   of_cases ? strategies.items[s] : records.items[0].name.function);
        unsigned long up_to = NONE;
        for (size_t b = 0; b < builds.count; b++) {
            const struct record *record =
                record_of_case(records, strategies.items[s], builds.items[b]);
            if (!record) {
                table_cell(&table, TONE_PLAIN, "unavailable");
                continue;
            }
            add_growth(&table, record, of_cases && cases.items[0]->function->gallery);
            struct points points = record->growth.points;
            if (points.count && points.items[points.count - 1].n < up_to)
                up_to = points.items[points.count - 1].n;
        }
        add_count(&table, up_to, "");
    }
    table_print(&table);
    print_growth_notes(records, builds.count);
}

/* To the ratio's last supported digit. `rounding` lets an interval be rounded outwards. */
static const char *ratio_text(const struct timing *time, double value, double (*rounding)(double)) {
    int decimals = (int)time->ratio_digits - 1 - (int)floor(log10(time->ratio));
    double scale = pow(10, decimals);
    return permanent_text("%.*f", decimals > 0 ? decimals : 0, rounding(value * scale) / scale);
}

void view_time(struct cases cases, struct records records, const char *reference_strategy) {
    struct table table = TABLE("strategy", "build", ">n", ">time",
                               permanent_text(">ratio to %s", reference_strategy), ">interval",
                               ">page faults", "note");
    bool was_busy = false;
    for (const struct record *each = records.items; each < records.items + records.count; each++) {
        const struct timing *time = &each->time;
        add_subject(&table, each->name);
        add_count(&table, each->n, "");
        table_cell(&table, TONE_PLAIN, "%s",
                   isnan(time->median_ns) ? "-" : duration_text(time->median_ns));
        if (isnan(time->ratio) || strcmp(each->name.strategy, reference_strategy) == 0) {
            table_cell(&table, TONE_PLAIN, isnan(time->ratio) ? "-" : "1");
            table_cell(&table, TONE_PLAIN, "-");
        } else {
            table_cell(&table, TONE_PLAIN, "%s",
                       time->equals_reference ? "equal" : ratio_text(time, time->ratio, round));
            table_cell(&table, TONE_PLAIN, "%s to %s", ratio_text(time, time->ratio_low, floor),
                       ratio_text(time, time->ratio_high, ceil));
        }
        table_cell(&table, TONE_PLAIN, "%s",
                   time->page_faults == NONE ? "" : count_text(time->page_faults));
        was_busy |= time->machine_was_busy;
        if (time->stateful)
            table_cell(&table, TONE_PLAIN, "stateful: its first call makes later ones cheaper");
        else if (time->other_algorithm)
            table_cell(&table, TONE_PLAIN, "another algorithm: %s",
                       cases_find(cases, each->name)->algorithm);
        else
            add_status(&table, each);
    }
    table_print(&table);
    if (was_busy)
        note("the machine was busy: other work shared the core, so intervals were widened");
}
