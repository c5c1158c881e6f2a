"""The reports of language runtimes, as their current releases print them. A stand-in prints each."""

import re

import pytest

from support import ROOT, compiled, small, write_files

# The stand-in completes up to n = 20. Past that it prints a file, a few bytes at a time, and exits with a given code.
STAND_IN = """#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    if (atol(argv[3]) <= 20) return 0;
    FILE *report = fopen(argv[1], "r");
    char piece[7];
    for (size_t count; (count = fread(piece, 1, sizeof piece, report));) fwrite(piece, 1, count, stderr);
    return atoi(argv[2]);
}"""


def coloured(text):
    """Turns <35> into the escape sequence for that colour."""
    return re.sub(r"<([\d;]+)>", "\033[\\1m", text)


def cycle_of(frame, turns=4):
    return (frame.format(name="odd", line=2) + frame.format(name="even", line=1)) * turns


GO_FRAME = "main.{name}(0x0?)\n\t/src/d.go:{line} +0x13 fp=0xc067c2e0828 sp=0xc067c2e0810 pc=0x48af53\n"
BORDER = "-" * 32 + "\n"
CYCLE = ["even", "odd"]

# The runtime, its report, and the functions of the cycle in it.
OVERFLOWS = [
    ("Python", "Traceback (most recent call last):\n"
     + cycle_of('  File <35>"/src/d.py"<0>, line <35>{line}<0>, in <35>{name}<0>\n    return <31>f<0><1;31>(n)<0>\n')
     + "<1;35>RecursionError<0>: <35>maximum recursion depth exceeded<0>\n", CYCLE),
    ("Python", "<1;35>RecursionError<0>: <35>Stack overflow (used 8160 kB) during compilation<0>\n", []),
    ("Deno", "<0><1><31>error<0>: Uncaught (in promise) RangeError: Maximum call stack size exceeded\n"
     + cycle_of("    at <0><1><3>{name}<0> (<2><38;5;245>file:///src/<0><36>d.js<0>:<33>{line}<0>:<33>20<0>)\n"),
     CYCLE),
    ("Bun", "<0><31>RangeError<0><2>:<0> <1>Maximum call stack size exceeded.<0>\n"
     + cycle_of("<0>      <2>at <0><1><3>{name}<0><2> (<36>/src/d.js<0><2>:<33>{line}<0><2>:<33>36<0><2>)<0>\n"),
     CYCLE),
    ("Node", "RangeError: Maximum call stack size exceeded\n"
     + cycle_of("    at {name} <90>(/src/<39>d.js:{line}:20<90>)<39>\n", 1)
     + "    ... collapsed 96 duplicate lines matching above 2 lines 48 times...\n\nNode.js v26.10.0\n", CYCLE),
    ("Ruby", "d.rb:1:in 'even': stack level too deep (SystemStackError)\n"
     + cycle_of("\tfrom d.rb:{line}:in '{name}'\n") + "\t ... 10068 levels...\n", CYCLE),
    ("Lua", "lua: d.lua:2: stack overflow\nstack traceback:\n"
     + cycle_of("\t...long/path/d.lua:{line}: in global '{name}'\n") + "\t...\t(skipping 499975 levels)\n", CYCLE),
    ("Lua", "lua: C stack overflow\nstack traceback:\n\t[C]: in global 'error'\n\th.lua:1: in local 'f'\n", []),
    # The frames after the gap start at the other function of the cycle.
    ("Go", "runtime: goroutine stack exceeds 1000000000-byte limit\nfatal error: stack overflow\n\n"
     + cycle_of(GO_FRAME, 23) + "...22369477 frames elided...\n" + GO_FRAME.format(name="even", line=1)
     + cycle_of(GO_FRAME, 23), CYCLE),
    ("the JVM", 'Exception in thread "main" java.lang.StackOverflowError\n'
     + cycle_of("\tat D.{name}(D.java:{line})\n"), CYCLE),
    (".NET", "Stack overflow.\nRepeated 87290 times:\n" + BORDER + cycle_of("   at D.{name}(Int64)\n", 1) + BORDER
     + "   at D.Main(System.String[])\n", CYCLE),
    ("OCaml", "Fatal error: exception Stack_overflow\n"
     + cycle_of('Called from D.{name} in file "d.ml", line {line}, characters 42-53\n'), CYCLE),
    ("R", "Error: evaluation nested too deeply: infinite recursion / options(expressions=)?\nExecution halted\n", []),
    ("R", "Error: node stack overflow\nExecution halted\n", []),
    ("R", "Error: C stack usage  7977620 is too close to the limit\nExecution halted\n", []),
    ("Tcl", "too many nested evaluations (infinite loop?)\n    while executing\n"
     + cycle_of('"f $n"\n    (procedure "{name}" line 1)\n    invoked from within\n'), CYCLE),
    ("PHP", "\nFatal error: Uncaught Error: Maximum call stack size of 8339456 bytes (zend.max_allowed_stack_size - "
     "zend.reserved_stack_size) reached. Infinite recursion? in /src/d.php:3\nStack trace:\n"
     + cycle_of("#{line} /src/d.php({line}): {name}(988445)\n"), CYCLE),
    ("GHC", "d: Stack space overflow: current size 33624 bytes.\nd: Use `+RTS -Ksize -RTS' to increase it.\n", []),
]


