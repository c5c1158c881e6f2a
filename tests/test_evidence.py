"""How a program's run is read, and the proofs that a safe verdict needs."""

import json
import os
import re
import shutil
import sys

import pytest

from support import COMPILER, NEST, ROOT, brackets, compiled, draw, run, small, write_files

DEPTH = "import sys, threading, traceback\ndef f(n): return n and 1 + g(n - 1)\ndef g(n): return f(n)\n" \
    "n = int(sys.argv[1])\n"


def python(recbench, tmp_path, script, *options, **more):
    write_files(tmp_path, {"d.py": DEPTH + script})
    return recbench.one("threshold", *options, "--", sys.executable, "-S", "d.py", "{n}", cwd=tmp_path, **more)


@pytest.mark.parametrize("script", [
    "f(n)",
    "threading.Thread(target=f, args=[n]).start()",
    "try: f(n)\nexcept RecursionError: traceback.print_exc(file=sys.stdout); print('.' * 3000000)",
], ids=["uncaught", "on a thread", "printed amid a flood"])
def test_a_runtimes_report_is_an_overflow_whoever_prints_it(recbench, tmp_path, script):
    found = python(recbench, tmp_path, script, "--refusal", "exceeded")
    assert (found["verdict"], found["runtime"]) == ("overflows", "Python") and 490 < found["overflows_at"] <= 500
    assert found["cause"].startswith("RecursionError: maximum recursion depth")
    assert [(f["function"], f["line"]) for f in found["cycle"]] == [("f", 2), ("g", 3)]


@pytest.mark.parametrize("script, options", [
    ("try: f(n)\nexcept RecursionError as error: sys.exit(f'RecursionError: {error}')", []),
    ("f(n)", ["--refusal", "RecursionError"]),
])
def test_a_caught_or_expected_error_is_a_refusal(recbench, tmp_path, script, options):
    assert python(recbench, tmp_path, script, *options)["verdict"] == "refuses"


def test_a_pool_that_ends_its_idle_workers_is_safe(recbench, tmp_path):
    script = "import multiprocessing\nwith multiprocessing.Pool(2) as pool: pool.map(abs, [n])"
    assert python(recbench, tmp_path, script, "--up-to", "30")["verdict"] == "fits"


@pytest.mark.parametrize("work, verdict", [("pause();", "fits"), ("for (;;) {}", "inconclusive"),
                                           ("down(n * 100000); pause();", "overflows")])
def test_a_child_that_is_killed_counts_as_finished_only_if_it_was_idle(recbench, tmp_path, work, verdict):
    path = small(tmp_path, f"pid_t child = fork(); if (!child) {{ {work} }} kill(child, SIGKILL); wait(0); return 0;")
    assert recbench.one("threshold --up-to 2 --", path, "{n}")["verdict"] == verdict


@pytest.mark.parametrize("words, reason", [
    ("app.conf: runtime error: too deep", None), ("parser stack overflow", None), ("Stack overflow.", None),
    ("in:1: nested too deeply\n  ((((\n     ^\n\nParser v1.2", "in:1: nested too deeply"),
    ("no more\n" + "(" * 100_000 + "\n^", "no more")], ids=lambda value: (value or "")[:20])
@pytest.mark.parametrize("compiler", [COMPILER, "musl-gcc"])
def test_a_refusals_cause_is_the_line_that_says_why(recbench, tmp_path, compiler, words, reason):
    path = compiled(tmp_path, "says.c", """#define _GNU_SOURCE
        #include <pthread.h>
        #include <stdio.h>
        #include <stdlib.h>
        int main(int argc, char **argv) {
            if (atol(argv[1]) <= 500) return 0;
            pthread_getattr_np(pthread_self(), &(pthread_attr_t){0});
            return fputs(argv[2], stderr) >= 0;
        }""", "-pthread", compiler=compiler)
    found = recbench.one("threshold --expect safe --", path, "{n}", words)
    assert (found["refuses_at"], found["cause"]) == (501, reason or words)


