/* Stores the names in a backtrace. `texts` starts with the empty text, and the others follow it,
 * each with its terminating zero. `text_bytes` counts the bytes of those others. */
#include "depth/backtrace.h"

#include <string.h>

text_index backtrace_text(struct backtrace *backtrace, const char *text, size_t length) {
    size_t used_bytes = backtrace->text_bytes + 1;
    size_t position = 0;
    while (position < used_bytes) {
        const char *known = &backtrace->texts[position];
        size_t known_length = strlen(known);
        if (known_length == length && memcmp(known, text, length) == 0)
            return (text_index)position;
        position += known_length + 1;
    }

    if (used_bytes + length + 1 > sizeof backtrace->texts)
        return 0;
    memcpy(&backtrace->texts[used_bytes], text, length);
    backtrace->texts[used_bytes + length] = '\0';
    backtrace->text_bytes += length + 1;
    return (text_index)used_bytes;
}
