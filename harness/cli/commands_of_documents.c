/* `compare` and `convert`: the commands that only read stored results, and measure nothing. */
#include "cli/commands.h"

#include "cli/repeat_commands.h"
#include "cli/result_files.h"
#include "cli/views.h"
#include "results/gate/compare.h"
#include "results/gate/explain.h"
#include "results/json/document_json.h"

enum exit_code command_compare(const struct options *options) {
    struct names paths = operands_after_command(options);
    const char *old_path = paths.items[0];
    const char *new_path = paths.items[1];
    struct document old = load_results(old_path);
    struct document new = load_results(new_path);

    match_lone_generators(&old, &new);
    struct comparison comparison = compare_documents(&old, &new, options->tolerance_percent);
    if (comparison.compared == 0)
        fail("%s and %s have no result in common, so nothing was compared", old_path, new_path);
    explain_comparison(&comparison, &old.context, &new.context);

    struct gate_style style = {.markdown = has_option(options, OPTION_MARKDOWN),
                               .lists_all = has_option(options, OPTION_ALL)};
    if (has_option(options, OPTION_JSON))
        comparison_print(stdout, &comparison);
    else
        view_comparison(&comparison, style);
    return comparison.gated[WORSE] > 0 ? EXIT_FAULT_FOUND : EXIT_DONE;
}

enum exit_code command_convert(const struct options *options) {
    /* Loading a document checks it, and migrates it to the current format. */
    const char *path = operands_after_command(options).items[0];
    struct document document = load_results(path);
    add_repeat_commands_of_saved_checks(document.records);
    document_print(stdout, &document);
    document_free(&document);
    return EXIT_DONE;
}
