/* Finds the absolute paths in a text, and removes their folders. */
#include "results/gate/portable_text.h"

#include "base/memory.h"
#include "base/shell.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A path in a message is recognised by the characters around it. A space does not end one, since
 * the name of a folder may have spaces. */
static const char BEFORE_A_PATH[] = " '\"(`[=";
static const char AFTER_A_PATH[] = ":,;'\"()";

/* The caller frees the result. */
static char *without_own_folder(const char *text, const char *folder) {
    /* Removing the root folder's own "/" would remove every slash in the text. */
    if (strcmp(folder, "/") == 0)
        return formatted("%s", text);
    return with_replaced(text, permanent_text("%s/", folder), "");
}

const char *portable_path(const char *path, const char *folder) {
    if (!path)
        return NULL;
    char *relative = without_own_folder(path, folder);
    const char *portable = permanent_text("%s", relative[0] == '/' ? basename(relative) : relative);
    free(relative);
    return portable;
}

static bool absolute_path_starts_at(const char *text, size_t position) {
    /* A slash with a space after it is a sign of division. */
    if (text[position] != '/' || text[position + 1] == ' ')
        return false;
    return position == 0 || strchr(BEFORE_A_PATH, text[position - 1]) != NULL;
}

/* Returns the slash that ends the longest folder which the text starts with and which exists. Such
 * a folder is known for certain, whatever characters its name has. */
static const char *end_of_existing_folder(const char *text) {
    const char *end = text;
    for (const char *slash = strchr(text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *folder = formatted("%.*s", (int)(slash - text), text);
        bool exists = access(folder, F_OK) == 0;
        free(folder);
        if (!exists)
            break;
        end = slash;
    }
    return end;
}

/* Returns the slash before the last name of the path that the text starts with. The rest of a path
 * may not exist, as when it is a deleted input or a source file on another machine. */
static const char *last_slash_of_path(const char *text) {
    const char *last_slash = end_of_existing_folder(text);
    for (const char *at = last_slash + 1; *at != '\0' && !strchr(AFTER_A_PATH, *at); at++) {
        bool starts_another_path = at[0] == ' ' && at[1] == '/';
        if (starts_another_path)
            break;
        if (*at == '/')
            last_slash = at;
    }
    return last_slash;
}

/* Works in place. A path with only one slash stays as it is. */
static void remove_folders_from_paths(char *text) {
    for (size_t i = 0; text[i] != '\0'; i++) {
        if (!absolute_path_starts_at(text, i))
            continue;
        char *path = &text[i];
        const char *last_slash = last_slash_of_path(path);
        if (last_slash == path)
            continue;
        const char *rest = last_slash + 1;
        memmove(path, rest, strlen(rest) + 1);
        /* The text may have ended with that slash. */
        if (*path == '\0')
            return;
    }
}

const char *portable_message(const char *message, const char *folder) {
    if (!message)
        return NULL;
    char *portable = without_own_folder(message, folder);
    remove_folders_from_paths(portable);
    return moved_to_permanent(portable, strlen(portable) + 1);
}
