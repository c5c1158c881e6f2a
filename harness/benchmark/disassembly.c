/* Runs objdump, and parses what it prints. Four kinds of line matter:
 *
 *   0000000000000000 <sum>:                          starts a routine
 *   /src/impls/sum/naive.c:12                        gives the source of the next instructions
 *     1a:   call   1f <sum+0x1f>                     is an instruction
 *           1b: R_X86_64_PLT32  __gmpz_add_ui-0x4    is a relocation of the instruction above it
 */
#include "benchmark/disassembly.h"

#include "base/memory.h"
#include "base/process.h"

#include <stdlib.h>
#include <string.h>

/* No real source file comes near this size. */
enum { LARGEST_SOURCE_BYTES = 16 << 20 };

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* A permanent copy of the characters from `start` up to, but not including, `end`. */
static const char *text_between(const char *start, const char *end) {
    return permanent_text("%.*s", (int)(end - start), start);
}

/* ---- One instruction */

static enum flow flow_of(const char *text) {
    /* The mnemonics of x86-64 and aarch64. The first match wins, so "jmp" comes before "j". */
    static const struct {
        const char *start;
        enum flow flow;
    } mnemonics[] = {{"call", FLOW_CALL},  {"bl ", FLOW_CALL},    {"blr ", FLOW_CALL},
                     {"jmp", FLOW_JUMP},   {"b ", FLOW_JUMP},     {"br ", FLOW_JUMP},
                     {"j", FLOW_BRANCH},   {"b.", FLOW_BRANCH},   {"cb", FLOW_BRANCH},
                     {"tbz", FLOW_BRANCH}, {"tbnz", FLOW_BRANCH}, {"ret", FLOW_RETURN}};
    /* This prefix only exempts a jump from the CPU's control-flow checks. */
    if (starts_with(text, "notrack "))
        text += strlen("notrack ");
    for (size_t i = 0; i < COUNT_OF(mnemonics); i++)
        if (starts_with(text, mnemonics[i].start))
            return mnemonics[i].flow;
    return FLOW_ON;
}

static void replace_tabs_with_spaces(char *text) {
    for (size_t i = 0; text[i] != '\0'; i++)
        if (text[i] == '\t')
            text[i] = ' ';
}

/* objdump starts its own comment with # on x86-64, and with // on aarch64. */
static void cut_off_comment(char *text) {
    char *end = strstr(text, "  # ");
    if (!end)
        end = strstr(text, " // ");
    if (!end)
        return;
    while (end > text && end[-1] == ' ')
        end--;
    *end = '\0';
}

/* A target is written as "ADDRESS <NAME>" or "ADDRESS <NAME+0xOFFSET>", at the end of the text. A
 * call or jump through a pointer has none. */
static void parse_target(struct instruction *instruction, const char *text) {
    const char *after_address = strstr(text, " <");
    if (!after_address)
        return;
    const char *address = after_address;
    while (address > text && address[-1] != ' ')
        address--;
    instruction->target_address = strtoul(address, NULL, 16);

    const char *name = after_address + strlen(" <");
    const char *name_end = strstr(name, "+0x");
    if (!name_end)
        name_end = name + strlen(name) - strlen(">");
    instruction->target = text_between(name, name_end);
}

/* `text` is such as "call   1f <sum+0x1f>", and is changed in place. */
static void parse_instruction(struct instruction *instruction, char *text) {
    replace_tabs_with_spaces(text);
    cut_off_comment(text);
    instruction->text = permanent_text("%s", text);
    instruction->flow = flow_of(text);
    if (instruction->flow != FLOW_ON)
        parse_target(instruction, text);
}

/* Until it is linked, a call to another file has a stand-in address. The relocation below it names
 * the real target, as in "R_X86_64_PLT32\t__gmpz_add_ui-0x4", and that replaces the stand-in. */
static void apply_relocation(struct instruction *instruction, const char *relocation) {
    const char *tab = strchr(relocation, '\t');
    if (!tab || instruction->flow == FLOW_ON)
        return;
    const char *name = tab + 1;
    const char *name_end = strstr(name, "-0x");
    if (!name_end)
        name_end = strstr(name, "+0x");
    if (!name_end)
        name_end = name + strlen(name);
    instruction->target = text_between(name, name_end);
    instruction->target_address = NONE;

    const char *text = instruction->text;
    size_t mnemonic_length = strcspn(text, " ");
    size_t operand_start = mnemonic_length + strspn(text + mnemonic_length, " ");
    instruction->text = permanent_text("%.*s<%s>", (int)operand_start, text, instruction->target);
}