def test_with_a_named_refusal_any_other_failure_is_no_evidence(recbench, tmp_path):
    path = small(tmp_path, 'if (n > 100) puts("Too deep!"); return 0;')
    assert recbench.one("threshold --refusal x --refusal deep --", path, "{n}")["refuses_at"] == 101
    path = small(tmp_path, 'if (n > 100) puts(n > 5000 ? "no such file" : "Too deep!"); return n > 100;')
    found = recbench.one("threshold --refusal deep --", path, "{n}")
    assert found["verdict"] == "inconclusive" and "the text of --refusal: no such file" in found["cause"]


DENIED = "{ void *volatile p = malloc(1UL << 50); (void)p; }"


@pytest.mark.parametrize("body, verdict", [
    (DENIED, "fits"),
    (f"if (n >= 500) {DENIED}", "inconclusive"),
    (f"{DENIED} if (n >= 500) {DENIED}", "inconclusive"),
    ('if (n >= 500) fputs("out of memory", stderr);', "inconclusive"),
], ids=["always", "later", "once more", "says so"])
def test_denied_memory_is_no_evidence_unless_it_always_is(recbench, tmp_path, body, verdict):
    path = small(tmp_path, body + " return 0;")
    assert recbench.one("threshold --", path, "{n}")["verdict"] == verdict


def test_a_fault_that_is_always_handled_raises_no_doubt(recbench, tmp_path):
    path = small(tmp_path, """signal(SIGSEGV, allow); page = mmap(0, 4096, 0, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        *(volatile char *)page = 1; return n > 500;""",
                 before="static char *volatile page; static void allow(int n) { mprotect(page, 4096, 3 + 0 * n); }")
    assert recbench.one("threshold --", path, "{n}")["verdict"] == "refuses"


ITERATIVE = """long depth = 0; int c;
    while ((c = getchar()) == '(' && depth < LIMIT) depth++;
    if (c == '1') while (depth && getchar() == ')') depth--;
    int is_bad = c != '1' || depth;"""


@pytest.mark.parametrize("ending, verdict", [
    ("return is_bad;", "fits"),
    ('puts(is_bad ? "bad" : "good");', "fits"),
    ('printf("%d bytes, %d ns\\n", is_bad, getpid());', "inconclusive"),
    ("rewind(stdin); while ((c = getchar()) != EOF) putchar(c);", "inconclusive"),
    ("putchar('a' + getpid() % 23);", "inconclusive"),
], ids=["silent validator", "says so", "only digits", "echoes", "random words"])
def test_a_flat_stack_fits_only_if_damage_is_noticed(recbench, tmp_path, ending, verdict):
    path = small(tmp_path, ITERATIVE + ending, "-DLIMIT=2000000000")
    generator = "printf '%{n}s1' | tr ' ' '('; printf '%{n}s' | tr ' ' ')'"
    for shape in NEST.split(), ["--generate", generator]:
        found = recbench.one("threshold --up-to 300", *shape, "--", path)
        assert found["verdict"] == verdict and (verdict == "fits" or "damaged" in found["cause"])


@pytest.mark.parametrize("flags, options", [([], "--exit 1"), (["-DREJECT=0"], "")])
def test_input_that_is_always_rejected_does_not_fit(recbench, tmp_path, flags, options):
    found = recbench.one(f"threshold --open [ --middle 1 --close ] {options} --", brackets(tmp_path, *flags))
    assert found["verdict"] == "inconclusive" and "Check the shape" in found["cause"]


def test_giving_up_in_silence_is_a_refusal(recbench, tmp_path):
    path = small(tmp_path, ITERATIVE + 'if (is_bad && c != 40) puts("bad");', "-DLIMIT=700")
    assert recbench.one(f"threshold {NEST} --at-least 700 --", path)["refuses_at"] == 701
    recbench(f"threshold {NEST} --at-least 701 --", path, code=1)
    found = recbench.one(rf"threshold {NEST} --suffix \n --at-least 100000 -- bc -q", code=1)
    assert found["verdict"] == "refuses" and found["refuses_at"] > 1000
    for n, answer in (found["completes_at"], "1\n"), (found["refuses_at"], ""):
        write_files(tmp_path, {"sum": "(" * n + "1" + ")" * n + "\n"})
        assert run("bc", "-q", tmp_path / "sum", code=None).stdout == answer


