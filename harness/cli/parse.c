#include "cli/parse.h"

#include "base/limits.h"

#include <ctype.h>
#include <gmp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_TEXT = 64, LARGEST_EXPONENT = 99, SECONDS_IN_A_DAY = 86400 };

struct unit {
    const char *names; /* separated by spaces */
    unsigned long numerator, denominator;
};

/* digits * 10^exponent, then a unit */
struct decimal {
    char digits[LONGEST_TEXT + 1];
    long exponent;
    bool has_point, has_exponent;
    const char *unit;
};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static size_t digit_run(const char *text) {
    return strspn(text, "0123456789");
}

/* A comma is taken only where it must be a thousands separator: 1,5 may well mean 1.5. */
static bool commas_group_thousands(const char *text) {
    const char *comma = strchr(text, ',');
    if (comma && (text[0] == '0' || comma - text > 3))
        return false;
    for (; comma; comma = strchr(comma + 1, ','))
        if (digit_run(comma + 1) != 3)
            return false;
    return true;
}

static const char *scan(const char *text, struct decimal *number) {
    const char *c = text;
    size_t length = 0;
    for (;; c++) {
        if (is_digit(*c)) {
            number->digits[length++] = *c;
            number->exponent -= number->has_point;
        } else if (*c == '.' && !number->has_point && is_digit(c[1])) {
            number->has_point = true;
        } else if (!(length && !number->has_point && (*c == '_' || *c == ',') && is_digit(c[1]))) {
            break;
        }
    }
    if (!length)
        return "is not a number";
    if (!commas_group_thousands(text))
        return "has a comma that does not separate thousands";
    if (tolower((unsigned char)*c) == 'e' && is_digit(c[1 + (c[1] == '+' || c[1] == '-')])) {
        char *end;
        long exponent = strtol(c + 1, &end, 10);
        if (exponent > LARGEST_EXPONENT || exponent < -LARGEST_EXPONENT)
            return exponent > 0 ? "is too large" : "is too small";
        number->exponent += exponent;
        number->has_exponent = true;
        c = end;
    }
    number->unit = c + strspn(c, " ");
    return NULL;
}

static bool is_listed(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *c = list; *c; c += strcspn(c, " "), c += *c == ' ')
        if (strcspn(c, " ") == length && strncasecmp(c, word, length) == 0)
            return true;
    return false;
}

struct quantity {
    const struct unit *units; /* ends with NULL names */
    const char *unknown_unit;
    bool whole;
};

static const char *parse_exactly(const char *text, struct quantity kind, mpq_t value) {
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    if (!length)
        return "is empty";
    if (text[0] == '-')
        return is_digit(text[1]) || text[1] == '.' ? "is negative" : "is not a number";
    if (length > LONGEST_TEXT)
        return digit_run(text) == length ? "is too large" : "is too long to be a number";
    char trimmed[LONGEST_TEXT + 1];
    *stpncpy(trimmed, text, length) = '\0';

    struct decimal number = {0};
    const char *problem = scan(trimmed + (trimmed[0] == '+'), &number);
    if (problem)
        return problem;
    const struct unit *unit = &(struct unit){"", 1, 1};
    if (*number.unit) {
        for (unit = kind.units; unit->names && !is_listed(number.unit, unit->names);)
            unit++;
        if (!unit->names)
            return kind.unknown_unit;
    } else if (kind.whole && number.has_point && !number.has_exponent) {
        /* Even 10.000: that is ten in one country, and ten thousand in the next. */
        return "is not a whole number: it has a decimal point";
    }

    mpz_ptr numerator = mpq_numref(value), denominator = mpq_denref(value);
    mpz_set_str(numerator, number.digits, 10);
    mpz_ui_pow_ui(denominator, 10, labs(number.exponent));
    if (number.exponent > 0) {
        mpz_mul(numerator, numerator, denominator);
        mpz_set_ui(denominator, 1);
    }
    mpz_mul_ui(numerator, numerator, unit->numerator);
    mpz_mul_ui(denominator, denominator, unit->denominator);
    mpq_canonicalize(value);
    return kind.whole && mpz_cmp_ui(denominator, 1) != 0 ? "is not a whole number" : NULL;
}

/* Sets `whole` or `real`, whichever the kind of quantity has. */
static const char *parse(const char *text, struct quantity kind, unsigned long largest,
                         const char *too_large, unsigned long *whole, double *real) {
    mpq_t value;
    mpq_init(value);
    const char *problem = parse_exactly(text, kind, value);
    if (!problem && mpq_cmp_ui(value, largest, 1) > 0)
        problem = too_large;
    if (!problem && kind.whole)
        *whole = mpz_get_ui(mpq_numref(value));
    else if (!problem)
        *real = mpz_get_d(mpq_numref(value)) / mpz_get_d(mpq_denref(value));
    mpq_clear(value);
    return problem;
}

const char *parse_count(const char *text, unsigned long *count) {
    static const struct unit units[] = {
        {"k", 1000, 1}, {"M", 1000000, 1}, {"G", 1000000000, 1}, {0}};
    struct quantity kind = {units, "is not a number such as 10000, 10,000, 1e4 or 10k", true};
    return parse(text, kind, LARGEST_N, "is too large: the limit is 2^63 - 1", count, NULL);
}

const char *parse_size(const char *text, size_t *bytes) {
    static const struct unit units[] = {{"B", 1, 1},
                                        {"K KB KiB", 1UL << 10, 1},
                                        {"M MB MiB", 1UL << 20, 1},
                                        {"G GB GiB", 1UL << 30, 1},
                                        {0}};
    struct quantity kind = {units, "is not a size such as 64K, 8M or 1G", true};
    const char *problem =
        parse(text, kind, LARGEST_SIZE_BYTES, "is too large: the limit is 1024G", bytes, NULL);
    return !problem && *bytes == 0 ? "is zero" : problem;
}

const char *parse_seconds(const char *text, double *seconds) {
    static const struct unit units[] = {{"s sec", 1, 1}, {"ms", 1, 1000}, {"min", 60, 1}, {0}};
    struct quantity kind = {units, "is not a time such as 10, 0.5 or 250ms", false};
    const char *problem =
        parse(text, kind, SECONDS_IN_A_DAY, "is too large: the limit is a day", NULL, seconds);
    return !problem && *seconds == 0 ? "is zero" : problem;
}

const char *parse_percent(const char *text, double *percent) {
    static const struct unit units[] = {{"%", 1, 1}, {0}};
    struct quantity kind = {units, "is not a percentage such as 2 or 0.5%", false};
    return parse(text, kind, LARGEST_N, "is too large", NULL, percent);
}
