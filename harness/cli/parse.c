/* Parses numbers with units. The arithmetic is done on exact fractions, so that 1.1k is accepted as
 * the whole number 1100, and a number that is too large cannot wrap. */
#include "cli/parse.h"

#include "base/limits.h"

#include <ctype.h>
#include <gmp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    /* No accepted value needs more than these two allow, and they keep the fractions small. */
    LONGEST_TEXT = 64,
    LARGEST_EXPONENT = 99,
    DIGITS_PER_GROUP = 3,
    SECONDS_IN_A_DAY = 86400,
};

/* A unit multiplies the number before it by numerator / denominator. */
struct unit {
    const char *name;
    unsigned long numerator, denominator;
};

/* A kind of number, such as a size or a time. */
struct quantity {
    const struct unit *units; /* the list ends with a unit whose name is NULL */
    bool must_be_whole;
    unsigned long largest;
    const char *unknown_unit_problem, *too_large_problem;
};

/* A number as it was written. Its value is digits * 10^exponent, in its unit. */
struct decimal {
    char digits[LONGEST_TEXT + 1];
    long exponent;
    bool has_point, has_exponent;
    const char *unit_name; /* empty if there is none */
};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static size_t count_leading_digits(const char *text) {
    return strspn(text, "0123456789");
}

/* A comma is accepted only where it must be a thousands separator, since 1,5 may well mean 1.5. */
static bool commas_group_thousands(const char *text) {
    const char *comma = strchr(text, ',');
    if (!comma)
        return true;
    if (text[0] == '0' || comma - text > DIGITS_PER_GROUP)
        return false;
    while (comma) {
        if (count_leading_digits(comma + 1) != DIGITS_PER_GROUP)
            return false;
        comma = strchr(comma + 1, ',');
    }
    return true;
}

/* Reads the digits, with any separators and decimal point among them. Returns the text after them.
 */
static const char *scan_digits(const char *text, struct decimal *number) {
    size_t length = 0;
    for (; *text; text++) {
        if (is_digit(*text)) {
            /* copy_trimmed has limited the text to LONGEST_TEXT, so the digits fit. */
            number->digits[length] = *text;
            length++;
            if (number->has_point)
                number->exponent--;
            continue;
        }
        /* A point or a separator needs a digit after it, and neither may come after the point. */
        if (number->has_point || !is_digit(text[1]))
            break;
        bool is_separator = length > 0 && (*text == '_' || *text == ',');
        if (*text == '.')
            number->has_point = true;
        else if (!is_separator)
            break;
    }
    return text;
}

static bool starts_with_exponent(const char *text) {
    if (text[0] != 'e' && text[0] != 'E')
        return false;
    bool has_sign = text[1] == '+' || text[1] == '-';
    size_t first_digit = has_sign ? 2 : 1;
    return is_digit(text[first_digit]);
}

/* Splits the text into digits, exponent and unit. Returns a problem, or NULL. */
static const char *scan_decimal(const char *text, struct decimal *number) {
    if (*text == '+')
        text++;
    const char *rest = scan_digits(text, number);
    if (number->digits[0] == '\0')
        return "is not a number";
    if (!commas_group_thousands(text))
        return "has a comma that does not separate thousands";

    if (starts_with_exponent(rest)) {
        char *end;
        long exponent = strtol(rest + 1, &end, 10);
        if (exponent > LARGEST_EXPONENT)
            return "is too large";
        if (exponent < -LARGEST_EXPONENT)
            return "is too small";
        number->exponent += exponent;
        number->has_exponent = true;
        rest = end;
    }
    number->unit_name = rest + strspn(rest, " ");
    return NULL;
}

/* Copies the text without the white space around it. Returns a problem if the text is empty,
 * negative or too long, and otherwise NULL. */
static const char *copy_trimmed(const char *text, char trimmed[LONGEST_TEXT + 1]) {
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;

    if (length == 0)
        return "is empty";
    if (text[0] == '-') {
        bool number_follows = is_digit(text[1]) || text[1] == '.';
        return number_follows ? "is negative" : "is not a number";
    }
    if (length > LONGEST_TEXT) {
        bool has_only_digits = count_leading_digits(text) == length;
        return has_only_digits ? "is too large" : "is too long to be a number";
    }
    memcpy(trimmed, text, length);
    trimmed[length] = '\0';
    return NULL;
}

/* Returns NULL if the quantity has no such unit. Letter case does not matter. */
static const struct unit *unit_named(const struct quantity *quantity, const char *name) {
    static const struct unit no_unit = {.name = "", .numerator = 1, .denominator = 1};
    if (*name == '\0')
        return &no_unit;
    for (size_t i = 0; quantity->units[i].name; i++)
        if (strcasecmp(quantity->units[i].name, name) == 0)
            return &quantity->units[i];
    return NULL;
}

