/* The names of the values in vocabulary.h. Documents store them, so a released name never changes.
 */
#include "results/vocabulary.h"

const char *const status_names[] = {
    [STATUS_OK] = "ok",
    [STATUS_REFUSED] = "stack-limit",
    [STATUS_OVERFLOW] = "stack-overflow",
    [STATUS_OUT_OF_MEMORY] = "out-of-memory",
    [STATUS_INCONCLUSIVE] = "inconclusive",
    [STATUS_TIMEOUT] = "timeout",
    [STATUS_WRONG_VALUE] = "wrong-value",
    [STATUS_CRASHED] = "crashed",
};

const char *const boundary_names[] = {
    [BOUNDARY_EXACT] = "exact",
    [BOUNDARY_NONE] = "none",
    [BOUNDARY_TOO_SLOW] = "too-slow",
    [BOUNDARY_IRREGULAR] = "irregular",
};

const char *const kind_names[] = {
    [SUBJECT_CASE] = "case", [SUBJECT_PROGRAM] = "program", [SUBJECT_LANGUAGE] = "language"};

const char *const growth_class_names[] = {
    [GROWTH_CONSTANT] = "constant",       [GROWTH_LOGARITHMIC] = "logarithmic",
    [GROWTH_SUBLINEAR] = "sublinear",     [GROWTH_LINEAR] = "linear",
    [GROWTH_SUPERLINEAR] = "superlinear",
};

const char *const declared_growth_names[] = {
    [DECLARED_CONSTANT] = "constant",
    [DECLARED_CONSTANT_IF_OPTIMISED] = "constant-if-optimised",
    [DECLARED_LOGARITHMIC] = "logarithmic",
    [DECLARED_LINEAR] = "linear",
    [DECLARED_UP_TO_LIBRARY] = "up-to-library",
};

const char *const verdict_names[] = {
    [VERDICT_INCONCLUSIVE] = "inconclusive",
    [VERDICT_OVERFLOWS] = "overflows",
    [VERDICT_REFUSES] = "refuses",
    [VERDICT_FITS] = "fits",
};

const char *const limit_kind_names[LIMIT_KINDS] = {
    [LIMIT_FIXED] = "fixed",
    [LIMIT_FOLLOWS_STACK] = "follows-stack",
};

const char *const stop_names[] = {
    [STOP_MAX_N] = "range",
    [STOP_TIME] = "timeout",
    [STOP_MEMORY] = "out-of-memory",
    [STOP_PLAN] = "plan",
    [STOP_NO_EVIDENCE] = "no-evidence",
};

const char *const event_names[] = {
    [EVENT_CALL] = "call", [EVENT_RETURN] = "return", [EVENT_STEP] = "step",
    [EVENT_PUSH] = "push", [EVENT_POP] = "pop",       [EVENT_REPLACE] = "replace",
};

const char *const mark_names[] = {
    [MARK_RECURSIVE_CALL] = "call",
    [MARK_TAIL_JUMP] = "jump",
    [MARK_LOOP] = "jump-back",
    [MARK_POINTER_CALL] = "pointer-call",
    [MARK_POINTER_JUMP] = "pointer-jump",
};

const char *const measure_names[] = {
    [MEASURE_ASM] = "asm",
    [MEASURE_CALL_TRACE] = "trace",
    [MEASURE_GROWTH] = "growth",
    [MEASURE_HYPERFINE] = "hyperfine",
    [MEASURE_INSTRUCTIONS] = "instructions",
    [MEASURE_STACK] = "stack",
    [MEASURE_THRESHOLD] = "threshold",
    [MEASURE_TIME] = "time",
    [MEASURE_COLD_TIME] = "cold-time",
    [MEASURE_VALUE] = "value",
};
