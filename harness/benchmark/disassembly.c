#include "benchmark/disassembly.h"

#include "base/memory.h"
#include "base/process.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SOURCE_BYTES = 16 << 20 };

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* For x86-64 and aarch64. */
static enum flow flow_of(const char *text) {
    static const struct {
        const char *start;
        enum flow flow;
    } kinds[] = {{"call", FLOW_CALL},  {"bl ", FLOW_CALL},    {"blr ", FLOW_CALL},
                 {"jmp", FLOW_JUMP},   {"b ", FLOW_JUMP},     {"br ", FLOW_JUMP},
                 {"j", FLOW_BRANCH},   {"b.", FLOW_BRANCH},   {"cb", FLOW_BRANCH},
                 {"tbz", FLOW_BRANCH}, {"tbnz", FLOW_BRANCH}, {"ret", FLOW_RETURN}};
    if (starts_with(text, "notrack "))
        text += strlen("notrack ");
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (starts_with(text, kinds[i].start))
            return kinds[i].flow;
    return FLOW_ON;
}

/* "call   1f <sum+0x1f>". What follows a # or // is objdump's comment. */
static void read_text(struct instruction *instruction, char *text) {
    for (char *tab; (tab = strchr(text, '\t'));)
        *tab = ' ';
    char *comment = strstr(text, "  # ") ?: strstr(text, " // ");
    while (comment && comment > text && comment[-1] == ' ')
        comment--;
    if (comment)
        *comment = '\0';
    instruction->text = permanent_text("%s", text);
    instruction->flow = flow_of(text);
    char *name = strstr(text, " <"), *address = name;
    if (!name || instruction->flow == FLOW_ON)
        return;
    while (address > text && address[-1] != ' ')
        address--;
    instruction->target_address = strtoul(address, NULL, 16);
    name += 2;
    const char *end = strstr(name, "+0x") ?: name + strlen(name) - 1;
    instruction->target = permanent_text("%.*s", (int)(end - name), name);
}

/* Until it is linked, a call to another file has a stand-in address, and a line below it that names
 * the function: "R_X86_64_PLT32\t__gmpz_add_ui-0x4". */
static void read_relocation(struct instruction *instruction, const char *text) {
    const char *name = strchr(text, '\t');
    if (!name || instruction->flow == FLOW_ON)
        return;
    name++;
    const char *end = strstr(name, "-0x") ?: strstr(name, "+0x") ?: name + strlen(name);
    instruction->target = permanent_text("%.*s", (int)(end - name), name);
    instruction->target_address = NONE;
    size_t mnemonic = strcspn(instruction->text, " ");
    instruction->text =
        permanent_text("%.*s<%s>", (int)(mnemonic + strspn(instruction->text + mnemonic, " ")),
                       instruction->text, instruction->target);
}

static void read_line(struct listing *listing, struct instruction *place, char *line) {
    char *rest, *colon = strrchr(line, ':');
    unsigned long address = strtoul(line, &rest, 16);
    struct routine *routine = listing->count ? &listing->items[listing->count - 1] : NULL;
    if (rest > line && starts_with(rest, " <") && colon) {
        APPEND(*listing,
               (struct routine){.name = permanent_text("%.*s", (int)(colon - rest) - 3, rest + 2)});
        *place = (struct instruction){0};
    } else if (*line == '/' && colon) {
        place->file = permanent_text("%.*s", (int)(colon - line), line);
        place->line = strtoul(colon + 1, NULL, 10);
    } else if (routine && starts_with(rest, ":\t")) {
        struct instruction instruction = *place;
        instruction.address = address;
        read_text(&instruction, rest + 2);
        APPEND(*routine, instruction);
    } else if (routine && routine->count && starts_with(rest, ": R_")) {
        read_relocation(&routine->items[routine->count - 1], rest + 2);
    }
}

/* What aligns the next function is no part of this one. */
static void drop_padding(struct routine *routine) {
    while (routine->count > 1 &&
           (strstr(routine->items[routine->count - 1].text, "nop") ||
            starts_with(routine->items[routine->count - 1].text, "xchg   %ax,%ax")))
        routine->count--;
}

struct listing disassemble(const struct built_case *item) {
    char *path = case_file_path(item, "case"), *rest;
    struct bytes output = process_output(
        (const char *[]){"objdump", "--disassemble", "--disassemble-zeroes", "--line-numbers",
                         "--reloc", "--demangle", "--no-show-raw-insn", "--", path, NULL});
    if (!output.data) {
        free(path);
        return (struct listing){0};
    }
    struct listing listing = {0};
    struct instruction place = {0};
    for (char *line = strtok_r(output.data, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        read_line(&listing, &place, line);
    size_t kept = 0;
    for (size_t i = 0; i < listing.count; i++) {
        drop_padding(&listing.items[i]);
        if (listing.items[i].count)
            listing.items[kept++] = listing.items[i];
    }
    listing.count = kept;
    free(output.data);
    free(path);
    return listing;
}

void listing_free(struct listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        free(listing->items[i].items);
    free(listing->items);
}

bool is_in_own_source(const struct built_case *item, const struct instruction *instruction) {
    char *own = formatted("/%s/%s.", item->name.function, item->name.strategy);
    bool is_own = instruction->file && strstr(instruction->file, own);
    free(own);
    return is_own;
}

const char *source_line_of(const struct built_case *item, const struct instruction *instruction) {
    /* The strategy's own file is kept as it was compiled, and outlives the checkout. */
    char *kept = case_file_path(item, "source");
    struct bytes source = file_read(is_in_own_source(item, instruction) ? kept : instruction->file,
                                    LARGEST_SOURCE_BYTES);
    const char *start = source.data;
    for (unsigned long line = 1; start && line < instruction->line; line++)
        start = strchr(start, '\n') ? strchr(start, '\n') + 1 : NULL;
    if (start)
        start += strspn(start, " \t");
    const char *text = start ? permanent_text("%.*s", (int)strcspn(start, "\r\n"), start) : NULL;
    free(source.data);
    free(kept);
    return text;
}
