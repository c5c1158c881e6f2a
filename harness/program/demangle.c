#include "program/demangle.h"

#include "base/memory.h"
#include "base/process.h"

#include <stdlib.h>
#include <string.h>

/* gcc names the body of the coroutine f(int) as f(f(int)::_Z1fi.Frame*) [clone .actor]. */
static const char *without_clone_details(char *name) {
    char *clone = strstr(name, " [clone"),
         *frame = strstr(name, ".Frame*)") ? strstr(name, "::_Z") : NULL;
    if (frame || clone)
        *(frame ?: clone) = '\0';
    for (int depth = 0; frame && frame-- > name;)
        if ((depth += (*frame == ')') - (*frame == '(')) < 0)
            return frame + 1;
    return name;
}

const struct backtrace *permanent_demangled(struct backtrace *backtrace) {
    struct names command = {0};
    struct {
        text_index **items;
        size_t count;
    } mangled = {0};
    /* binutils knows C++ and both of Rust's schemes. The option leaves out Rust's hashes. */
    APPEND(command, "c++filt");
    APPEND(command, "--no-verbose");
    for (struct call_site *site = backtrace->sites; site < backtrace->sites + backtrace->site_count;
         site++)
        for (size_t i = 0; site->module && i <= site->inlined_count; i++) {
            text_index *function = &site->places[i].function;
            const char *name = backtrace->texts + *function;
            bool is_mangled = strncmp(name, "_Z", 2) == 0 || strncmp(name, "_R", 2) == 0;
            /* Without the linker's @GLIBC, or in C the compiler's .isra.0. */
            if (*name)
                *function =
                    backtrace_text(backtrace, name, 1 + strcspn(name + 1, is_mangled ? "@" : ".@"));
            if (is_mangled) {
                APPEND(command, backtrace->texts + *function);
                APPEND(mangled, function);
            }
        }
    APPEND(command, NULL);
    char *output = mangled.count ? process_output(command.items).data : NULL, *rest = output;
    for (size_t i = 0; i < mangled.count && rest; i++) {
        const char *name = without_clone_details(strsep(&rest, "\n"));
        *mangled.items[i] = backtrace_text(backtrace, name, strlen(name)) ?: *mangled.items[i];
    }
    free(output);
    free(mangled.items);
    names_free(&command);
    return permanent_copy(backtrace, backtrace_bytes(backtrace));
}
