/* Converts between the members of a struct and JSON values, as a table of fields directs. */
#include "results/json/fields.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Writing */

/* A Latin-1 byte above 127 becomes two bytes of UTF-8: 110000xx, and then 10xxxxxx. */
static char *put_latin1_as_utf8(char *end, unsigned char byte) {
    enum { LEAD_BYTE = 0xC0, CONTINUATION_BYTE = 0x80, LOW_BITS = 6, LOW_BITS_MASK = 0x3F };
    end[0] = (char)(LEAD_BYTE | (byte >> LOW_BITS));
    end[1] = (char)(CONTINUATION_BYTE | (byte & LOW_BITS_MASK));
    return end + 2;
}

static json_t *recoded_string(const char *text) {
    /* At worst, every byte becomes two. */
    char *recoded = resize(NULL, 2 * strlen(text) + 1, 1);
    char *end = recoded;
    while (*text) {
        size_t length = utf8_length(text);
        if (length > 0) {
            end = mempcpy(end, text, length);
            text += length;
        } else {
            end = put_latin1_as_utf8(end, (unsigned char)*text);
            text++;
        }
    }
    json_t *string = json_stringn(recoded, (size_t)(end - recoded));
    free(recoded);
    return string;
}

json_t *json_text(const char *text) {
    if (!text)
        return NULL;
    /* Jansson returns NULL for a text that is not UTF-8. */
    json_t *string = json_string(text);
    return string ? string : recoded_string(text);
}

json_t *texts_json(struct names texts) {
    json_t *array = json_array();
    for (size_t i = 0; i < texts.count; i++)
        json_array_append_new(array, json_text(texts.items[i]));
    return array;
}

static json_t *count_json(const struct json_field *field, unsigned long count) {
    if (count == NONE || (count == 0 && field->zero_is_absent))
        return NULL;
    return json_integer((json_int_t)count);
}

static json_t *flag_json(const struct json_field *field, bool flag) {
    if (!flag && !field->is_always_written)
        return NULL;
    return json_boolean(flag);
}

/* Returns NULL if the member has no value. */
static json_t *member_json(const struct json_field *field, const void *member) {
    switch (field->type) {
    case COUNT:
        return count_json(field, *(const unsigned long *)member);
    case REAL:
        /* Jansson returns NULL for NAN. */
        return json_real(*(const double *)member);
    case TEXT:
        return json_text(*(const char *const *)member);
    case TEXTS: {
        const struct names *texts = member;
        return texts->count > 0 ? texts_json(*texts) : NULL;
    }
    case FLAG:
        return flag_json(field, *(const bool *)member);
    case WORD:
        /* gcc and clang hold an enum that has no negative value as an unsigned int. */
        return json_text(field->words[*(const unsigned *)member]);
    }
    return NULL;
}

json_t *put_fields(json_t *object, const struct json_field *fields, const void *holder) {
    for (size_t i = 0; fields[i].name; i++) {
        const struct json_field *field = &fields[i];
        json_t *value = member_json(field, (const char *)holder + field->offset);
        if (value)
            json_object_set_new(object, field->name, value);
        else if (field->is_always_written)
            json_object_set_new(object, field->name, json_null());
    }
    return object;
}

/* ---- Reading. Each get_ function returns what is wrong with the value, or NULL. */

/* A larger number would not fit in a JSON integer when it is written again. */
static bool is_in_range(double number) {
    const double two_to_the_63 = 0x1p63;
    return number >= 0 && number < two_to_the_63;
}

unsigned long count_in(const json_t *value) {
    if (json_is_integer(value)) {
        json_int_t integer = json_integer_value(value);
        return integer >= 0 ? (unsigned long)integer : NONE;
    }
    if (!json_is_real(value))
        return NONE;
    double real = json_real_value(value);
    if (!is_in_range(real) || real != floor(real))
        return NONE;
    return (unsigned long)real;
}

static const char *get_count(const json_t *value, unsigned long *member) {
    *member = count_in(value);
    return *member == NONE ? "is not a count" : NULL;
}

static const char *get_real(const json_t *value, double *member) {
    if (!json_is_number(value) || !is_in_range(json_number_value(value)))
        return "is not a number from 0 up";
    *member = json_number_value(value);
    return NULL;
}

static const char *get_text(const json_t *value, const char **member) {
    if (!json_is_string(value))
        return "is not text";
    *member = permanent_copy(json_string_value(value), json_string_length(value) + 1);
    return NULL;
}

static const char *get_texts(const json_t *value, struct names *member) {
    struct names texts = {0};
    for (size_t i = 0; i < json_array_size(value); i++) {
        const char *text;
        if (get_text(json_array_get(value, i), &text) == NULL)
            APPEND(texts, text);
    }
    MAKE_PERMANENT(texts);
    *member = texts;
    bool is_whole = json_is_array(value) && texts.count == json_array_size(value);
    return is_whole ? NULL : "is not a list of texts";
}

static const char *get_flag(const json_t *value, bool *member) {
    if (!json_is_boolean(value))
        return "is not true or false";
    *member = json_is_true(value);
    return NULL;
}

static const char *unknown_word_problem(const struct json_field *field, const char *word) {
    struct names known = {0};
    for (size_t i = 0; i < field->word_count; i++) {
        if (field->words[i])
            names_add(&known, field->words[i]);
    }
    const char *problem =
        permanent_text("is \"%.40s\", which is not one of %s", word, names_joined(known, ", "));
    names_free(&known);
    return problem;
}

static const char *get_word(const struct json_field *field, const json_t *value, unsigned *member) {
    if (!json_is_string(value))
        return unknown_word_problem(field, "?");
    const char *word = json_string_value(value);
    for (unsigned i = 0; i < field->word_count; i++) {
        if (same_text(field->words[i], word)) {
            *member = i;
            return NULL;
        }
    }
    return unknown_word_problem(field, word);
}

static const char *get_member(const struct json_field *field, const json_t *value, void *member) {
    switch (field->type) {
    case COUNT:
        return get_count(value, member);
    case REAL:
        return get_real(value, member);
    case TEXT:
        return get_text(value, member);
    case TEXTS:
        return get_texts(value, member);
    case FLAG:
        return get_flag(value, member);
    case WORD:
        return get_word(field, value, member);
    }
    return NULL;
}

const char *get_fields(const json_t *object, const struct json_field *fields, void *holder) {
    for (size_t i = 0; fields[i].name; i++) {
        const struct json_field *field = &fields[i];
        const json_t *value = json_object_get(object, field->name);
        if (!value || json_is_null(value))
            continue;
        const char *problem = get_member(field, value, (char *)holder + field->offset);
        if (problem)
            return permanent_text("\"%s\" %s", field->name, problem);
    }
    return NULL;
}
