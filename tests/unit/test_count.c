/* The judgements of the count of recursion, on profiles that are written here in Callgrind's form.
 * tests/test_count.py runs real programs under it. */
#include "unit.h"

#include "base/memory.h"
#include "program/count/bounded.h"
#include "program/count/seen_recursions.h"
#include "program/count/shell_wrapper.h"
#include "program/explore/samples_to_count.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Writing profiles */

#define PROGRAM "/bin/program"
#define LIBC "/lib/libc.so.6"

struct function {
    const char *module, *name;
    unsigned long entry;
};

static const struct function main_function = {PROGRAM, "main", 0x100};
static const struct function value = {PROGRAM, "value", 0x200};
static const struct function list = {PROGRAM, "list", 0x300};
static const struct function other_value = {PROGRAM, "value", 0x400};
static const struct function stub = {"???", "0x0000000000109030", 0x109030};

static struct symbols symbols;

/* One frame of a stack. It is called from `site` bytes into the function before it. */
struct step {
    struct function function;
    unsigned long site;
};

static const char *name_at_level(const struct step *stack, size_t position) {
    unsigned level = 1;
    for (size_t i = 0; i < position; i++)
        if (same_text(stack[i].function.name, stack[position].function.name))
            level++;
    const char *name = stack[position].function.name;
    return level == 1 ? name : permanent_text("%s'%u", name, level);
}

/* Adds the calls that build the stack from position `first` on, each made `times` times. Every
 * frame takes ten instructions of its own. */
static void add_calls(struct profile *profile, const struct step *stack, size_t depth, size_t first,
                      unsigned long times) {
    for (size_t i = first; i < depth; i++) {
        struct function caller = stack[i - 1].function;
        struct function callee = stack[i].function;
        char *text = formatted(
            "ob=%s\nfn=%s\ncob=%s\ncfn=%s\ncalls=%lu %#lx \n%#lx %lu\n\ntotals: 1\n", caller.module,
            name_at_level(stack, i - 1), callee.module, name_at_level(stack, i), times,
            callee.entry, caller.entry + stack[i].site, 10 * times * (depth - i));
        assert_true(profile_add_output(profile, text, &symbols));
        free(text);
    }
}

static struct profile profile_of_stack(const struct step *stack, size_t depth,
                                       unsigned long times) {
    struct profile profile = {0};
    add_calls(&profile, stack, depth, 1, times);
    MAKE_PERMANENT(profile);
    return profile;
}

/* The stack starts with main, and the whole of it is built `times` times. */
#define PROFILE(times, ...)                                                                        \
    profile_of_stack((struct step[]){{main_function, 0}, __VA_ARGS__},                             \
                     1 + COUNT_OF(((struct step[]){__VA_ARGS__})), times)

enum { NEST_SITE = 8, LEAF_SITE = 16, MOST_NESTED = 60 };

/* `value` nests through one site, and at each level calls itself once more through another. */
static struct profile nest_with_leaves(size_t levels) {
    struct step stack[MOST_NESTED + 2] = {{main_function, 0}};
    struct profile profile = {0};
    for (size_t level = 1; level <= levels; level++) {
        stack[level] = (struct step){value, NEST_SITE};
        stack[level + 1] = (struct step){value, LEAF_SITE};
        add_calls(&profile, stack, level + 2, level + 1, 1);
    }
    add_calls(&profile, stack, levels + 1, 1, 1);
    MAKE_PERMANENT(profile);
    return profile;
}

/* ---- Judging them */

static const struct profile NOTHING = {0};
static struct seen_recursions seen;

/* The calls that the function named `jumper` makes are jumps, as are those of stubs. */
static const char *recursions_in(struct profile sample, struct profile empty, const char *jumper,
                                 const char *bounded) {
    seen_recursions_free(&seen);
    seen = (struct seen_recursions){0};
    add_sample_profile(&seen, "sample", sample, empty);
    for (size_t i = 0; i < seen.functions.count; i++)
        seen.functions.items[i].name = seen.functions.items[i].symbol->name;
    for (size_t i = 0; i < seen.calls.count; i++) {
        const struct symbol *caller = seen.calls.items[i].caller;
        seen.calls.items[i].is_jump = same_text(caller->name, jumper) || !has_module(caller);
    }
    keep_real_recursions(&seen, symbols.count, (struct names){&bounded, bounded ? 1 : 0});

    struct names names = {0};
    for (size_t i = 0; i < seen.functions.count; i++)
        APPEND(names, seen.functions.items[i].name);
    const char *text = names_joined(names, " ");
    names_free(&names);
    return text;
}

static const char *plain_recursions_in(struct profile sample) {
    return recursions_in(sample, NOTHING, NULL, NULL);
}

static size_t deepened_by(struct profile shallow, struct profile deep) {
    struct names names =
        note_deepening(&seen, &(struct shape_profiles){.shallow = shallow, .deep = deep});
    size_t count = names.count;
    names_free(&names);
    return count;
}

