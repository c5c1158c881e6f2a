/* What the report's tutorial shows of a case: its call trace, and its machine code. */
#include "benchmark/case_measures.h"

#include "base/memory.h"
#include "benchmark/call_trace.h"
#include "benchmark/disassembly.h"
#include "benchmark/recursion_marks.h"

/* A reader steps through a trace one event at a time, so a longer one would be of no use. */
enum { MOST_STORED_EVENTS = 100 };

/* A permanent copy of the trace, in the form that a record holds. */
static struct stored_call_trace stored_call_trace_of(const struct call_trace *trace) {
    struct stored_call_trace stored = {.value = permanent_text("%s", trace->value)};
    for (size_t i = 0; i < trace->count; i++) {
        const struct call_trace_line *line = &trace->lines[i];
        APPEND(stored, (struct stored_event){.text = permanent_text("%s", line->text),
                                             .line = line->source_line,
                                             .event = line->kind,
                                             .depth = line->depth,
                                             .stack_bytes = line->frame_offset,
                                             .on_heap = line->on_heap});
    }
    MAKE_PERMANENT(stored);
    return stored;
}

void measure_call_trace(const struct catalog *catalog, const struct built_case *item,
                        unsigned long n, struct limits limits, struct records *records) {
    struct call_trace trace = call_trace_run(catalog, item, n, limits, MOST_STORED_EVENTS);
    if (trace.value && trace.count > 0) {
        struct record record = record_of_run(item->name, MEASURE_CALL_TRACE, &trace.run);
        record.call_trace = stored_call_trace_of(&trace);
        APPEND(*records, record);
    }
    call_trace_free(&trace);
}

/* The report shows only the strategy's own file, so an instruction from a header gets no line. */
static void add_routine(const struct built_case *item, const struct routine *routine,
                        struct stored_machine_code *code) {
    for (size_t i = 0; i < routine->count; i++) {
        const struct instruction *instruction = &routine->items[i];
        const char *text = permanent_text("%3lx  %s", instruction->address, instruction->text);
        unsigned long line = is_in_own_source(item, instruction) ? instruction->line : NONE;
        APPEND(*code,
               (struct stored_instruction){.text = text, .line = line, .mark = instruction->mark});
    }
}

void measure_machine_code(const struct built_case *item, struct records *records) {
    struct listing listing = disassemble(item);
    mark_recursion(listing);
    struct record record = record_new(item->name, MEASURE_ASM, STATUS_OK);
    for (size_t i = 0; i < listing.count; i++)
        if (listing.items[i].is_shown)
            add_routine(item, &listing.items[i], &record.machine_code);
    listing_free(&listing);

    MAKE_PERMANENT(record.machine_code);
    if (record.machine_code.count > 0)
        APPEND(*records, record);
}
