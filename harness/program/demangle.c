/* Cuts the suffixes off symbols, and has binutils' c++filt demangle those of C++ and Rust. */
#include "program/demangle.h"

#include "base/memory.h"
#include "base/process.h"

#include <stdlib.h>
#include <string.h>

/* The places in a backtrace that hold a mangled name. */
struct mangled_names {
    text_index **items;
    size_t count;
};

/* C++ and Rust's older scheme start a name with _Z, and Rust's newer scheme starts it with _R. */
static bool is_mangled(const char *symbol) {
    return strncmp(symbol, "_Z", 2) == 0 || strncmp(symbol, "_R", 2) == 0;
}

/* Drops the linker's suffix, as in `memcpy@GLIBC`, and in C the compiler's, as in `parse.isra.0`. A
 * mangled name keeps its dots, because Rust writes `::` as `..`. */
static text_index without_suffix(struct backtrace *backtrace, const char *symbol) {
    const char *suffix_starts = is_mangled(symbol) ? "@" : ".@";
    /* The first character belongs to the name, even if it is a dot. */
    size_t length = 1 + strcspn(symbol + 1, suffix_starts);
    return backtrace_text(backtrace, symbol, length);
}

/* Drops every symbol's suffix, and returns those that are mangled. The caller frees `items`. */
static struct mangled_names trim_symbols(struct backtrace *backtrace) {
    struct mangled_names mangled = {0};
    for (size_t i = 0; i < backtrace->site_count; i++) {
        struct call_site *site = &backtrace->sites[i];
        /* A site with no module comes from a runtime's traceback, whose names are not symbols. */
        if (!site->module)
            continue;
        for (size_t place = 0; place <= site->inlined_count; place++) {
            text_index *function = &site->places[place].function;
            const char *symbol = backtrace->texts + *function;
            if (symbol[0] == '\0')
                continue;
            text_index trimmed = without_suffix(backtrace, symbol);
            /* If the backtrace has no room for the shorter name, the longer one stays. */
            if (trimmed != 0)
                *function = trimmed;
            if (is_mangled(symbol))
                APPEND(mangled, function);
        }
    }
    return mangled;
}

/* Returns one line for each name, or NULL if c++filt fails. The caller frees the text. */
static char *run_demangler(const struct backtrace *backtrace, struct mangled_names mangled) {
    struct names command = {0};
    APPEND(command, "c++filt");
    /* This option leaves out the hashes in Rust's names. */
    APPEND(command, "--no-verbose");
    for (size_t i = 0; i < mangled.count; i++)
        APPEND(command, backtrace->texts + *mangled.items[i]);
    APPEND(command, NULL);
    char *output = process_output(command.items).data;
    names_free(&command);
    return output;
}

/* Returns what follows the last `(` that is never closed, or the whole text if there is none. */
static const char *after_unclosed_bracket(const char *text) {
    size_t unmatched_closes = 0;
    for (size_t end = strlen(text); end > 0; end--) {
        char character = text[end - 1];
        if (character == '(' && unmatched_closes == 0)
            return text + end;
        if (character == '(')
            unmatched_closes--;
        else if (character == ')')
            unmatched_closes++;
    }
    return text;
}

/* Cuts a demangled name down to the function in the source, and returns a pointer into it.
 *
 * gcc marks a specialised copy of f(int) as `f(int) [clone .cold]`. If f(int) is a coroutine, its
 * body is `f(f(int)::_Z1fi.Frame*) [clone .actor]`, and the real name is inside the brackets. */
static const char *without_clone_details(char *name) {
    char *frame_type = strstr(name, "::_Z");
    if (frame_type && strstr(name, ".Frame*)")) {
        *frame_type = '\0';
        return after_unclosed_bracket(name);
    }
    char *clone = strstr(name, " [clone");
    if (clone)
        *clone = '\0';
    return name;
}

static void demangle(struct backtrace *backtrace, struct mangled_names mangled) {
    char *output = run_demangler(backtrace, mangled);
    char *unread = output;
    for (size_t i = 0; i < mangled.count && unread; i++) {
        char *line = strsep(&unread, "\n");
        const char *name = without_clone_details(line);
        text_index stored = backtrace_text(backtrace, name, strlen(name));
        /* If the backtrace has no room for the new name, the old one stays. */
        if (stored != 0)
            *mangled.items[i] = stored;
    }
    free(output);
}

static void rename_functions(struct backtrace *backtrace) {
    struct mangled_names mangled = trim_symbols(backtrace);
    if (mangled.count > 0)
        demangle(backtrace, mangled);
    free(mangled.items);
}

const struct backtrace *permanent_demangled(struct backtrace *backtrace) {
    rename_functions(backtrace);
    return permanent_copy(backtrace, backtrace_bytes(backtrace));
}

const char *demangled_symbol(const char *symbol) {
    struct backtrace *backtrace = zeroed_array(1, sizeof *backtrace);
    struct call_site *site = &backtrace->sites[0];
    backtrace->site_count = 1;
    /* Only a site that has some module is taken to have a symbol. */
    site->module = backtrace_text(backtrace, symbol, strlen(symbol));
    site->places[0].function = site->module;
    rename_functions(backtrace);
    const char *name = permanent_text("%s", backtrace->texts + site->places[0].function);
    free(backtrace);
    return name;
}