@pytest.fixture(scope="module")
def stand_in(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("stand-in"), "runtime.c", STAND_IN)


@pytest.fixture
def judge(recbench, stand_in, tmp_path):
    def judge(report, *options, exit_code=1):
        write_files(tmp_path, {"report": coloured(report)})
        return recbench.one("threshold --up-to 30", *options, "--", stand_in, tmp_path / "report", exit_code, "{n}")
    return judge


@pytest.mark.parametrize("runtime, report, cycle", OVERFLOWS, ids=[row[0] for row in OVERFLOWS])
def test_a_runtimes_report_is_an_overflow_with_its_cycle(judge, runtime, report, cycle):
    found = judge(report)
    assert (found["verdict"], found["overflows_at"], found["runtime"]) == ("overflows", 21, runtime)
    assert sorted(frame["function"].split(".")[-1] for frame in found["cycle"] or []) == cycle


def test_every_runtime_has_a_report_here_and_a_row_in_the_manual():
    entries = (ROOT / "harness/program/runtimes.c").read_text().split('.name = "')[1:]
    names = {entry.partition('"')[0] for entry in entries if ".reports" in entry}
    assert names == {runtime for runtime, _, _ in OVERFLOWS}
    manual = (ROOT / "docs/checker/reference.md").read_text()
    assert [name for name in names if f"| {name.removeprefix('the ')} |" not in manual] == []


@pytest.mark.parametrize("report, verdict", [
    ("<1;35>MemoryError<0>: <35>Parser stack overflowed - Python source too complex to parse<0>\n", "refuses"),
    ("Fatal error: Allowed memory size of 134217728 bytes exhausted\n#0 /src/d.php(3): nest(9)\n", "inconclusive"),
    ("Fatal error: exception Out_of_memory\n", "inconclusive"),
    ("Error: cannot allocate vector of size 7.5 Gb\nExecution halted\n", "inconclusive"),
    ("Error: contextstack overflow at line 1\nExecution halted\n", "refuses"),
    ("Error in parse(): too deep\nExecution halted\n", "refuses"),
])
def test_a_full_heap_is_no_limit_and_a_parsers_limit_is_no_lack_of_memory(judge, report, verdict):
    assert judge(report)["verdict"] == verdict


@pytest.mark.parametrize("exit_code", [0, 1])
@pytest.mark.parametrize("report", [
    "Backtrace:\n" + cycle_of("    159:9 1{line} (_ #<{name} 7f86aeb5{line}c80>)\n")
    + "Throw to key `stack-overflow'\n",
    "Unhandled exception:\nStack Overflow\n",
    "error: call stack exhausted\n" + cycle_of("#{line} {name}\n"),
])
def test_the_report_of_an_unknown_runtime_is_not_safe_unless_it_is_named(judge, report, exit_code):
    found = judge(report, exit_code=exit_code)
    assert found["verdict"] == "inconclusive" and "does not know" in found["cause"]
    assert judge(report, "--refusal", "tack", exit_code=exit_code)["verdict"] == "refuses"


@pytest.mark.parametrize("report", [
    "parser stack overflow\n" + "error: expected a bracket\n" * 9,
    "Error: too deep\n" + cycle_of("    at {name} (d.js:{line}:20)\n"),
    "\033]8;;file:///a\033\\a\033]8;;\a: \033(Btoo deep\033]\n",
])
def test_a_programs_own_limit_is_no_unknown_report(judge, report):
    found = judge(report)
    assert found["verdict"] == "refuses" and "\033" not in found["cause"] and ";" not in found["cause"]


def test_a_runtime_whose_stacks_grow_is_tried_further_and_gives_no_figures(recbench, tmp_path):
    """The stand-in has the symbol that marks OCaml 5."""
    path = small(tmp_path, 'if (n > 30000000) fputs("Fatal error: exception Stack_overflow", stderr); return 0;',
                 "-rdynamic", before="void caml_try_realloc_stack(void) {}")
    assert recbench.one("threshold --", path, "{n}")["overflows_at"] == 30_000_001
    assert "not measured" in recbench("threshold --up-to 9 --max-stack 1M --", path, "{n}", code=1).stderr
    assert "not measured" in recbench.one("growth --up-to 999 --", path, "{n}")["cause"]


def test_code_in_a_memory_file_is_a_jit_compilers(recbench, tmp_path):
    path = small(tmp_path, """mprotect(mmap(0, 4096, 0, MAP_SHARED, memfd_create("code", 0), 0), 4096, PROT_EXEC);
        pthread_t thread; pthread_create(&thread, 0, (void *(*)(void *))down, 0); return down(n) != n;""",
                 "-D_GNU_SOURCE")
    found = recbench.one("threshold --stack 1M --", path, "{n}")
    assert (found["status"], found["completes_at"]) == ("irregular", found["overflows_at"] // 2)
