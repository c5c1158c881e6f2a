"""`recbench asm` marks what the compiler has made of a recursion."""

import re

import pytest

from support import O0, O2, identity_spec, strategy, with_impls


def marks_in(done):
    return set(re.findall(r"<- ([^:\n]+)", done.stdout))


@pytest.mark.parametrize("line, marks", [
    (f"sum -b {O0}", {"call"}),
    (f"sum -b {O2}", {"jump back"}),
    (f"sum -s setjmp-guarded -b {O2}", {"call"}),
    (f"parity -s naive -b {O0}", {"call"}),
    (f"sum -s trampoline -b {O0}", {"call through a pointer", "jump back"}),
    (f"sum -s continuation -b {O2}", {"jump through a pointer", "jump back"}),
])
def test_the_call_or_the_jump_is_marked(recbench, line, marks):
    assert marks_in(recbench(f"asm {line}")) == marks


@pytest.mark.parametrize("build", [O0, O2])
def test_a_trampoline_is_shown_with_its_step(recbench, build):
    listing = recbench(f"asm sum -s trampoline -b {build}").stdout
    assert "sum, in sum trampoline" in listing and "<__gmpz_add_ui>" in listing


@pytest.mark.parametrize("name", ["trampoline", "closure-trampoline"])
def test_no_trampoline_on_words_pays_for_packing_a_vector(recbench, name):
    assert "punpck" not in recbench(f"asm fib-u64 -s {name} -b {O2}").stdout.partition("run, in")[0]


def test_a_jump_between_two_functions(recbench, needs):
    needs("clang-O0")
    assert marks_in(recbench("asm parity -s musttail -b clang-O0")) == {"jump"}


def test_no_optimiser_replaces_the_steps_of_parity_with_a_formula(recbench, needs):
    needs("clang-O2")
    for name in "loop", "musttail":
        assert "jump back" in marks_in(recbench(f"asm parity -s {name} -b clang-O2"))


def test_it_shows_the_measured_copy_beside_its_source(recbench):
    listing = recbench(f"asm sum -s accumulator -b {O0}").stdout
    assert re.search(r"accumulator\.c:\d+ +sum\(total, n - 1\);", listing)
    assert "<__gmpz_add_ui>" in listing and "impl_trace" not in listing and "run, in" not in listing


def test_it_finds_the_recursion_in_the_users_own_sources(tmp_path):
    program = with_impls(tmp_path, {
        "f/spec.c": identity_spec(), "f/function.mk": "SOURCES = deep.c",
        "f/deep.c": "long deep(long n) {\n    return n ? deep(n - 1) + 1 : 0; /* \033[2J */\n}",
        "f/s.c": strategy("mpz_set_ui(result, deep(n));", "long deep(long);")})
    done = program(f"asm f -b {O0}")
    assert marks_in(done) == {"call"} and "return n ? deep" in done.stdout and "\033" not in done.stdout


def test_a_last_jump_is_not_taken_for_padding(tmp_path):
    program = with_impls(tmp_path, {"f/spec.c": identity_spec(), "f/s.c": strategy("binop(result, n);", """
        void binop(mpz_t, unsigned long);
        __attribute__((noinline)) void unop(mpz_t r, unsigned long n) { mpz_add_ui(r, r, 1); binop(r, n - 1); }
        __attribute__((noinline)) void binop(mpz_t r, unsigned long n) { if (n) unop(r, n); }""")})
    assert re.search(r"<binop>.*<- ", program(f"asm f -b {O2}").stdout)


def test_without_objdump_it_says_so(recbench):
    assert "binutils" in recbench("asm sum", env={"PATH": "/nonexistent"}, code=2).stderr
