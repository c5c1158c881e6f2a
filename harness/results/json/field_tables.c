/* Lists the stored fields of each struct, in the order in which they are written.
 * docs/results-format.md says what the fields mean. */
#include "results/json/field_tables.h"

/* Each row of a table describes one member of the struct that HOLDER names at that point in the
 * file. A row may end with further settings of struct json_field. */

/* A member that is stored under another name than its own. */
#define RENAMED(name_, type_, member, ...)                                                         \
    { .name = (name_), .type = (type_), .offset = offsetof(HOLDER, member), __VA_ARGS__ }

/* A member that is stored under its own name. */
#define MEMBER(type, member, ...) RENAMED(#member, type, member, __VA_ARGS__)

/* The same, for a member of the inner struct `part`. */
#define MEMBER_OF(part, type, member, ...) RENAMED(#member, type, part.member, __VA_ARGS__)

/* The settings that may end a row. */
#define ONE_OF(names) .words = (names), .word_count = COUNT_OF(names)
#define ALWAYS_WRITTEN .is_always_written = true

/* The row that ends a table. */
#define END                                                                                        \
    { 0 }

/* ---- Records and their parts */

#define HOLDER struct stored_identity
const struct json_field identity_fields[] = {
    MEMBER_OF(name, TEXT, function),
    MEMBER_OF(name, TEXT, strategy),
    MEMBER_OF(name, TEXT, build),
    MEMBER(WORD, measure, ONE_OF(measure_names)),
    MEMBER(TEXT, status),
    MEMBER_OF(name, WORD, kind, ONE_OF(kind_names)),
    END,
};

#undef HOLDER
#define HOLDER struct record

/* The fields of every measure that is taken at one n. */
#define RUN_FIELDS MEMBER(COUNT, n), MEMBER(TEXT, cause)

static const struct json_field stack_fields[] = {
    RUN_FIELDS,
    MEMBER_OF(stack, COUNT, peak_stack_bytes),
    MEMBER_OF(stack, COUNT, peak_heap_bytes),
    MEMBER_OF(stack, COUNT, allocations),
    MEMBER_OF(stack, TEXT, value_digest),
    MEMBER_OF(stack, TEXT, process),
    MEMBER(TEXT, compiler),
    MEMBER(TEXT, repeat_command),
    END,
};

static const struct json_field growth_fields[] = {
    MEMBER(COUNT, failed_at),
    MEMBER(TEXT, cause),
    RENAMED("growth", WORD, growth.kind, ONE_OF(growth_class_names)),
    MEMBER_OF(growth, REAL, bytes_per_level),
    MEMBER_OF(growth, COUNT, from_n),
    MEMBER_OF(growth, COUNT, to_n),
    MEMBER(TEXT, compiler),
    MEMBER(TEXTS, unmet),
    MEMBER(TEXT, repeat_command),
    END,
};

/* The values of "limited_by". STATUS_OK has no name here, so it is left out. */
static const char *const limit_names[] = {
    [STATUS_REFUSED] = "stack-limit", [STATUS_OVERFLOW] = "stack-overflow"};

static const struct json_field threshold_fields[] = {
    MEMBER(COUNT, stack_limit_bytes, ALWAYS_WRITTEN),
    MEMBER_OF(threshold, WORD, verdict, ONE_OF(verdict_names)),
    MEMBER_OF(threshold, COUNT, completes_at, ALWAYS_WRITTEN),
    MEMBER_OF(threshold, COUNT, refuses_at, ALWAYS_WRITTEN),
    MEMBER_OF(threshold, COUNT, overflows_at, ALWAYS_WRITTEN),
    MEMBER_OF(threshold, FLAG, or_sooner),
    MEMBER_OF(threshold, COUNT, tried_to, ALWAYS_WRITTEN),
    RENAMED("reach", COUNT, threshold.max_n),
    MEMBER_OF(threshold, COUNT, peak_stack_bytes, ALWAYS_WRITTEN),
    MEMBER_OF(threshold, COUNT, reserve_bytes),
    MEMBER_OF(threshold, COUNT, own_stack_bytes),
    MEMBER_OF(threshold, COUNT, safe_limit, ALWAYS_WRITTEN),
    MEMBER_OF(threshold, COUNT, safe_limit_in_every_build),
    RENAMED("probes", COUNT, threshold.run_count),
    MEMBER_OF(threshold, WORD, limited_by, ONE_OF(limit_names)),
    MEMBER_OF(threshold, WORD, limit_kind, ONE_OF(limit_kind_names)),
    MEMBER_OF(threshold, WORD, stopped_by, ONE_OF(stop_names)),
    MEMBER_OF(threshold, FLAG, still_growing),
    MEMBER_OF(threshold, FLAG, varies),
    MEMBER_OF(threshold, FLAG, untested),
    MEMBER_OF(threshold, TEXT, runtime),
    MEMBER_OF(threshold, TEXT, process),
    MEMBER(TEXT, compiler),
    MEMBER_OF(threshold, REAL, bytes_per_level),
    MEMBER_OF(threshold, COUNT, estimated_at),
    MEMBER_OF(threshold, COUNT, cycle_levels),
    MEMBER(COUNT, failed_at),
    MEMBER(TEXT, cause),
    MEMBER(TEXTS, unmet),
    MEMBER(TEXT, repeat_command),
    END,
};

