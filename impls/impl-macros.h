/* How the macros that impl.h offers are made. The author of a strategy need not read this. */
#ifndef RECBENCH_IMPL_MACROS_H
#define RECBENCH_IMPL_MACROS_H

/* Trace points take gmp_printf formats. They exist only in a second copy of the file, which
 * `recbench trace` runs. A tail call has no TRACE_RETURN: that would be work after the call. */
#ifndef IMPL_TRACED
#define IMPL_TRACED 0
#endif
/* On aarch64, clang's __builtin_dwarf_cfa gives the frame pointer, which lies lower. */
#if defined(__aarch64__) && defined(__clang__)
#define IMPL_FRAME_TOP __builtin_sponentry
#else
#define IMPL_FRAME_TOP __builtin_dwarf_cfa
#endif
#if IMPL_TRACED
#define IMPL_TRACE(kind, ...) impl_trace(kind, IMPL_FRAME_TOP(), __LINE__, __VA_ARGS__)
#else
#define IMPL_TRACE(kind, ...)
#endif
#define TRACE_CALL(...) IMPL_TRACE(TRACED_CALL, __VA_ARGS__)
#define TRACE_RETURN(...) IMPL_TRACE(TRACED_RETURN, __VA_ARGS__)
#define TRACE_PUSH(...) IMPL_TRACE(TRACED_PUSH, __VA_ARGS__)
#define TRACE_POP(...) IMPL_TRACE(TRACED_POP, __VA_ARGS__)
#define TRACE_REPLACE(...) IMPL_TRACE(TRACED_REPLACE, __VA_ARGS__)
#define TRACE(...) IMPL_TRACE(TRACED_STEP, __VA_ARGS__)

enum trace_kind {
    TRACED_CALL,
    TRACED_RETURN,
    TRACED_STEP,
    TRACED_PUSH,
    TRACED_POP,
    TRACED_REPLACE
};
void impl_trace(enum trace_kind kind, const void *frame, int line, const char *format, ...);

/* Each file puts one entry in a section, and the linker gathers them into an array. The build
 * defines IMPL_FUNCTION and IMPL_STRATEGY from the file's path. */
struct impl_entry {
    const char *function, *strategy;
    const struct implementation *implementation; /* one of these two is NULL */
    const struct function_spec *spec;
    bool traced;
};

#define IMPL_ENTRY(implementation, spec)                                                           \
    static const struct impl_entry impl_this_file = {IMPL_FUNCTION, IMPL_STRATEGY, implementation, \
                                                     spec, IMPL_TRACED};                           \
    __attribute__((used, section("impl_entries"))) static const struct impl_entry *impl_listed =   \
        &impl_this_file

#ifndef __cplusplus

#define IMPLEMENTATION(...)                                                                        \
    static const struct implementation impl_fields = {__VA_ARGS__};                                \
    IMPL_ENTRY(&impl_fields, NULL)

#define FUNCTION(...)                                                                              \
    static const struct function_spec impl_fields = {__VA_ARGS__};                                 \
    IMPL_ENTRY(NULL, &impl_fields)

#else

/* C++ takes designated initialisers only in the order of the struct. So that any order will do,
 * each `.field = value` becomes the assignment `fields.field = value`. */
#define IMPL_ASSIGN(a, b, c, d, e, f, g, h, i, j, ...)                                             \
    (void)(fields a), (void)(fields b), (void)(fields c), (void)(fields d), (void)(fields e),      \
        (void)(fields f), (void)(fields g), (void)(fields h), (void)(fields i), (void)(fields j)

#define IMPLEMENTATION(...)                                                                        \
    static const struct implementation impl_fields = [] {                                          \
        struct implementation fields = {};                                                         \
        IMPL_ASSIGN(__VA_ARGS__, , , , , , , , , , );                                              \
        return fields;                                                                             \
    }();                                                                                           \
    IMPL_ENTRY(&impl_fields, NULL)

/* The commas of `.sizes = {10, 100}` rule that out here, so the order matters. */
#define FUNCTION(...)                                                                              \
    _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"") static const struct         \
        function_spec impl_fields = {__VA_ARGS__};                                                 \
    IMPL_ENTRY(NULL, &impl_fields)

#endif

#endif
