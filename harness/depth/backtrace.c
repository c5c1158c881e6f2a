#include "depth/backtrace.h"

#include <string.h>

text_index backtrace_text(struct backtrace *backtrace, const char *text, size_t length) {
    char *known = backtrace->texts, *end = known + backtrace->text_bytes + 1;
    while (known < end && (strlen(known) != length || memcmp(known, text, length) != 0))
        known += strlen(known) + 1;
    if (known == end && backtrace->text_bytes + length + 2 > sizeof backtrace->texts)
        return 0;
    if (known == end) {
        *(char *)mempcpy(end, text, length) = '\0';
        backtrace->text_bytes += length + 1;
    }
    return (text_index)(known - backtrace->texts);
}