TEST(only_a_function_that_is_on_the_stack_twice_is_listed) {
    assert_string_equal(plain_recursions_in(PROFILE(5, {value, 1}, {list, 1})), "");
    assert_string_equal(plain_recursions_in(PROFILE(1, {value, 1}, {list, 1}, {value, 1})),
                        "value");
    assert_string_equal(plain_recursions_in(PROFILE(1, {value, 1}, {other_value, 1})), "");
}

TEST(output_that_was_cut_short_is_refused) {
    char text[] = "ob=a\nfn=f\ncfn=f'2\ncalls=1 0x1\n0x2 3\n";
    struct profile profile = {0};
    assert_false(profile_add_output(&profile, text, &symbols));
    assert_int_equal(profile.count, 0);
}

TEST(a_deep_prelude_does_not_hide_a_shallow_sample) {
    struct profile prelude = nest_with_leaves(6);
    struct profile both = {0};
    profile_add(&both, prelude);
    profile_add(&both, nest_with_leaves(2));
    assert_string_equal(recursions_in(prelude, prelude, NULL, NULL), "");
    assert_string_equal(recursions_in(both, prelude, NULL, NULL), "value");
    free(both.items);
}

TEST(stubs_and_chains_of_tail_calls_are_left_out) {
    struct profile through_stub = PROFILE(1, {stub, 1}, {value, 1}, {stub, 1}, {value, 1});
    assert_string_equal(plain_recursions_in(through_stub), "value");
    struct profile direct = PROFILE(1, {value, 1}, {value, 1});
    assert_string_equal(recursions_in(direct, NOTHING, "value", NULL), "");
    struct profile half_jumps = PROFILE(1, {value, 1}, {list, 1}, {value, 1});
    assert_string_equal(recursions_in(half_jumps, NOTHING, "value", NULL), "value");
}

TEST(a_stripped_c_library_is_judged_by_the_routine_that_was_called) {
    struct function sort = {LIBC, "qsort_r", 0x10}, compile = {LIBC, "regcomp", 0x20};
    struct function helper = {LIBC, "0x0000000000003000", 0x3000};
    assert_string_equal(plain_recursions_in(PROFILE(1, {sort, 1}, {helper, 1}, {helper, 1})), "");
    assert_string_equal(plain_recursions_in(PROFILE(1, {compile, 1}, {helper, 1}, {helper, 1})),
                        helper.name);
    struct profile callback = PROFILE(1, {sort, 1}, {value, 1}, {sort, 1}, {value, 1});
    assert_string_equal(plain_recursions_in(callback), "value");
}

TEST(a_bounded_function_bounds_only_the_cycles_through_it) {
    struct profile mutual = PROFILE(1, {value, 1}, {list, 1}, {value, 1}, {list, 1});
    assert_string_equal(recursions_in(mutual, NOTHING, NULL, "li*"), "");
    assert_string_equal(recursions_in(mutual, NOTHING, NULL, "prog*"), "");
    assert_string_equal(recursions_in(mutual, NOTHING, NULL, "lis"), "value list");
    struct profile also_direct =
        PROFILE(1, {value, 1}, {list, 1}, {value, 1}, {list, 1}, {list, 2});
    assert_string_equal(recursions_in(also_direct, NOTHING, NULL, "value"), "list");
}

