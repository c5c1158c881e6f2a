/* Formats counts, sizes and durations, with units and a fitting number of digits. */
#include "base/text.h"

#include "base/limits.h"

#include <math.h>

const char *count_text(unsigned long count) {
    if (count < 1000)
        return permanent_text("%lu", count);
    return permanent_text("%s,%03lu", count_text(count / 1000), count % 1000);
}

/* A figure is shown to three significant digits. From this value up, it would round to 1000. */
static const double ROUNDS_TO_A_THOUSAND = 999.5;

const char *size_text(double bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double amount = bytes;
    size_t unit = 0;
    while (amount >= 1024 && unit + 1 < COUNT_OF(units)) {
        amount /= 1024;
        unit++;
    }
    /* An amount from 1000 to 1023 needs a fourth digit, or printf would give it an exponent. */
    int digits = amount >= ROUNDS_TO_A_THOUSAND ? 4 : 3;
    return permanent_text("%.*g %s", digits, amount, units[unit]);
}

const char *slope_text(double bytes) {
    if (bytes >= 1) {
        double to_one_decimal = round(bytes * 10) / 10;
        /* The format leaves out a decimal of 0, and has digits enough to need no exponent. */
        return permanent_text("%.12g B", to_one_decimal);
    }
    /* A fraction of a byte gets as many decimals as show two significant digits. */
    int decimals = 0;
    if (bytes > 0)
        decimals = 1 - (int)floor(log10(bytes));
    return permanent_text("%.*f B", decimals, bytes);
}

/* The bounds are the values that would round up to 10 and to 100. */
static int decimals_for_three_digits(double amount) {
    if (amount < 9.995)
        return 2;
    if (amount < 99.95)
        return 1;
    return 0;
}

const char *duration_text(double ns) {
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    double amount = ns;
    size_t unit = 0;
    while (amount >= ROUNDS_TO_A_THOUSAND && unit + 1 < COUNT_OF(units)) {
        amount /= 1000;
        unit++;
    }
    return permanent_text("%.*f %s", decimals_for_three_digits(amount), amount, units[unit]);
}

const char *size_argument(size_t bytes) {
    static const char units[] = {'B', 'K', 'M', 'G'};
    if (bytes == UNLIMITED_STACK)
        return "unlimited";
    size_t amount = bytes;
    size_t unit = 0;
    while (amount % 1024 == 0 && unit + 1 < sizeof units) {
        amount /= 1024;
        unit++;
    }
    return permanent_text("%zu%c", amount, units[unit]);
}

const char *counted_noun(unsigned long count, const char *noun) {
    return permanent_text("%s %s%s", count_text(count), noun, count == 1 ? "" : "s");
}