@pytest.mark.parametrize("limit, at_least, code", [(3, 1000, 1), (400, 400, 0), (400, 399, 0), (400, 401, 1)])
def test_at_least_needs_a_stack_that_is_still_growing_if_damage_goes_unnoticed(
        recbench, tmp_path, limit, at_least, code):
    path = brackets(tmp_path, "-DREJECT=0", f"-DLIMIT={limit}", "-Wl,-z,now")
    found = recbench.one(f"threshold {NEST} --at-least {at_least} --", path, code=code)
    assert found["verdict"] == ("refuses" if limit == 400 else "inconclusive")


def test_damage_that_overflows_is_no_proof(recbench, tmp_path):
    path = small(tmp_path, ITERATIVE + "if (is_bad) down(depth * 10); return is_bad;", "-DLIMIT=2000000000")
    found = recbench.one(f"threshold {NEST} --", path)
    assert found["verdict"] == "inconclusive" and "stack-overflow" in found["cause"]


def test_a_refusal_below_ten_is_doubted_unless_it_is_named(recbench, tmp_path):
    found = recbench.one("threshold --open (1 --close ) --", brackets(tmp_path))
    assert found["verdict"] == "inconclusive" and "The input was (1(1))" in found["cause"]
    for limit, options, code in (8, [], 1), (8, ["--refusal", "too deep"], 0), (9, [], 0):
        recbench(f"threshold {NEST} --expect safe", *options, "--", brackets(tmp_path, f"-DLIMIT={limit}"), code=code)


def test_a_shape_that_is_rejected_at_once_is_still_tried_for_an_overflow(recbench, tmp_path):
    assert recbench.one("threshold --open ( --", brackets(tmp_path))["verdict"] == "overflows"
    assert "its input was: (" in recbench("threshold --open ( --", brackets(tmp_path, "-DLIMIT=99"), code=2).stderr


def test_a_refusal_that_only_the_tracer_causes_is_none(recbench, tmp_path):
    path = small(tmp_path, """char status[4096] = "";
        fread(status, 1, sizeof status - 1, fopen("/proc/self/status", "r"));
        return n > 50 && !strstr(status, "TracerPid:\\t0");""")
    found = recbench.one("threshold --", path, "{n}")
    assert found["verdict"] == "inconclusive" and "without the tracer" in found["cause"]


def test_a_setuid_program_is_not_called_safe(recbench, tmp_path):
    path = small(tmp_path, "return 0;")
    other_group = next((group for group in [*os.getgroups(), 1] if group != os.getegid()))
    if os.geteuid() and other_group == 1:
        pytest.skip("needs a second group to give the file to")
    os.chown(path, -1, other_group)
    path.chmod(0o2755)
    assert "setgid" in recbench.one("threshold --expect safe --", path, "{n}", code=1)["cause"]


def test_a_limit_must_leave_room(recbench, tmp_path):
    deepest = recbench.one(f"threshold {NEST} --stack 128K --", brackets(tmp_path))
    frame = deepest["cycle"][0]["bytes"]
    for spare, verdict in (6000, "inconclusive"), (14000, "refuses"):
        path = brackets(tmp_path, f"-DLIMIT={deepest['completes_at'] - spare // frame}")
        assert recbench.one(f"threshold {NEST} --stack 128K --", path)["verdict"] == verdict


def test_max_stack_needs_a_safe_verdict_and_a_low_peak(recbench, tmp_path):
    path = brackets(tmp_path, "-DLIMIT=1000")
    peak = recbench.one(f"threshold {NEST} --", path)["peak_stack_bytes"]
    recbench(f"threshold {NEST} --max-stack {peak} --", path)
    assert "at most" in recbench(f"threshold {NEST} --max-stack {peak - 1} --", path, code=1).stderr
    recbench(f"threshold {NEST} --max-stack 1G --", brackets(tmp_path), code=1)


def test_only_the_soft_limit_is_set(recbench, tmp_path):
    path = small(tmp_path, "return !down(n);")
    found = recbench.one("threshold --stack 128K -- sh -c", f"ulimit -s 1024; exec {path} {{n}}")
    assert found["overflows_at"] > 10_000 and "raised its own stack limit to 1 MiB" in found["warnings"][0]
    assert found["process"] == "small"


