/* The entry point of recbench. It prints the version or the help, or runs one command. */
#include "base/ample_stack.h"
#include "base/process.h"
#include "base/progress.h"
#include "base/version.h"
#include "cli/command_table.h"
#include "cli/help.h"
#include "cli/usage.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* `topics` is empty, or starts with the name of a command. */
static void print_help(struct names topics) {
    if (topics.count == 0)
        print_overview(stdout);
    else
        print_command_help(command_named(topics.items[0]));
}

static enum exit_code dispatch(struct options *options) {
    struct names words = options->operands;
    if (has_option(options, OPTION_VERSION)) {
        puts("recbench " RECBENCH_VERSION);
        return EXIT_DONE;
    }
    if (words.count > 0 && same_text(words.items[0], "help")) {
        print_help(operands_after_command(options));
        return EXIT_DONE;
    }
    if (has_option(options, OPTION_HELP)) {
        print_help(words);
        return EXIT_DONE;
    }
    if (words.count == 0) {
        print_overview(stderr);
        return EXIT_TROUBLE;
    }

    const struct command *command = command_named(words.items[0]);
    fit_options_to_command(options, command);
    progress_start(command->name);
    return command->run(options);
}

struct invocation {
    struct options options;
    enum exit_code code;
};

static void *carry_out(void *given_invocation) {
    struct invocation *invocation = given_invocation;
    invocation->code = dispatch(&invocation->options);
    return NULL;
}

int main(int argc, char **argv) {
    process_start_clean();
    struct invocation invocation = {.options = options_parse(argc, argv)};
    call_with_ample_stack(carry_out, &invocation);
    /* Output that was lost, as on a full disk, must not pass for success. */
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write the output: %s", strerror(errno));
    return (int)invocation.code;
}
