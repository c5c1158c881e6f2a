/* The table of `growth`. Cases get a row for each strategy and a column for each build, and a
 * program gets one row. */
#include "cli/views.h"

static enum tone tone_of_growth(enum growth_class kind) {
    switch (kind) {
    case GROWTH_SUPERLINEAR:
        return TONE_BAD;
    case GROWTH_LINEAR:
    case GROWTH_SUBLINEAR:
        return TONE_NOTABLE;
    default:
        return TONE_GOOD;
    }
}

/* In a gallery, each strategy is one way to write a tail call, so its growth is named by what the
 * compiler made of that call. */
static const char *growth_name(enum growth_class kind, bool is_gallery) {
    if (is_gallery && kind == GROWTH_CONSTANT)
        return "jump";
    if (is_gallery && kind == GROWTH_LINEAR)
        return "call";
    return growth_class_names[kind];
}

static void add_growth_cell(struct table *table, const struct record *record, bool is_gallery) {
    enum growth_class kind = record->growth.kind;
    if (kind == GROWTH_NO_CLASS) {
        table_cell(table, tone_of_status(record->status), "%s", status_names[record->status]);
        return;
    }
    const char *text = growth_name(kind, is_gallery);
    if (kind == GROWTH_LINEAR)
        text = permanent_text("%s, %s", text, slope_text(record->growth.bytes_per_level));
    table_cell(table, tone_of_growth(kind), "%s", text);
}

/* The points are in order of n. Returns NONE, which is above every n, if no run completed. */
static unsigned long largest_completed_n(const struct record *record) {
    struct points points = record->growth.points;
    return points.count > 0 ? points.items[points.count - 1].n : NONE;
}

/* Returns NULL if the strategy is unavailable in that build. */
static const struct record *record_of_case(struct records records, const char *strategy,
                                           const char *build) {
    for (size_t i = 0; i < records.count; i++) {
        struct case_name name = records.items[i].name;
        if (same_text(name.strategy, strategy) && same_text(name.build, build))
            return &records.items[i];
    }
    return NULL;
}

static void add_strategy_row(struct table *table, struct records records, const char *strategy,
                             struct names builds, bool is_gallery) {
    add_text_cell(table, strategy);
    unsigned long n_completed_by_all = NONE;
    for (size_t b = 0; b < builds.count; b++) {
        const struct record *record = record_of_case(records, strategy, builds.items[b]);
        if (!record) {
            add_text_cell(table, "unavailable");
            continue;
        }
        add_growth_cell(table, record, is_gallery);
        unsigned long n = largest_completed_n(record);
        if (n < n_completed_by_all)
            n_completed_by_all = n;
    }
    add_count_cell(table, n_completed_by_all);
}

static void print_table_of_cases(struct cases cases, struct records records) {
    struct names strategies = cases_strategies(cases);
    struct names builds = cases_builds(cases);
    bool is_gallery = cases.items[0]->function->gallery;
    struct table table = TABLE("strategy");
    for (size_t b = 0; b < builds.count; b++)
        table_column(&table, builds.items[b]);
    table_column(&table, ">up to n");
    for (size_t s = 0; s < strategies.count; s++)
        add_strategy_row(&table, records, strategies.items[s], builds, is_gallery);
    table_print(&table);
}

static void print_table_of_program(const struct record *record) {
    bool is_gallery = false;
    struct table table = TABLE("program", "growth", ">up to n");
    add_subject(&table, record->name);
    add_growth_cell(&table, record, is_gallery);
    add_count_cell(&table, largest_completed_n(record));
    table_print(&table);
}

static void print_notes(struct records records, bool has_several_builds) {
    bool shows_sizes = false;
    bool has_causes = false;
    for (size_t i = 0; i < records.count; i++) {
        shows_sizes |= records.items[i].growth.kind == GROWTH_LINEAR;
        has_causes |= records.items[i].cause != NULL;
    }
    if (shows_sizes || has_causes || has_several_builds)
        putchar('\n');
    if (shows_sizes)
        puts("Sizes are bytes of stack per level.");
    if (has_several_builds)
        puts("The last column is the n that every build reached, on a very large stack.");

    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        if (!record->cause)
            continue;
        const char *remark = record->status == STATUS_OK ? record->cause : status_text(record);
        print_line(PLAIN_TEXT, "%s: %s", case_text(record->name), remark);
    }
}

void view_growth(const struct selection *selection, struct records records) {
    if (selection->kind == SUBJECT_CASE)
        print_table_of_cases(selection->cases, records);
    else
        print_table_of_program(&records.items[0]);
    bool has_several_builds = cases_builds(selection->cases).count > 1;
    print_notes(records, has_several_builds);
}