/* ---- The whole listing */

struct parser {
    struct listing listing;
    /* The source of the instructions that come next. The file is NULL until objdump names one. */
    const char *source_file;
    unsigned long source_line;
};

static void start_routine(struct parser *parser, const char *name) {
    APPEND(parser->listing, (struct routine){.name = name});
    parser->source_file = NULL;
    parser->source_line = 0;
}

static void parse_line(struct parser *parser, char *line) {
    char *after_address;
    unsigned long address = strtoul(line, &after_address, 16);
    bool has_address = after_address > line;
    const char *last_colon = strrchr(line, ':');

    if (has_address && starts_with(after_address, " <") && last_colon) {
        start_routine(parser, text_between(after_address + strlen(" <"), last_colon - strlen(">")));
        return;
    }
    if (line[0] == '/' && last_colon) {
        parser->source_file = text_between(line, last_colon);
        parser->source_line = strtoul(last_colon + 1, NULL, 10);
        return;
    }
    if (parser->listing.count == 0)
        return;

    struct routine *routine = &parser->listing.items[parser->listing.count - 1];
    if (starts_with(after_address, ":\t")) {
        struct instruction instruction = {
            .address = address, .file = parser->source_file, .line = parser->source_line};
        parse_instruction(&instruction, after_address + strlen(":\t"));
        APPEND(*routine, instruction);
    } else if (routine->count > 0 && starts_with(after_address, ": R_")) {
        apply_relocation(&routine->items[routine->count - 1], after_address + strlen(": "));
    }
}

/* objdump prints the two-byte no-op of x86-64 as an exchange. */
static bool is_no_op(const struct instruction *instruction) {
    /* The text of a jump has the name of its target, which may have "nop" in it too. */
    if (instruction->flow != FLOW_ON)
        return false;
    return strstr(instruction->text, "nop") || starts_with(instruction->text, "xchg   %ax,%ax");
}

/* No-ops at the end of a routine only align the next one. */
static void drop_padding(struct routine *routine) {
    while (routine->count > 1 && is_no_op(&routine->items[routine->count - 1]))
        routine->count--;
}

static struct listing parse_listing(char *output) {
    struct parser parser = {0};
    while (output)
        parse_line(&parser, strsep(&output, "\n"));

    struct listing tidied = {0};
    for (size_t i = 0; i < parser.listing.count; i++) {
        struct routine routine = parser.listing.items[i];
        drop_padding(&routine);
        if (routine.count > 0)
            APPEND(tidied, routine);
    }
    free(parser.listing.items);
    return tidied;
}

struct listing disassemble(const struct built_case *item) {
    char *path = case_file_path(item, "case");
    struct bytes output = process_output(
        (const char *[]){"objdump", "--disassemble", "--disassemble-zeroes", "--line-numbers",
                         "--reloc", "--demangle", "--no-show-raw-insn", "--", path, NULL});
    free(path);
    if (!output.data)
        return (struct listing){0};
    struct listing listing = parse_listing(output.data);
    free(output.data);
    return listing;
}

void listing_free(struct listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        free(listing->items[i].items);
    free(listing->items);
}

/* ---- The source of an instruction */

bool is_in_own_source(const struct built_case *item, const struct instruction *instruction) {
    if (!instruction->file)
        return false;
    char *own_path_part = formatted("/%s/%s.", item->name.function, item->name.strategy);
    bool is_own = strstr(instruction->file, own_path_part) != NULL;
    free(own_path_part);
    return is_own;
}

/* That line without its indent, counting from 1; or NULL if the source has too few lines. */
static const char *unindented_line(const char *source, unsigned long number) {
    const char *start = source;
    for (unsigned long line = 1; line < number; line++) {
        const char *newline = strchr(start, '\n');
        if (!newline)
            return NULL;
        start = newline + 1;
    }
    start += strspn(start, " \t");
    return text_between(start, start + strcspn(start, "\r\n"));
}

const char *source_line_of(const struct built_case *item, const struct instruction *instruction) {
    /* The build keeps a copy of the strategy's own file, since the original may change or go. */
    char *copy_path = case_file_path(item, "source");
    const char *path = is_in_own_source(item, instruction) ? copy_path : instruction->file;
    struct bytes source = file_read(path, LARGEST_SOURCE_BYTES);
    free(copy_path);
    if (!source.data)
        return NULL;
    const char *line = unindented_line(source.data, instruction->line);
    free(source.data);
    return line;
}