static void set_fraction(mpq_t value, const struct decimal *number, const struct unit *unit) {
    mpz_ptr numerator = mpq_numref(value);
    mpz_ptr denominator = mpq_denref(value);
    mpz_set_str(numerator, number->digits, 10);
    mpz_mul_ui(numerator, numerator, unit->numerator);
    mpz_set_ui(denominator, unit->denominator);

    mpz_t power_of_ten;
    mpz_init(power_of_ten);
    mpz_ui_pow_ui(power_of_ten, 10, labs(number->exponent));
    if (number->exponent > 0)
        mpz_mul(numerator, numerator, power_of_ten);
    else
        mpz_mul(denominator, denominator, power_of_ten);
    mpz_clear(power_of_ten);
    mpq_canonicalize(value);
}

/* Sets `value`, which the caller has initialised. Returns a problem, or NULL. */
static const char *parse_fraction(const char *text, const struct quantity *quantity, mpq_t value) {
    char trimmed[LONGEST_TEXT + 1] = "";
    const char *problem = copy_trimmed(text, trimmed);
    if (problem)
        return problem;
    struct decimal number = {0};
    problem = scan_decimal(trimmed, &number);
    if (problem)
        return problem;
    const struct unit *unit = unit_named(quantity, number.unit_name);
    if (!unit)
        return quantity->unknown_unit_problem;

    /* Even 10.000 is refused, since that is ten in one country and ten thousand in the next. */
    bool is_scaled = number.has_exponent || *number.unit_name != '\0';
    if (quantity->must_be_whole && number.has_point && !is_scaled)
        return "is not a whole number: it has a decimal point";

    set_fraction(value, &number, unit);
    if (quantity->must_be_whole && mpz_cmp_ui(mpq_denref(value), 1) != 0)
        return "is not a whole number";
    if (mpq_cmp_ui(value, quantity->largest, 1) > 0)
        return quantity->too_large_problem;
    return NULL;
}

static const char *parse_whole(const char *text, const struct quantity *quantity,
                               unsigned long *result) {
    mpq_t value;
    mpq_init(value);
    const char *problem = parse_fraction(text, quantity, value);
    if (!problem)
        *result = mpz_get_ui(mpq_numref(value));
    mpq_clear(value);
    return problem;
}

static const char *parse_real(const char *text, const struct quantity *quantity, double *result) {
    mpq_t value;
    mpq_init(value);
    const char *problem = parse_fraction(text, quantity, value);
    /* A division rounds to the nearest double, whereas mpq_get_d would round towards zero. */
    if (!problem)
        *result = mpz_get_d(mpq_numref(value)) / mpz_get_d(mpq_denref(value));
    mpq_clear(value);
    return problem;
}

const char *parse_count(const char *text, unsigned long *count) {
    static const struct unit units[] = {
        {"k", 1000, 1}, {"M", 1000000, 1}, {"G", 1000000000, 1}, {0}};
    static const struct quantity counts = {
        .units = units,
        .must_be_whole = true,
        .largest = LARGEST_N,
        .unknown_unit_problem = "is not a number such as 10000, 10,000, 1e4 or 10k",
        .too_large_problem = "is too large: the limit is 2^63 - 1",
    };
    return parse_whole(text, &counts, count);
}

const char *parse_size(const char *text, size_t *bytes) {
    enum { KIB = 1 << 10, MIB = 1 << 20, GIB = 1 << 30 };
    static const struct unit units[] = {{"B", 1, 1},
                                        {"K", KIB, 1},
                                        {"KB", KIB, 1},
                                        {"KiB", KIB, 1},
                                        {"M", MIB, 1},
                                        {"MB", MIB, 1},
                                        {"MiB", MIB, 1},
                                        {"G", GIB, 1},
                                        {"GB", GIB, 1},
                                        {"GiB", GIB, 1},
                                        {0}};
    static const struct quantity sizes = {
        .units = units,
        .must_be_whole = true,
        .largest = LARGEST_SIZE_BYTES,
        .unknown_unit_problem = "is not a size such as 64K, 8M or 1G",
        .too_large_problem = "is too large: the limit is 1024G",
    };
    const char *problem = parse_whole(text, &sizes, bytes);
    if (problem)
        return problem;
    return *bytes == 0 ? "is zero" : NULL;
}

const char *parse_seconds(const char *text, double *seconds) {
    static const struct unit units[] = {
        {"s", 1, 1}, {"sec", 1, 1}, {"ms", 1, 1000}, {"min", 60, 1}, {0}};
    static const struct quantity times = {
        .units = units,
        .largest = SECONDS_IN_A_DAY,
        .unknown_unit_problem = "is not a time such as 10, 0.5 or 250ms",
        .too_large_problem = "is too large: the limit is a day",
    };
    const char *problem = parse_real(text, &times, seconds);
    if (problem)
        return problem;
    return *seconds == 0 ? "is zero" : NULL;
}

const char *parse_percent(const char *text, double *percent) {
    static const struct unit units[] = {{"%", 1, 1}, {0}};
    static const struct quantity percentages = {
        .units = units,
        .largest = LARGEST_N,
        .unknown_unit_problem = "is not a percentage such as 2 or 0.5%",
        .too_large_problem = "is too large",
    };
    return parse_real(text, &percentages, percent);
}