static const struct json_field time_fields[] = {
    RUN_FIELDS,
    MEMBER_OF(time, REAL, median_ns),
    RENAMED("baseline", TEXT, time.reference_strategy),
    MEMBER_OF(time, REAL, ratio),
    MEMBER_OF(time, REAL, ratio_low),
    MEMBER_OF(time, REAL, ratio_high),
    MEMBER_OF(time, COUNT, ratio_digits),
    MEMBER_OF(time, COUNT, processes),
    MEMBER_OF(time, COUNT, samples),
    MEMBER_OF(time, COUNT, page_faults),
    MEMBER_OF(time, FLAG, machine_was_busy),
    RENAMED("equals_baseline", FLAG, time.equals_reference),
    MEMBER_OF(time, FLAG, stateful),
    MEMBER_OF(time, FLAG, other_algorithm),
    END,
};

static const struct json_field hyperfine_fields[] = {
    RUN_FIELDS,
    MEMBER_OF(hyperfine, REAL, median_ns),
    MEMBER_OF(hyperfine, REAL, min_ns),
    MEMBER_OF(hyperfine, REAL, max_ns),
    MEMBER_OF(hyperfine, COUNT, samples),
    MEMBER_OF(hyperfine, REAL, in_process_ns),
    MEMBER_OF(hyperfine, COUNT, stack_bytes),
    END,
};

static const struct json_field instructions_fields[] = {
    RUN_FIELDS,
    MEMBER(COUNT, instructions),
    END,
};
static const struct json_field value_fields[] = {
    RUN_FIELDS,
    MEMBER(TEXT, value),
    END,
};
static const struct json_field call_trace_fields[] = {
    RUN_FIELDS,
    MEMBER_OF(call_trace, TEXT, value),
    END,
};
static const struct json_field machine_code_fields[] = {
    RUN_FIELDS,
    END,
};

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
    MEMBER(TEXT, function, ALWAYS_WRITTEN),
    MEMBER(TEXT, file, ALWAYS_WRITTEN),
    MEMBER(COUNT, line, ALWAYS_WRITTEN),
    MEMBER(COUNT, bytes, ALWAYS_WRITTEN),
    MEMBER(TEXT, module),
    MEMBER(COUNT, offset),
    MEMBER(FLAG, inlined),
    END,
};

#undef HOLDER
#define HOLDER struct shape_spelling
const struct json_field input_source_fields[] = {
    RENAMED("generate", TEXT, generator),
    MEMBER(TEXT, sample),
    END,
};

#undef HOLDER
#define HOLDER struct saved_check
const struct json_field saved_check_fields[] = {
    MEMBER(TEXTS, command),
    MEMBER(TEXTS, refusals),
    MEMBER(TEXT, folder),
    RENAMED("exit", COUNT, exit_code),
    MEMBER(COUNT, memory_bytes),
    MEMBER(REAL, timeout_seconds),
    MEMBER(COUNT, up_to),
    MEMBER(COUNT, at_least),
    MEMBER(COUNT, max_stack_bytes),
    MEMBER(FLAG, expects_safe),
    MEMBER(FLAG, may_be_rejected),
    MEMBER(TEXT, input_like),
    MEMBER(FLAG, limits_writes),
    MEMBER(TEXTS, writes),
    END,
};