def test_an_unlimited_stack(recbench, tmp_path):
    done = recbench("threshold --json --stack unlimited --memory 64M --", small(tmp_path, "return !down(n);"), "{n}")
    (found,) = json.loads(done.stdout)["results"]
    assert (found["stack_limit_bytes"], found["reach"], found["verdict"]) == (None, 2**20, "inconclusive")
    assert found["stopped_by"] == "out-of-memory"
    (tmp_path / "results.json").write_text(done.stdout)
    recbench("compare results.json results.json", cwd=tmp_path)
    draw(tmp_path)
    assert "unlimited" in (tmp_path / "report.md").read_text()
    assert "for a program" in recbench("threshold sum --stack unlimited", code=2).stderr


def test_an_inlined_calls_line_goes_with_its_own_function(recbench, tmp_path):
    write_files(tmp_path, {"src/lines.c": """#include <stdlib.h>
        static long outer(long n); static volatile long one = 1;
        static inline __attribute__((always_inline)) long inner(long n) { return outer(n - 1) ^ one; }
        __attribute__((noinline)) static long outer(long n) { return n ? inner(n) + one : 0; }
        int main(int argc, char **argv) { return outer(atol(argv[1])) < 0; }"""})
    (tmp_path / "build").mkdir()
    for compiler in filter(shutil.which, ["gcc", "clang"]):
        run(compiler, "-O1", "-g", "../src/./lines.c", "-o", "lines", cwd=tmp_path / "build")
        cycle = recbench.one("threshold --stack 128K -- build/lines {n}", cwd=tmp_path)["cycle"]
        assert [(f["function"], f["file"], f["line"], f["bytes"] > 0) for f in cycle] == [
            ("outer", "src/lines.c", 4, True), ("inner", "src/lines.c", 3, False)]


def test_long_names_and_coroutines_read_well(recbench, tmp_path):
    path = compiled(tmp_path, "names.cc", """#include <coroutine>
        #include <cstdlib>
        #include <map>
        #include <string>
        struct Task { struct promise_type { Task get_return_object() { return {}; } void return_void() {}
            std::suspend_never initial_suspend() { return {}; } void unhandled_exception() {}
            std::suspend_never final_suspend() noexcept { return {}; } }; };
        void visit(long n, std::map<std::string, std::map<std::string, std::string>> *table);
        Task walk(long n) { if (n) visit(n - 1, nullptr); co_return; }
        void visit(long n, std::map<std::string, std::map<std::string, std::string>> *) { walk(n); }
        int main(int, char **argv) { walk(atol(argv[1])); }""", "-O0", "-std=c++20", compiler="g++")
    said = recbench("threshold --stack 1M -- ./names {n}", cwd=path.parent).stdout
    assert "_Z" not in said and " × 2  walk(long) " in said and " visit(long, std::map<..>*) " in said
    assert max(map(len, said.splitlines())) <= 100


def test_one_large_frame_is_named(recbench, tmp_path):
    path = small(tmp_path, "hold(n); return 0;",
                 before="__attribute__((noinline)) void hold(long n) { volatile char b[n * 99]; b[0] = 1; }")
    assert re.match("one frame of hold takes", recbench.one("threshold --", path, "{n}")["warnings"][0])


def test_the_heading_names_the_process_that_overflowed(recbench, tmp_path):
    assert "One level of brackets takes" in recbench(f"threshold {NEST} -- sh -c", f"cat | {brackets(tmp_path)}").stdout


def test_a_shape_that_is_too_large_says_so_and_is_still_tried(recbench, tmp_path):
    done = recbench("threshold --stack 128K --open ( --close", ")" + " " * 300, "--", brackets(tmp_path))
    assert "exceed the limit of 256 MiB" in done.stderr and "overflows" in done.stdout


def test_valgrind_is_not_told_of_a_debuginfod_server(recbench, tmp_path):
    write_files(tmp_path, {"valgrind": '#!/bin/sh\n[ "$1" = --version ] || '
                                       f'echo "[$DEBUGINFOD_URLS]" >>{tmp_path}/log\n'
                                       f'exec {shutil.which("valgrind")} "$@"'})
    (tmp_path / "valgrind").chmod(0o755)
    recbench(f"bench --deterministic -f parity -s loop -b {COMPILER}-O2 -o", tmp_path, cwd=ROOT,
             env={"PATH": f"{tmp_path}:{os.environ['PATH']}", "DEBUGINFOD_URLS": f"file://{tmp_path}"})
    assert (tmp_path / "log").read_text() == "[]\n"
