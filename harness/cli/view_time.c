/* The table of `time`: each case's time, and its ratio to that of the reference strategy. */
#include "cli/views.h"

#include <math.h>

/* Writes the ratio, or an end of its interval, down to the last digit of the ratio that the
 * interval supports. The ends are rounded outwards, by floor and ceil, so that the interval never
 * looks narrower than it is. */
static const char *ratio_text(const struct timing *time, double value, double (*rounding)(double)) {
    int digits_before_point = (int)floor(log10(time->ratio)) + 1;
    /* This is negative if even the units are uncertain. The value is then rounded to tens or more.
     */
    int decimals = (int)time->ratio_digits - digits_before_point;
    double scale = pow(10, decimals);
    double rounded = rounding(value * scale) / scale;
    return permanent_text("%.*f", decimals > 0 ? decimals : 0, rounded);
}

/* Fills two cells: the ratio, and its interval. */
static void add_ratio_cells(struct table *table, const struct timing *time, bool is_reference) {
    const char *ratio = "-";
    const char *interval = "-";
    bool has_ratio = !isnan(time->ratio);
    if (has_ratio && is_reference) {
        ratio = "1";
    } else if (has_ratio) {
        ratio = time->equals_reference ? "equal" : ratio_text(time, time->ratio, round);
        interval = permanent_text("%s to %s", ratio_text(time, time->ratio_low, floor),
                                  ratio_text(time, time->ratio_high, ceil));
    }
    add_text_cell(table, ratio);
    add_text_cell(table, interval);
}

static void add_note_cell(struct table *table, struct cases cases, const struct record *record) {
    const struct built_case *item = cases_find(cases, record->name);
    bool is_repeated_call = record->measure == MEASURE_TIME && record->status == STATUS_OK;
    if (record->time.stateful) {
        add_text_cell(table, "stateful: its first call makes later ones cheaper");
    } else if (record->time.other_algorithm) {
        table_cell(table, TONE_PLAIN, "another algorithm: %s", item->algorithm);
    } else if (is_repeated_call && item->keeps_memory) {
        add_text_cell(table, "keeps its memory between calls, which favours it here; try --cold");
    } else {
        add_status_cell(table, record);
    }
}

void view_time(struct cases cases, struct records records, const char *reference_strategy) {
    const char *ratio_heading = permanent_text(">ratio to %s", reference_strategy);
    struct table table = TABLE("strategy", "build", ">n", ">time", ratio_heading, ">interval",
                               ">page faults", "note");
    bool machine_was_busy = false;
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        const struct timing *time = &record->time;
        bool is_reference = same_text(record->name.strategy, reference_strategy);
        add_subject(&table, record->name);
        add_count_cell(&table, record->n);
        add_text_cell(&table, isnan(time->median_ns) ? "-" : duration_text(time->median_ns));
        add_ratio_cells(&table, time, is_reference);
        add_text_cell(&table, time->page_faults == NONE ? "" : count_text(time->page_faults));
        add_note_cell(&table, cases, record);
        machine_was_busy |= time->machine_was_busy;
    }
    table_print(&table);
    if (machine_was_busy)
        note("the machine was busy, so these ratios may differ from those of a quiet machine");
}
