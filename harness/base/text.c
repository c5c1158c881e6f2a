#include "base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

struct text text_of(const char *format, ...) {
    struct text text;
    va_list values;
    va_start(values, format);
    vsnprintf(text.chars, sizeof text.chars, format, values);
    va_end(values);
    return text;
}

struct text count_text(unsigned long count) {
    if (count < 1000)
        return text_of("%lu", count);
    return text_of("%s,%03lu", count_text(count / 1000).chars, count % 1000);
}

struct text size_text(double bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1024;
    return text_of("%.*g %s", bytes >= 999.5 ? 4 : 3, bytes, units[unit]);
}

struct text slope_text(double bytes) {
    if (bytes >= 1)
        return text_of("%.12g B", round(bytes * 10) / 10);
    return text_of("%.*f B", bytes > 0 ? 1 - (int)floor(log10(bytes)) : 0, bytes);
}

struct text duration_text(double ns) {
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    size_t unit = 0;
    for (; ns >= 999.5 && unit + 1 < COUNT_OF(units); unit++)
        ns /= 1000;
    int decimals = ns < 9.995 ? 2 : ns < 99.95;
    return text_of("%.*f %s", decimals, ns, units[unit]);
}
