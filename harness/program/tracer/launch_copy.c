#include "program/tracer/launch_copy.h"

#include <string.h>
#include <sys/param.h>

/* Returns the copy, or NULL if there is nothing to copy or no room. */
static void *store_bytes(struct launch_store *store, const void *bytes, size_t count) {
    if (!bytes)
        return NULL;
    size_t start = store->used_bytes;
    store->used_bytes += roundup(count, sizeof(void *));
    if (store_has_overflowed(store))
        return NULL;
    return memcpy(store->bytes + start, bytes, count);
}

const char *store_text(struct launch_store *store, const char *text) {
    return text ? store_bytes(store, text, strlen(text) + 1) : NULL;
}

static const char **store_texts(struct launch_store *store, const char *const *texts,
                                size_t count) {
    const char **copies = store_bytes(store, texts, count * sizeof *texts);
    for (size_t i = 0; copies && i < count; i++)
        copies[i] = store_text(store, texts[i]);
    return copies;
}

static size_t count_with_final_null(const char *const *texts) {
    size_t count = 0;
    while (texts[count])
        count++;
    return count + 1;
}

struct launch store_launch(struct launch_store *store, const struct launch *launch) {
    struct launch copy = *launch;
    copy.command = store_texts(store, launch->command, count_with_final_null(launch->command));
    copy.environment =
        store_texts(store, launch->environment, count_with_final_null(launch->environment));
    copy.writable_folder = store_text(store, launch->writable_folder);
    copy.allowed_writes.items =
        store_texts(store, launch->allowed_writes.items, launch->allowed_writes.count);
    copy.refusals.items = store_texts(store, launch->refusals.items, launch->refusals.count);
    copy.ignored_bytes = store_bytes(store, launch->ignored_bytes, (UCHAR_MAX + 1) * sizeof(bool));
    return copy;
}
