/* Machine code beside its source, with the call or the jump marked. */
#include "cli/views.h"

#include "benchmark/disassembly.h"

#include <string.h>

enum { WIDEST_SOURCE = 46 };

static const struct {
    const char *words;
    enum tone tone;
} marks[] = {
    [MARK_NONE] = {"", TONE_PLAIN},
    [MARK_RECURSIVE_CALL] = {"<- call: a new frame", TONE_NOTABLE},
    [MARK_TAIL_JUMP] = {"<- jump: the frame is reused", TONE_GOOD},
    [MARK_LOOP] = {"<- jump back: no new frame", TONE_GOOD},
    [MARK_POINTER_CALL] = {"<- call through a pointer", TONE_NOTABLE},
    [MARK_POINTER_JUMP] = {"<- jump through a pointer", TONE_GOOD},
};

static void add_source(struct table *table, const struct built_case *item,
                       const struct instruction *instruction, bool is_new_line) {
    if (!is_new_line || !instruction->file || !instruction->line) {
        table_cell(table, TONE_PLAIN, "%s", "");
        table_cell(table, TONE_PLAIN, "%s", "");
        return;
    }
    const char *text = source_line_of(item, instruction) ?: "";
    bool is_long = strlen(text) > WIDEST_SOURCE;
    table_cell(table, TONE_PLAIN, "%s:%lu", basename(instruction->file), instruction->line);
    table_cell(table, TONE_PLAIN, "%.*s%s", WIDEST_SOURCE - 3 * is_long, text,
               is_long ? "..." : "");
}

static void view_routine(const struct built_case *item, const struct routine *routine) {
    print_line(false, "%s, in %s:", routine->name, case_text(item->name));
    struct table table = TABLE("line", "source", ">at", "machine code", "");
    for (size_t i = 0; i < routine->count; i++) {
        const struct instruction *each = &routine->items[i];
        add_source(&table, item, each,
                   !i || each->line != each[-1].line || !same_text(each->file, each[-1].file));
        table_cell(&table, TONE_PLAIN, "%lx", each->address);
        table_cell(&table, marks[each->mark].tone, "%s", each->text);
        table_cell(&table, marks[each->mark].tone, "%s", marks[each->mark].words);
    }
    table_print(&table);
}

void view_asm(const struct built_case *item, struct listing listing, bool is_first) {
    for (size_t i = 0; i < listing.count; i++)
        if (listing.items[i].is_shown) {
            fputs(is_first ? "" : "\n", stdout);
            view_routine(item, &listing.items[i]);
            is_first = false;
        }
}
