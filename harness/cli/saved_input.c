#include "cli/saved_input.h"

#include "model/memory.h"
#include "model/utf8.h"
#include "subject/describe.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void require_place_to_save(const struct options *options) {
    const char *path = options->texts[OPTION_SAVE];
    struct stat facts;
    if (!has_input(&options->program.input))
        fail("--save has no input to write: give --open and --close, or --generate");
    if (lstat(path, &facts) == 0)
        fail("--save %s: it exists already, and is never overwritten", path);
    fail_on(file_check_room(path));
}

static char *plain_command(const struct program *program, const char *path,
                           struct saved_input saved) {
    /* So that it cannot be taken for an option. */
    path = *path == '-' ? lasting_text("./%s", path) : path;
    struct names words = {0};
    for (size_t i = 0; i < program->command.count; i++) {
        char *with_n =
            with_replaced(program->command.items[i], "{n}", text_of("%lu", saved.n).chars);
        char *word = with_replaced(with_n, "{input}", path);
        APPEND(words, lasting_text("%s", word));
        free(word);
        free(with_n);
    }
    bool is_file = takes_input_as_file(program);
    char *command = formatted("(ulimit -s %s; %s%s%s)",
                              saved.stack_bytes == UNLIMITED_STACK
                                  ? "unlimited"
                                  : text_of("%zu", saved.stack_bytes / 1024).chars,
                              shell_words(words), is_file ? "" : " <",
                              is_file ? "" : shell_words((struct names){&path, 1}));
    names_free(&words);
    return make_printable(command);
}

void show_saved_input(const struct options *options, struct saved_input saved, FILE *stream) {
    if (saved.n == NONE) {
        note("nothing was saved: %s", saved.stack_bytes
                                          ? "no input was found that overflows on every run"
                                          : "nothing overflowed");
        return;
    }
    char *command = plain_command(&options->program, options->texts[OPTION_SAVE], saved);
    fprintf(stream, "\nSaved the input for n = %s. This shows the overflow:\n%s\n",
            count_text(saved.n).chars, command);
    free(command);
}
