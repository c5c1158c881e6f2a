#include "results/json/fields.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FIELD(name_, type_, member, ...)                                                           \
    { .name = (name_), .type = (type_), .offset = offsetof(HOLDER, member), __VA_ARGS__ }
#define SAME(type, member, ...) FIELD(#member, type, member, __VA_ARGS__)
#define OF(part, type, member, ...) FIELD(#member, type, part.member, __VA_ARGS__)
#define ONE_OF(names) .words = (names), .word_count = COUNT_OF(names)
#define ALWAYS .is_always_written = true
#define END                                                                                        \
    { 0 }

#define HOLDER struct stored_identity
const struct json_field identity_fields[] = {
    OF(name, TEXT, function),
    OF(name, TEXT, strategy),
    OF(name, TEXT, build),
    SAME(WORD, measure, ONE_OF(measure_names)),
    SAME(TEXT, status),
    OF(name, WORD, kind, ONE_OF(kind_names)),
    END,
};

#undef HOLDER
#define HOLDER struct record
#define RUN_FIELDS SAME(COUNT, n), SAME(TEXT, cause)

static const struct json_field stack_fields[] = {
    RUN_FIELDS,
    OF(stack, COUNT, peak_stack_bytes),
    OF(stack, COUNT, peak_heap_bytes),
    OF(stack, COUNT, allocations),
    OF(stack, TEXT, value_digest),
    OF(stack, TEXT, process),
    SAME(TEXT, compiler),
    END,
};

static const struct json_field growth_fields[] = {
    SAME(COUNT, failed_at),
    SAME(TEXT, cause),
    FIELD("growth", WORD, growth.kind, ONE_OF(growth_class_names)),
    OF(growth, REAL, bytes_per_level),
    OF(growth, COUNT, from_n),
    OF(growth, COUNT, to_n),
    SAME(TEXT, compiler),
    END,
};

static const char *const limit_names[] = {
    [STATUS_REFUSED] = "stack-limit", [STATUS_OVERFLOW] = "stack-overflow"};

static const struct json_field threshold_fields[] = {
    SAME(COUNT, stack_limit_bytes, ALWAYS),
    OF(threshold, WORD, verdict, ONE_OF(verdict_names)),
    OF(threshold, COUNT, completes_at, ALWAYS),
    OF(threshold, COUNT, refuses_at, ALWAYS),
    OF(threshold, COUNT, overflows_at, ALWAYS),
    OF(threshold, FLAG, or_sooner),
    OF(threshold, COUNT, tried_to, ALWAYS),
    FIELD("reach", COUNT, threshold.max_n),
    OF(threshold, COUNT, peak_stack_bytes, ALWAYS),
    OF(threshold, COUNT, reserve_bytes),
    OF(threshold, COUNT, own_stack_bytes),
    OF(threshold, COUNT, safe_limit, ALWAYS),
    OF(threshold, COUNT, safe_limit_in_every_build),
    FIELD("probes", COUNT, threshold.run_count),
    OF(threshold, WORD, limited_by, ONE_OF(limit_names)),
    OF(threshold, WORD, stopped_by, ONE_OF(stop_names)),
    OF(threshold, FLAG, still_growing),
    OF(threshold, FLAG, varies),
    OF(threshold, TEXT, runtime),
    OF(threshold, TEXT, process),
    SAME(TEXT, compiler),
    OF(threshold, REAL, bytes_per_level),
    OF(threshold, COUNT, estimated_at),
    OF(threshold, COUNT, cycle_levels),
    SAME(COUNT, failed_at),
    SAME(TEXT, cause),
    END,
};

static const struct json_field time_fields[] = {
    RUN_FIELDS,
    OF(time, REAL, median_ns),
    FIELD("baseline", TEXT, time.reference_strategy),
    OF(time, REAL, ratio),
    OF(time, REAL, ratio_low),
    OF(time, REAL, ratio_high),
    OF(time, COUNT, ratio_digits),
    OF(time, COUNT, processes),
    OF(time, COUNT, samples),
    OF(time, COUNT, page_faults),
    OF(time, FLAG, machine_was_busy),
    FIELD("equals_baseline", FLAG, time.equals_reference),
    OF(time, FLAG, stateful),
    OF(time, FLAG, other_algorithm),
    END,
};

static const struct json_field hyperfine_fields[] = {
    RUN_FIELDS,
    OF(hyperfine, REAL, median_ns),
    OF(hyperfine, REAL, min_ns),
    OF(hyperfine, REAL, max_ns),
    OF(hyperfine, COUNT, samples),
    OF(hyperfine, REAL, in_process_ns),
    OF(hyperfine, COUNT, stack_bytes),
    END,
};

