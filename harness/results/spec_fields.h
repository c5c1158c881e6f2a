/* The one list of the plain fields of FUNCTION(...). impls/impl.h says what each one means.
 *
 * To add a field, declare it in impl.h and give it a row here. The row makes the worker describe
 * it and the catalogue read it into struct function. A row among the stored fields also carries it
 * to struct function_facts and to JSON, under the same name.
 *
 * Each user of the list passes a macro, which is applied to every row as ROW(type, name). */
#ifndef RECBENCH_RESULTS_SPEC_FIELDS_H
#define RECBENCH_RESULTS_SPEC_FIELDS_H

#include <stdbool.h>

/* clang-format off */

/* The fields that results keep for the report. One that is NULL, 0 or false is left out of the JSON. */
#define STORED_SPEC_FIELDS(ROW) \
    ROW(TEXT, summary)          \
    ROW(TEXT, heading)          \
    ROW(TEXT, idea)             \
    ROW(COUNT, typical_n)       \
    ROW(COUNT, deep_n)          \
    ROW(FLAG, gallery)          \
    ROW(FLAG, machine_words)    \
    ROW(TEXT, contrast)         \
    ROW(COUNT, contrast_n)

/* All the fields: the stored ones, and those that only steer the measuring. */
#define SPEC_FIELDS(ROW)             \
    STORED_SPEC_FIELDS(ROW)          \
    ROW(COUNT, range)                \
    ROW(FLAG, gate_small_stack_only) \
    ROW(TEXT, baseline)              \
    ROW(TEXT, eval_default)          \
    ROW(COUNT, showcase_n)           \
    ROW(COUNT, lesson_n)             \
    ROW(COUNT, order)

/* clang-format on */

/* A ROW that declares the field as a member of a struct. */
#define SPEC_MEMBER(type, name) SPEC_TYPE_##type name;
#define SPEC_TYPE_TEXT const char *
#define SPEC_TYPE_COUNT unsigned long
#define SPEC_TYPE_FLAG bool

#endif
