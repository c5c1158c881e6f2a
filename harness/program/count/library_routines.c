#include "program/count/library_routines.h"

#include "base/memory.h"
#include "base/names.h"

#include <fnmatch.h>

/* Both members are globs. The C library as a whole is not listed, because input can deepen some of
 * it, such as regcomp and glob. */
static const struct routine {
    const char *module, *name;
} routines[] = {
    /* The dynamic loader, which iconv_open and getpwnam also use. */
    {"*/ld-linux*", "*"},
    {"*", "_dl_*"},
    {"*", "dfs_traversal*"},

    /* stdio. Printing to an unbuffered stream re-enters vfprintf. */
    {"*/libc.so*", "*printf*"},
    {"*", "_IO_*"},
    {"*", "__vf*printf_internal"},
    {"*", "__printf_*"},

    /* The search for a locale's files, which any translated message starts. */
    {"*", "_nl_make_l10nflist*"},
    {"*/libc.so*", "*locale"},
    {"*/libc.so*", "*gettext"},

    /* Sorts. */
    {"*/libc.so*", "qsort*"},
    {"*", "msort_with_tmp*"},
    {"*", "_ZSt16__introsort_loop*"},
    {"*", "_ZSt21__inplace_stable_sort*"},
    {"*", "_ZSt22__stable_sort_adaptive*"},
    {"*", "_ZSt*__merge_adaptive*"},
    {"*", "_ZSt22__merge_without_buffer*"},
    {"*", "_ZNSt3__16__sort*"},
    {"*", "_ZNSt3__111__introsort*"},
    {"*", "_ZNSt3__1*__stable_sort*"},
    {"*", "_ZN4core5slice4sort*"},

    /* Balanced trees: those of <search.h>, and std::map and std::set in both C++ libraries. */
    {"*/libc.so*", "tdestroy*"},
    {"*/libc.so*", "twalk*"},
    {"*/libc.so*", "trecurse*"},
    {"*", "_ZNSt8_Rb_treeI*8_M_erase*"},
    {"*", "_ZNSt8_Rb_treeI*7_M_copy*"},
    {"*", "_ZNSt3__16__treeI*7destroy*"},
};

static bool is_in_table(const struct symbol *symbol) {
    for (size_t i = 0; i < COUNT_OF(routines); i++)
        if (fnmatch(routines[i].name, symbol->name, 0) == 0 &&
            fnmatch(routines[i].module, symbol->module, 0) == 0)
            return true;
    return false;
}

/* Only the C library's helpers inherit from their callers. A sort that was compiled into a program
 * calls that program's own functions too. */
static bool calls_stripped_helper(const struct call *call) {
    return is_stripped(call->callee) && same_text(call->caller->module, call->callee->module) &&
           fnmatch("*/libc.so*", call->callee->module, 0) == 0;
}

bool *find_library_routines(struct profile profile, size_t symbol_count) {
    bool *is_routine = zeroed_array(symbol_count, sizeof *is_routine);
    for (size_t i = 0; i < profile.count; i++)
        is_routine[profile.items[i].callee->id] = is_in_table(profile.items[i].callee);

    bool found_more = true;
    while (found_more) {
        found_more = false;
        for (size_t i = 0; i < profile.count; i++) {
            const struct call *call = &profile.items[i];
            bool is_candidate = is_routine[call->caller->id] && !is_routine[call->callee->id];
            if (is_candidate && calls_stripped_helper(call)) {
                is_routine[call->callee->id] = true;
                found_more = true;
            }
        }
    }
    return is_routine;
}
