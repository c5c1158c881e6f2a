#include "program/count/shell_wrapper.h"

#include "base/memory.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* These are extended globs, for one word each. */
static const char SHELLS[] = "?(*/)@(sh|dash|bash)";
static const char WORDS_BEFORE_A_NAME[] =
    "@(if|then|elif|else|while|until|do|!|{|+([[:alnum:]_])=*([![:space:]\"'\\\\]))";
/* A name with quotes or a variable in it could turn out to be any built-in command. */
static const char PLAIN_NAMES[] = "@(+([[:alnum:]_.:+-])|[[}]|/*|[![:digit:]<>]*([!=])/*)";
static const char NAMES_THAT_READ_OR_RECURSE[] =
    "@(.|source|read|readarray|mapfile|select|eval|trap|alias|function|let|command|builtin|time)";

static bool matches(const char *glob, const char *word) {
    return fnmatch(glob, word, FNM_EXTMATCH) == 0;
}

/* Takes the text of one simple command, and overwrites it. */
static bool only_starts_a_program(char *text) {
    const char *blanks = " \t";
    char *rest;
    const char *name = strtok_r(text, blanks, &rest);
    while (name && matches(WORDS_BEFORE_A_NAME, name))
        name = strtok_r(NULL, blanks, &rest);
    if (!name)
        return true;
    return matches(PLAIN_NAMES, name) && !matches(NAMES_THAT_READ_OR_RECURSE, name);
}

bool is_shell_wrapper(struct names command) {
    bool has_script =
        command.count > 2 && matches(SHELLS, command.items[0]) && same_text(command.items[1], "-c");
    /* Functions, arithmetic and the substitution of a program's output all need one of these. */
    if (!has_script || strpbrk(command.items[2], "()`"))
        return false;

    /* A separator inside quotes makes one more piece to check, so it can only add doubt. */
    const char *separators = ";&|\n";
    char *script = formatted("%s", command.items[2]);
    char *rest;
    char *piece = strtok_r(script, separators, &rest);
    while (piece && only_starts_a_program(piece))
        piece = strtok_r(NULL, separators, &rest);
    bool has_checked_all = piece == NULL;
    free(script);
    return has_checked_all;
}
