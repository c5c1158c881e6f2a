/* Names the files for the inputs that overflow, and writes them. */
#include "cli/explore_inputs.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/replace_file.h"
#include "cli/fail.h"
#include "cli/result_files.h"
#include "cli/shell_commands.h"

#include <string.h>

/* Returns the extension of a sample's name, with its dot, or an empty text. A program may need it
 * to recognise the input. The sample may be NULL. */
static const char *extension_of(const char *sample) {
    const char *name = sample ? basename(sample) : "";
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : "";
}

/* Returns the first of overflow-1, overflow-2 and so on, with the sample's extension, that the
 * folder does not have yet. */
static const char *next_free_path(const char *folder, const char *sample) {
    unsigned number = 1;
    while (true) {
        const char *path = permanent_text("%s/overflow-%u%s", folder, number, extension_of(sample));
        if (!path_is_taken(path))
            return path;
        number++;
    }
}

/* The shapes that overflow come first in an exploration. */
static size_t count_overflowing_shapes(const struct exploration *result) {
    size_t count = 0;
    while (count < result->queries.count && result->answers[count].overflow.stack_bytes != 0)
        count++;
    return count;
}

void save_overflowing_inputs(const char *folder, const struct exploration *result, FILE *stream) {
    size_t count = count_overflowing_shapes(result);
    if (count == 0)
        note("nothing was saved: no shape overflowed");
    for (size_t i = 0; i < count; i++) {
        const struct program_query *shape_query = &result->queries.items[i];
        const char *path = next_free_path(folder, shape_query->program.input_like);
        const char *command = save_overflow(&shape_query->program, &shape_query->query,
                                            result->answers[i].overflow, path);
        if (!command)
            continue;
        if (i == 0)
            fputs("\nSaved inputs. These show the overflows:\n", stream);
        fprintf(stream, "%s\n", command);
    }
}

void require_place_for_inputs(const char *folder) {
    fail_on(folder_create(folder));
    fail_on(file_check_room(next_free_path(folder, NULL)));
}