#undef HOLDER
#define HOLDER struct stored_event
const struct json_field event_fields[] = {
    MEMBER(TEXT, text),
    MEMBER(COUNT, line),
    MEMBER(WORD, event, ONE_OF(event_names)),
    MEMBER(COUNT, depth),
    MEMBER(COUNT, stack_bytes),
    MEMBER(FLAG, on_heap),
    END,
};

#undef HOLDER
#define HOLDER struct stored_instruction
const struct json_field instruction_fields[] = {
    MEMBER(TEXT, text),
    MEMBER(COUNT, line),
    MEMBER(WORD, mark, ONE_OF(mark_names)),
    END,
};

/* ---- The context and its parts */

#undef HOLDER
#define HOLDER struct context
const struct json_field context_fields[] = {
    MEMBER(TEXT, recbench),
    MEMBER(COUNT, migrated_from),
    MEMBER(TEXT, date),
    MEMBER(TEXT, revision),
    MEMBER(TEXT, cpu),
    MEMBER(TEXT, kernel),
    MEMBER(TEXT, architecture),
    MEMBER(TEXT, libc),
    MEMBER(TEXT, gmp),
    MEMBER(TEXT, harness_compiler),
    MEMBER(COUNT, stack_limit_bytes),
    MEMBER(COUNT, memory_limit_bytes),
    MEMBER(TEXT, main_build),
    MEMBER(FLAG, deterministic, ALWAYS_WRITTEN),
    MEMBER(FLAG, own_code),
    MEMBER(TEXT, impls_folder),
    MEMBER_OF(explored, COUNT, samples),
    MEMBER_OF(explored, COUNT, runs),
    MEMBER_OF(explored, COUNT, untried),
    MEMBER(TEXT, coverage),
    MEMBER(TEXTS, unmet),
    MEMBER(TEXTS, notes),
    END,
};

#undef HOLDER
#define HOLDER struct saved_exploration
const struct json_field exploration_fields[] = {
    MEMBER(TEXT, name),
    MEMBER(TEXTS, samples),
    MEMBER(TEXTS, overflowing_samples),
    END,
};

#undef HOLDER
#define HOLDER struct explore_options
const struct json_field explore_option_fields[] = {
    RENAMED("runs", COUNT, most_runs),
    MEMBER(TEXTS, bounded),
    END,
};

#undef HOLDER
#define HOLDER struct build
const struct json_field build_fields[] = {
    MEMBER(TEXT, name), MEMBER(TEXT, compiler), MEMBER(TEXT, flags), MEMBER(FLAG, language), END,
};

#undef HOLDER
#define HOLDER struct narrowing
const struct json_field narrowing_fields[] = {
    MEMBER(FLAG, function),
    MEMBER(FLAG, strategy),
    MEMBER(FLAG, build),
    END,
};

static const char *const checker_names[] = {
    [CHECKED_BY_REFERENCE] = "reference", [CHECKED_BY_AGREEMENT] = "agreement"};

#undef HOLDER
#define HOLDER struct function_facts
#define SPEC_FIELD(type, member) MEMBER(type, member, .zero_is_absent = true),
const struct json_field function_fields[] = {
    MEMBER(TEXT, name),
    MEMBER(TEXT, command),
    MEMBER(TEXT, input),
    RENAMED("baseline", TEXT, reference_strategy),
    MEMBER(WORD, checked_by, ONE_OF(checker_names)),
    MEMBER(TEXT, prebuilt),
    STORED_SPEC_FIELDS(SPEC_FIELD) END,
};

#undef HOLDER
#define HOLDER struct strategy_facts
const struct json_field strategy_fields[] = {
    MEMBER(TEXT, name),
    MEMBER(COUNT, rank),
    MEMBER(TEXT, summary),
    MEMBER(TEXT, algorithm),
    MEMBER(WORD, declared_growth, ONE_OF(declared_growth_names)),
    MEMBER(TEXT, same_frames_as),
    MEMBER(FLAG, keeps_memory),
    MEMBER(TEXT, source),
    END,
};