static const struct json_field instructions_fields[] = {RUN_FIELDS, SAME(COUNT, instructions), END};
static const struct json_field value_fields[] = {RUN_FIELDS, SAME(TEXT, value), END};
static const struct json_field call_trace_fields[] = {RUN_FIELDS, OF(call_trace, TEXT, value), END};
static const struct json_field machine_code_fields[] = {RUN_FIELDS, END};

const struct json_field *fields_of_measure(enum measure measure) {
    static const struct json_field *const tables[MEASURES] = {
        [MEASURE_GROWTH] = growth_fields,
        [MEASURE_HYPERFINE] = hyperfine_fields,
        [MEASURE_INSTRUCTIONS] = instructions_fields,
        [MEASURE_STACK] = stack_fields,
        [MEASURE_THRESHOLD] = threshold_fields,
        [MEASURE_TIME] = time_fields,
        [MEASURE_COLD_TIME] = time_fields,
        [MEASURE_ASM] = machine_code_fields,
        [MEASURE_CALL_TRACE] = call_trace_fields,
        [MEASURE_VALUE] = value_fields,
    };
    return tables[measure];
}

#undef HOLDER
#define HOLDER struct frame
const struct json_field frame_fields[] = {
    SAME(TEXT, function, ALWAYS), SAME(TEXT, file, ALWAYS),
    SAME(COUNT, line, ALWAYS),    SAME(COUNT, bytes, ALWAYS),
    SAME(TEXT, module),           SAME(COUNT, offset),
    SAME(FLAG, inlined),          END,
};

#undef HOLDER
#define HOLDER struct shape_spelling
const struct json_field origin_fields[] = {FIELD("generate", TEXT, generator), SAME(TEXT, sample),
                                           END};

#undef HOLDER
#define HOLDER struct saved_check
const struct json_field saved_check_fields[] = {
    SAME(TEXT, folder),           FIELD("exit", COUNT, exit_code),
    SAME(COUNT, memory_bytes),    SAME(REAL, timeout_seconds),
    SAME(COUNT, up_to),           SAME(COUNT, at_least),
    SAME(COUNT, max_stack_bytes), SAME(FLAG, expects_safe),
    SAME(FLAG, may_be_rejected),  END};

#undef HOLDER
#define HOLDER struct stored_event
const struct json_field event_fields[] = {
    SAME(TEXT, text),
    SAME(COUNT, line),
    SAME(WORD, event, ONE_OF(event_names)),
    SAME(COUNT, depth),
    SAME(COUNT, stack_bytes),
    SAME(FLAG, on_heap),
    END,
};

#undef HOLDER
#define HOLDER struct stored_instruction
const struct json_field instruction_fields[] = {
    SAME(TEXT, text),
    SAME(COUNT, line),
    SAME(WORD, mark, ONE_OF(mark_names)),
    END,
};

#undef HOLDER
#define HOLDER struct context
const struct json_field context_fields[] = {
    SAME(TEXT, recbench),
    SAME(COUNT, migrated_from),
    SAME(TEXT, date),
    SAME(TEXT, revision),
    SAME(TEXT, cpu),
    SAME(TEXT, kernel),
    SAME(TEXT, architecture),
    SAME(TEXT, libc),
    SAME(TEXT, gmp),
    SAME(TEXT, harness_compiler),
    SAME(COUNT, stack_limit_bytes),
    SAME(COUNT, memory_limit_bytes),
    SAME(TEXT, main_build),
    SAME(FLAG, deterministic, ALWAYS),
    SAME(FLAG, own_code),
    OF(explored, COUNT, samples),
    OF(explored, COUNT, runs),
    OF(explored, COUNT, untried),
    END,
};

#undef HOLDER
#define HOLDER struct build
const struct json_field build_fields[] = {SAME(TEXT, name), SAME(TEXT, compiler), SAME(TEXT, flags),
                                          SAME(FLAG, language), END};

#undef HOLDER
#define HOLDER struct narrowing
const struct json_field narrowing_fields[] = {SAME(FLAG, function), SAME(FLAG, strategy),
                                              SAME(FLAG, build), END};

static const char *const checker_names[] = {
    [CHECKED_BY_REFERENCE] = "reference", [CHECKED_BY_AGREEMENT] = "agreement"};

#undef HOLDER
#define HOLDER struct function_facts
#define SPEC_FIELD(type, member) SAME(type, member, .zero_is_absent = true),
const struct json_field function_fields[] = {
    SAME(TEXT, name),
    SAME(TEXT, command),
    SAME(TEXT, input),
    FIELD("baseline", TEXT, reference_strategy),
    SAME(WORD, checked_by, ONE_OF(checker_names)),
    SAME(TEXT, prebuilt),
    STORED_SPEC_FIELDS(SPEC_FIELD) END,
};

