#include "program/count/machine_code.h"

#include "base/arch.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/names.h"
#include "program/elf_sections.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct function_code {
    unsigned long entry;
    unsigned long length; /* NONE for an unlisted function, until it is scanned */
    bool is_scanned;
    struct direct_calls calls; /* once it has been scanned */
};

/* ---- Where each function starts and ends */

static void add_function(struct machine_code *code, unsigned long entry, unsigned long length) {
    if (length > 0)
        APPEND(code->listed, (struct function_code){.entry = entry, .length = length});
}

static void add_from_symbols(struct machine_code *code, Dwfl_Module *file) {
    int count = dwfl_module_getsymtab(file);
    for (int i = 0; i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr address = 0;
        bool is_read = dwfl_module_getsym_info(file, i, &symbol, &address, NULL, NULL, NULL);
        if (is_read && GELF_ST_TYPE(symbol.st_info) == STT_FUNC)
            add_function(code, address, symbol.st_size);
    }
}

/* Returns the section with this name and fills in its header, or returns NULL. */
static Elf_Scn *section_named(Elf *elf, const char *name, GElf_Shdr *header) {
    for (Elf_Scn *section = elf_nextscn(elf, NULL); section; section = elf_nextscn(elf, section))
        if (same_text(name_of_section(elf, section), name) && gelf_getshdr(section, header))
            return section;
    return NULL;
}

/* A stripped file still has its table for unwinding, with an entry for each function. */
static void add_from_unwind_table(struct machine_code *code) {
    GElf_Shdr header = {0};
    Elf_Data *table = elf_getdata(section_named(code->elf, ".eh_frame", &header), NULL);
    if (!table || !table->d_buf)
        return;
    const unsigned char *identity = (const unsigned char *)elf_getident(code->elf, NULL);
    const bool is_eh_frame = true;
    Dwarf_Off offset = 0;
    Dwarf_CFI_Entry entry;
    while (dwarf_next_cfi(identity, table, is_eh_frame, offset, &offset, &entry) == 0) {
        /* libdw leaves these two fields encoded. Compilers write them in this form on both
         * architectures. The distance is from the field itself to the function. */
        struct {
            int32_t distance;
            uint32_t length;
        } fields;
        if (dwarf_cfi_cie_p(&entry) || entry.fde.start + sizeof fields > entry.fde.end)
            continue;
        memcpy(&fields, entry.fde.start, sizeof fields);
        unsigned long position = entry.fde.start - (const uint8_t *)table->d_buf;
        add_function(code, header.sh_addr + position + fields.distance, fields.length);
    }
}

static int by_entry(const void *left, const void *right) {
    const struct function_code *a = left;
    const struct function_code *b = right;
    return count_order(a->entry, b->entry);
}

struct machine_code machine_code_of(Dwfl_Module *file) {
    GElf_Addr bias = 0;
    struct machine_code code = {.elf = dwfl_module_getelf(file, &bias)};
    if (!code.elf)
        return code;
    /* A file may lack either of these. A function that is in both is listed twice. */
    add_from_symbols(&code, file);
    add_from_unwind_table(&code);
    if (code.listed.count > 0)
        qsort(code.listed.items, code.listed.count, sizeof(struct function_code), by_entry);
    return code;
}

static void function_codes_free(struct function_codes functions) {
    for (size_t i = 0; i < functions.count; i++)
        free(functions.items[i].calls.items);
    free(functions.items);
}

void machine_code_free(struct machine_code *code) {
    function_codes_free(code->listed);
    function_codes_free(code->unlisted);
    free(code->call_targets.items);
    *code = (struct machine_code){0};
}

/* ---- Instructions */

static bool is_code(const GElf_Phdr *segment) {
    return segment->p_type == PT_LOAD && (segment->p_flags & PF_X);
}

const unsigned char *code_at(const struct machine_code *code, unsigned long address,
                             size_t length) {
    size_t file_bytes = 0;
    const unsigned char *file = (const unsigned char *)elf_rawfile(code->elf, &file_bytes);
    GElf_Phdr segment;
    for (int i = 0; file && gelf_getphdr(code->elf, i, &segment); i++) {
        bool holds_address =
            address >= segment.p_vaddr && address - segment.p_vaddr < segment.p_filesz;
        size_t position = segment.p_offset + (address - segment.p_vaddr);
        if (is_code(&segment) && holds_address && position <= file_bytes &&
            length <= file_bytes - position)
            return file + position;
    }
    return NULL;
}

