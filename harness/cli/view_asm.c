/* The output of `asm`: machine code beside its source, with the call or the jump marked. */
#include "cli/views.h"

#include "benchmark/disassembly.h"

#include <string.h>

/* A longer line of source is cut, to leave room for the machine code. */
enum { WIDEST_SOURCE = 46 };

static const struct mark_style {
    const char *words;
    enum tone tone;
} mark_styles[] = {
    [MARK_NONE] = {"", TONE_PLAIN},
    [MARK_RECURSIVE_CALL] = {"<- call: a new frame", TONE_NOTABLE},
    [MARK_TAIL_JUMP] = {"<- jump: the frame is reused", TONE_GOOD},
    [MARK_LOOP] = {"<- jump back: no new frame", TONE_GOOD},
    [MARK_POINTER_CALL] = {"<- call through a pointer", TONE_NOTABLE},
    [MARK_POINTER_JUMP] = {"<- jump through a pointer", TONE_GOOD},
};

static const char *shortened_source(const char *text) {
    if (strlen(text) <= WIDEST_SOURCE)
        return text;
    int kept = WIDEST_SOURCE - (int)strlen("...");
    return permanent_text("%.*s...", kept, text);
}

/* A line of source is shown only beside the first of a run of instructions that come from it. */
static bool starts_source_line(const struct routine *routine, size_t position) {
    const struct instruction *instruction = &routine->items[position];
    if (!instruction->file || instruction->line == 0)
        return false;
    if (position == 0)
        return true;
    const struct instruction *previous = &routine->items[position - 1];
    return instruction->line != previous->line || !same_text(instruction->file, previous->file);
}

static void print_routine(const struct built_case *item, const struct routine *routine) {
    print_line(PLAIN_TEXT, "%s, in %s:", routine->name, case_text(item->name));
    struct table table = TABLE("line", "source", ">at", "machine code", "");
    for (size_t i = 0; i < routine->count; i++) {
        const struct instruction *instruction = &routine->items[i];
        const char *place = "";
        const char *source = "";
        if (starts_source_line(routine, i)) {
            place = permanent_text("%s:%lu", basename(instruction->file), instruction->line);
            source = shortened_source(source_line_of(item, instruction) ?: "");
        }
        const struct mark_style *style = &mark_styles[instruction->mark];
        add_text_cell(&table, place);
        add_text_cell(&table, source);
        table_cell(&table, TONE_PLAIN, "%lx", instruction->address);
        table_cell(&table, style->tone, "%s", instruction->text);
        table_cell(&table, style->tone, "%s", style->words);
    }
    table_print(&table);
}

void view_asm(const struct built_case *item, struct listing listing, bool is_first) {
    bool needs_blank_line = !is_first;
    for (size_t i = 0; i < listing.count; i++) {
        if (!listing.items[i].is_shown)
            continue;
        if (needs_blank_line)
            putchar('\n');
        print_routine(item, &listing.items[i]);
        needs_blank_line = true;
    }
}
