#include "base/text.h"

#include <math.h>

const char *count_text(unsigned long count) {
    if (count < 1000)
        return permanent_text("%lu", count);
    return permanent_text("%s,%03lu", count_text(count / 1000), count % 1000);
}

const char *size_text(double bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1024;
    return permanent_text("%.*g %s", bytes >= 999.5 ? 4 : 3, bytes, units[unit]);
}

const char *slope_text(double bytes) {
    if (bytes >= 1)
        return permanent_text("%.12g B", round(bytes * 10) / 10);
    return permanent_text("%.*f B", bytes > 0 ? 1 - (int)floor(log10(bytes)) : 0, bytes);
}

const char *duration_text(double ns) {
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    size_t unit = 0;
    for (; ns >= 999.5 && unit + 1 < COUNT_OF(units); unit++)
        ns /= 1000;
    int decimals = ns < 9.995 ? 2 : ns < 99.95;
    return permanent_text("%.*f %s", decimals, ns, units[unit]);
}