#undef HOLDER
#define HOLDER struct strategy_facts
const struct json_field strategy_fields[] = {
    SAME(TEXT, name),
    SAME(COUNT, rank),
    SAME(TEXT, summary),
    SAME(TEXT, algorithm),
    SAME(WORD, declared_growth, ONE_OF(declared_growth_names)),
    SAME(TEXT, same_frames_as),
    SAME(TEXT, source),
    END,
};

json_t *json_text(const char *text) {
    json_t *string = json_string(text);
    if (string || !text)
        return string;
    char *recoded = resize(NULL, 2 * strlen(text) + 1, 1), *end = recoded;
    while (*text) {
        size_t length = utf8_length(text);
        end = mempcpy(end, text, length);
        if (!length) {
            *end++ = (char)(0xC0 | (unsigned char)*text >> 6);
            *end++ = (char)(0x80 | (*text & 0x3F));
        }
        text += length ? length : 1;
    }
    string = json_stringn(recoded, (size_t)(end - recoded));
    free(recoded);
    return string;
}

static json_t *count_json(const struct json_field *field, unsigned long count) {
    if (count == NONE || (count == 0 && field->zero_is_absent))
        return NULL;
    return json_integer((json_int_t)count);
}

/* NULL if the struct has none. */
static json_t *value_of(const struct json_field *field, const void *member) {
    switch (field->type) {
    case COUNT:
        return count_json(field, *(const unsigned long *)member);
    case REAL:
        return json_real(*(const double *)member);
    case TEXT:
        return json_text(*(const char *const *)member);
    case FLAG:
        return *(const bool *)member || field->is_always_written
                   ? json_boolean(*(const bool *)member)
                   : NULL;
    default:
        return json_text(field->words[*(const unsigned *)member]);
    }
}

json_t *put_fields(json_t *object, const struct json_field *fields, const void *holder) {
    for (const struct json_field *field = fields; field->name; field++) {
        json_t *value = value_of(field, (const char *)holder + field->offset);
        if (value || field->is_always_written)
            json_object_set_new(object, field->name, value ? value : json_null());
    }
    return object;
}

unsigned long count_in(const json_t *value) {
    if (json_is_integer(value))
        return json_integer_value(value) < 0 ? NONE : (unsigned long)json_integer_value(value);
    double real = json_number_value(value);
    return json_is_real(value) && real >= 0 && real < 0x1p63 && real == floor(real)
               ? (unsigned long)real
               : NONE;
}

static const char *get_word(const struct json_field *field, const json_t *value, unsigned *member) {
    for (*member = 0; *member < field->word_count; ++*member)
        if (json_is_string(value) && same_text(field->words[*member], json_string_value(value)))
            return NULL;
    *member = 0;
    struct names known = {0};
    for (size_t i = 0; i < field->word_count; i++)
        if (field->words[i])
            names_add(&known, field->words[i]);
    const char *problem = permanent_text("is \"%.40s\", which is not one of %s",
                                         json_is_string(value) ? json_string_value(value) : "?",
                                         names_joined(known, ", "));
    names_free(&known);
    return problem;
}

/* Returns what is wrong with the value, or NULL. */
static const char *get_value(const struct json_field *field, const json_t *value, void *member) {
    switch (field->type) {
    case COUNT:
        return (*(unsigned long *)member = count_in(value)) == NONE ? "is not a count" : NULL;
    case REAL:
        *(double *)member = json_number_value(value);
        return json_is_number(value) && json_number_value(value) >= 0 &&
                       json_number_value(value) < 0x1p63
                   ? NULL
                   : "is not a number from 0 up";
    case TEXT:
        if (!json_is_string(value))
            return "is not text";
        *(const char **)member =
            permanent_copy(json_string_value(value), json_string_length(value) + 1);
        return NULL;
    case FLAG:
        *(bool *)member = json_is_true(value);
        return json_is_boolean(value) ? NULL : "is not true or false";
    default:
        return get_word(field, value, member);
    }
}

const char *get_fields(const json_t *object, const struct json_field *fields, void *holder) {
    for (const struct json_field *field = fields; field->name; field++) {
        const json_t *value = json_object_get(object, field->name);
        const char *problem = value && !json_is_null(value)
                                  ? get_value(field, value, (char *)holder + field->offset)
                                  : NULL;
        if (problem)
            return permanent_text("\"%s\" %s", field->name, problem);
    }
    return NULL;
}