TEST(the_pattern_that_is_advised_matches_its_function) {
    const char *names[][2] = {
        {"Json::read(char const*, void (*)(int)) const", "Json::read"},
        {"(anonymous namespace)::Tree::operator[](int)", "(anonymous namespace)::Tree::operator[]"},
        {"(anonymous namespace)::walk", "(anonymous namespace)::walk"},
        {"libz.so.1+0x3f20", "libz.so.1+0x3f20"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(pattern_for(names[i][0]), names[i][1]);
        assert_true(is_bounded((struct names){&names[i][1], 1}, names[i][0], PROGRAM));
        assert_false(is_bounded((struct names){&names[i][1], 1}, "other(int)", PROGRAM));
    }
}

TEST(more_calls_at_one_depth_account_for_nothing) {
    struct profile once = PROFILE(1, {value, 1}, {value, 1});
    plain_recursions_in(once);
    assert_int_equal(deepened_by(once, PROFILE(48, {value, 1}, {value, 1})), 0);
    assert_true(has_open_account(&seen, BY_FUNCTION));
    assert_int_equal(deepened_by(once, PROFILE(1, {value, 1}, {value, 1}, {value, 1})), 1);
    assert_false(has_open_account(&seen, BY_CALL_SITE));
}

static bool numbered_names_account(size_t levels_at_6, size_t levels_at_48) {
    plain_recursions_in(nest_with_leaves(1));
    struct shape_profiles profiles = {.shallow = nest_with_leaves(levels_at_6 - 1),
                                      .deep = nest_with_leaves(levels_at_48 - 1),
                                      .shallow_n = 6,
                                      .deep_n = 48};
    return deepens_another_function(&seen, &profiles);
}

TEST(numbered_names_account_for_a_chain_and_not_for_a_search_tree) {
    assert_true(numbered_names_account(6, 48));
    assert_true(numbered_names_account(16, 58));
    assert_true(numbered_names_account(2, 12));
    assert_false(numbered_names_account(6, 14));
}

TEST(a_function_does_not_account_for_its_namesake) {
    plain_recursions_in(PROFILE(1, {other_value, 1}, {other_value, 1}));
    assert_false(may_settle_account(&seen, BY_CALL_SITE, nest_with_leaves(48)));
    assert_int_equal(deepened_by(nest_with_leaves(6), nest_with_leaves(48)), 0);
}

TEST(a_call_that_is_made_at_every_level_is_not_thereby_deepened) {
    plain_recursions_in(nest_with_leaves(2));
    assert_int_equal(deepened_by(nest_with_leaves(6), nest_with_leaves(48)), 1);
    assert_int_equal(seen.sites.count, 2);
    for (size_t i = 0; i < seen.sites.count; i++)
        assert_int_equal(seen.sites.items[i].is_deepened,
                         seen.sites.items[i].address == value.entry + NEST_SITE);
    assert_false(has_open_account(&seen, BY_FUNCTION));
    assert_true(has_open_account(&seen, BY_CALL_SITE));
}

static struct sample sample_of(const char *name, size_t length, size_t peak) {
    return (struct sample){
        .name = name, .text.length = length, .trial = {.ending = ACCEPTED, .peak = peak}};
}

TEST(samples_with_no_new_construct_are_chosen_by_their_peak_and_then_their_length) {
    struct sample samples[] = {
        sample_of("new", 1, 100),  sample_of("short", 2, 100),   sample_of("long", 9, 100),
        sample_of("deep", 1, 200), sample_of("as deep", 1, 200), sample_of("crash", 99, 300),
    };
    samples[0].adds_construct = true;
    samples[5].trial.ending = OVERFLOWED;
    const char *expected[] = {"new", "new,deep", "new,long,deep"};
    for (size_t most = 0; most < COUNT_OF(expected); most++) {
        struct chosen_samples chosen =
            choose_samples_to_count((struct samples){samples, COUNT_OF(samples)}, most);
        struct names names = {0};
        for (size_t i = 0; i < chosen.samples.count; i++)
            APPEND(names, chosen.samples.items[i].name);
        assert_string_equal(names_joined(names, ","), expected[most]);
        assert_int_equal(chosen.left_out, 4 - most);
        names_free(&names);
        free(chosen.samples.items);
    }
}

static bool is_wrapper(const char *program, const char *script) {
    const char *words[] = {program, "-c", script};
    return is_shell_wrapper((struct names){.items = words, .count = COUNT_OF(words)});
}

TEST(a_shell_is_a_wrapper_only_if_no_input_can_reach_it) {
    const char *wrappers[] = {
        "./a && ./b",
        "cat >$TMPDIR/x && exec $HOME/bin/a $TMPDIR/x 2>&1",
        "if LANG=C jq . {input}; then [ -f x ]; fi",
        "{ a | b; } || exit",
    };
    const char *others[] = {
        "a && . {input}",     "if true; then X=1 . {input}; fi",
        "a; read x",          "</dev/stdin read x",
        "a $(cat)",           "a `cat`",
        "f() { a && f; }; f", "function f { a && f; }; f",
        "a && $1 {input}",    "X='a b' . {input}",
        "X='/a b' read x",    "command . {input}",
    };
    for (size_t i = 0; i < COUNT_OF(wrappers); i++)
        assert_true(is_wrapper("/bin/sh", wrappers[i]));
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(is_wrapper("/bin/sh", others[i]));
    assert_false(is_wrapper("./calculator", "a && b"));
    assert_false(is_wrapper("/bin/sh", "{input}"));
}

int main(void) {
    symbols = NO_SYMBOLS;
    return RUN_TESTS(
        cmocka_unit_test(only_a_function_that_is_on_the_stack_twice_is_listed),
        cmocka_unit_test(a_shell_is_a_wrapper_only_if_no_input_can_reach_it),
        cmocka_unit_test(numbered_names_account_for_a_chain_and_not_for_a_search_tree),
        cmocka_unit_test(output_that_was_cut_short_is_refused),
        cmocka_unit_test(a_deep_prelude_does_not_hide_a_shallow_sample),
        cmocka_unit_test(stubs_and_chains_of_tail_calls_are_left_out),
        cmocka_unit_test(a_stripped_c_library_is_judged_by_the_routine_that_was_called),
        cmocka_unit_test(a_bounded_function_bounds_only_the_cycles_through_it),
        cmocka_unit_test(the_pattern_that_is_advised_matches_its_function),
        cmocka_unit_test(more_calls_at_one_depth_account_for_nothing),
        cmocka_unit_test(a_function_does_not_account_for_its_namesake),
        cmocka_unit_test(a_call_that_is_made_at_every_level_is_not_thereby_deepened),
        cmocka_unit_test(
            samples_with_no_new_construct_are_chosen_by_their_peak_and_then_their_length));
}