/* Returns all that looks like a direct call or jump in some code. It tries every place at which an
 * instruction could start, so it needs no disassembler. The caller frees `items`. */
static struct direct_calls branches_in(const struct machine_code *code, unsigned long start,
                                       unsigned long length) {
    struct direct_calls branches = {0};
    const unsigned char *bytes = code_at(code, start, length);
    if (!bytes)
        return branches;
    for (size_t i = 0; i + DIRECT_BRANCH_BYTES <= length; i += INSTRUCTION_ALIGNMENT) {
        if (!arch_is_direct_branch(bytes + i))
            continue;
        APPEND(branches, (struct direct_call){.site = start + i,
                                              .target = start + i + arch_branch_distance(bytes + i),
                                              .is_jump = arch_starts_with_jump(bytes + i)});
    }
    return branches;
}

/* Bytes that only look like a call seldom lead to an address in the file's code. */
static void scan_function(const struct machine_code *code, struct function_code *function) {
    function->is_scanned = true;
    struct direct_calls branches = branches_in(code, function->entry, function->length);
    for (size_t i = 0; i < branches.count; i++) {
        struct direct_call call = branches.items[i];
        bool stays_inside = call.target - function->entry < function->length;
        bool calls_itself = call.target == function->entry && !call.is_jump;
        if (calls_itself || (!stays_inside && code_at(code, call.target, 1)))
            APPEND(function->calls, call);
    }
    free(branches.items);
}

/* ---- Functions that the file does not list
 *
 * A stripped file may have no table for unwinding either. A function is then taken to end where the
 * next one begins that the code calls directly, or that was seen to run. */

static void add_call_targets(struct machine_code *code, const GElf_Phdr *segment) {
    struct direct_calls branches = branches_in(code, segment->p_vaddr, segment->p_filesz);
    for (size_t i = 0; i < branches.count; i++) {
        struct direct_call call = branches.items[i];
        if (!call.is_jump && call.target - segment->p_vaddr < segment->p_filesz)
            APPEND(code->call_targets, call.target);
    }
    free(branches.items);
    /* The last function ends with the segment. */
    APPEND(code->call_targets, segment->p_vaddr + segment->p_filesz);
}

static void find_call_targets(struct machine_code *code) {
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(code->elf, i, &segment); i++)
        if (is_code(&segment))
            add_call_targets(code, &segment);
}

static struct function_code *unlisted_function_at(struct machine_code *code, unsigned long entry) {
    for (size_t i = 0; i < code->unlisted.count; i++)
        if (code->unlisted.items[i].entry == entry)
            return &code->unlisted.items[i];
    APPEND(code->unlisted, (struct function_code){.entry = entry, .length = NONE});
    return &code->unlisted.items[code->unlisted.count - 1];
}

static unsigned long length_of_unlisted(struct machine_code *code, unsigned long entry) {
    if (code->call_targets.count == 0)
        find_call_targets(code);
    unsigned long end = NONE;
    for (size_t i = 0; i < code->call_targets.count; i++)
        if (code->call_targets.items[i] > entry)
            end = MIN(end, code->call_targets.items[i]);
    for (size_t i = 0; i < code->unlisted.count; i++)
        if (code->unlisted.items[i].entry > entry)
            end = MIN(end, code->unlisted.items[i].entry);
    return end - entry;
}

/* ---- Looking up a function */

/* Returns NULL if the address lies inside a function, as the stubs for shared libraries do. */
static struct function_code *function_at(struct machine_code *code, unsigned long entry) {
    struct function_codes listed = code->listed;
    struct function_code wanted = {.entry = entry};
    if (listed.count > 0) {
        struct function_code *found =
            bsearch(&wanted, listed.items, listed.count, sizeof wanted, by_entry);
        if (found)
            return found;
    }
    for (size_t i = 0; i < listed.count; i++)
        if (entry - listed.items[i].entry < listed.items[i].length)
            return NULL;
    return unlisted_function_at(code, entry);
}

void note_function_in(struct machine_code *code, unsigned long entry) {
    function_at(code, entry);
}

struct direct_calls direct_calls_in(struct machine_code *code, unsigned long entry) {
    struct function_code *function = function_at(code, entry);
    if (!function)
        return (struct direct_calls){0};
    if (function->length == NONE)
        function->length = length_of_unlisted(code, entry);
    if (!function->is_scanned)
        scan_function(code, function);
    return function->calls;
}
