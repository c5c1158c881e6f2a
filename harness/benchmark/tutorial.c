/* What the report's tutorial shows of a case: its call trace, and its machine code. */
#include "benchmark/case_measures.h"

#include "base/memory.h"
#include "benchmark/call_trace.h"
#include "benchmark/disassembly.h"
#include "benchmark/recursion_marks.h"

#include <stdlib.h>

enum { MOST_STEPS = 100 };

static void add_with_lines(struct records *records, struct record record, struct lines lines) {
    if (lines.count) {
        record.lines = (struct lines){
            permanent_copy(lines.items, lines.count * sizeof *lines.items), lines.count};
        APPEND(*records, record);
    }
    free(lines.items);
}

void measure_call_trace(const struct catalog *catalog, const struct built_case *item,
                        unsigned long n, struct limits limits, struct records *records) {
    struct call_trace trace = call_trace_run(catalog, item, n, limits, MOST_STEPS);
    struct lines lines = {0};
    for (const struct call_trace_line *each = trace.lines;
         trace.value && each < trace.lines + trace.count; each++)
        APPEND(lines, (struct line){.text = permanent_text("%s", each->text),
                                    .line = each->source_line,
                                    .event = each->kind,
                                    .depth = each->depth,
                                    .on_heap = each->on_heap,
                                    .stack_bytes = each->frame_offset});
    struct record record = record_of_run(item->name, MEASURE_CALL_TRACE, &trace.run);
    record.value = trace.value ? permanent_text("%s", trace.value) : NULL;
    add_with_lines(records, record, lines);
    call_trace_free(&trace);
}

void measure_machine_code(const struct built_case *item, struct records *records) {
    struct listing listing = disassemble(item);
    mark_recursion(listing);
    struct lines lines = {0};
    for (const struct routine *routine = listing.items; routine < listing.items + listing.count;
         routine++)
        for (size_t i = 0; routine->is_shown && i < routine->count; i++) {
            const struct instruction *each = &routine->items[i];
            APPEND(lines,
                   (struct line){.text = permanent_text("%3lx  %s", each->address, each->text),
                                 .line = is_in_own_source(item, each) ? each->line : NONE,
                                 .mark = each->mark});
        }
    add_with_lines(records, record_new(item->name, MEASURE_ASM, STATUS_OK), lines);
    listing_free(&listing);
}
