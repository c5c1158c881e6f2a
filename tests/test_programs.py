"""Measuring programs that are neither rebuilt nor changed."""

import json
import re
import shutil
import signal
import subprocess

import pytest

from support import FORBIDS, compiled, descendants, eventually, is_running, run, small

# Two functions that call each other once for each bracket, or argv[1] times.
PARSER = """#include <stdio.h>
#include <stdlib.h>
#ifndef ROOM
#define ROOM 100
#endif
static long left = -1;
static int more(void) { return left < 0 ? getchar_unlocked() == '[' : left-- > 0; }
int value(void);
__attribute__((noinline)) int list(void) { volatile char name[ROOM]; name[0] = 1; return value() + name[0]; }
__attribute__((noinline)) int value(void) { volatile char c[24]; c[0] = 0; return more() ? list() + c[0] : 0; }
int main(int argc, char **argv) {
    if (argc > 1) left = atol(argv[1]);
    return value() < 0;
}
"""
NEST = "--open [ --close ]"


def plain_run(stack, *command, **options):
    return run("sh", "-c", f'ulimit -c 0; ulimit -s {stack // 1024}; exec "$@"', "sh", *command,
               code=None, **options).returncode


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    if not shutil.which("gcc"):
        pytest.skip("needs gcc's -fstack-usage")
    return compiled(tmp_path_factory.mktemp("parser"), "parser.c", PARSER, "-fstack-usage", "-Wl,-z,now",
                    compiler="gcc")


def test_the_cycle_is_gccs_own_figures_and_plain_runs_bear_out_the_threshold(recbench, parser):
    (usage,) = parser.parent.glob("*.su")
    sizes = {name: int(size) for name, size in re.findall(r":(\w+)\t(\d+)", usage.read_text())}
    for found in recbench.records("threshold --stack 128K,1M,8M --", parser, "{n}"):
        assert [(f["function"], f["bytes"], f["line"]) for f in found["cycle"]] == [
            ("value", sizes["value"], 10), ("list", sizes["list"], 9)]
        assert (found["function"], found["strategy"], found["build"]) == ("parser", "program", "program")
        assert (found["status"], found["verdict"]) == ("exact", "overflows") and found["probes"] <= 10
        stack, n = found["stack_limit_bytes"], found["completes_at"]
        assert {plain_run(stack, parser, n) for _ in range(60)} == {0}
        if stack >= 2**20:
            assert {plain_run(stack, parser, n + n // 100) for _ in range(10)} == {-signal.SIGSEGV}
    growth = recbench.one("growth --", parser, "{n}")
    assert (growth["growth"], growth["bytes_per_level"]) == ("linear", sizes["value"] + sizes["list"])


def test_every_way_to_give_the_input_finds_the_same_depth(recbench, parser):
    ways = [(NEST, "--", parser), (r"--prefix \x5B --open [ --suffix \n", "--", parser),
            ("--generate", "head -c {n} /dev/zero | tr '\\0' [", "--", parser),
            (NEST, "--", "sh", "-c", f'exec {parser} <"$0"', "{input}"),
            (NEST, "--", "sh", "-c", f"cat | {parser}; exit 0")]
    depths = [recbench.one(f"threshold --stack 256K {first}", *rest)["overflows_at"] for first, *rest in ways]
    assert depths[0] == depths[1] + 1 and max(depths) - min(depths) <= 3
    peaks = [r["peak_stack_bytes"] for r in recbench.records(f"stack 1000 2k {NEST} --", parser)]
    assert (peaks[1] - peaks[0]) % 1000 == 0 and peaks[1] > 200_000


@pytest.mark.parametrize("compiler, flags, names", [
    ("gcc", ["-s"], [None, None]), ("gcc", ["-static"], ["value", "list"]),
    ("musl-gcc", ["-static"], ["value", "list"]), ("musl-gcc", [], ["value", "list"]),
    ("gcc", ["-flto"], ["value", "list"]), ("gcc", ["-fsanitize=address"], ["value", "list"]),
    ("g++", [], ["value()", "list()"]),
])
def test_any_kind_of_binary(recbench, tmp_path, compiler, flags, names):
    path = compiled(tmp_path, "p.cc" if compiler == "g++" else "p.c", PARSER, *flags,
                    compiler=compiler)
    found = recbench.one("threshold --stack 1M --", path, "{n}")
    assert (found["status"], found["verdict"]) == ("exact", "overflows")
    assert [frame["function"] for frame in found["cycle"]] == names
    assert all(frame["bytes"] and frame["module"] == "p" for frame in found["cycle"])


THREAD = "static void *work(void *n) { return (void *)down((unsigned long)n); }"
OVERFLOWS = {
    "thread": "pthread_t t; pthread_create(&t, 0, work, (void *)n); return pthread_join(t, 0);",
    "ignored child": "if (!fork()) _exit(!down(n)); wait(0); return 0;",
    "orphan": "if (!fork()) { for (volatile int i = 0; i < 3000000; i++) {} down(n); } return 0;",
    "caught": """static char room[65536]; sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, 0);
        sigaction(SIGSEGV, &(struct sigaction){.sa_handler = _exit, .sa_flags = SA_ONSTACK}, 0);
        return !down(n);""",
    "before exec": 'down(n); return execl("/bin/true", "true", NULL);',
    "too late": "down(n); return n > 100;",
}


@pytest.mark.parametrize("kind", OVERFLOWS)
def test_an_overflow_is_seen_wherever_it_is(recbench, tmp_path, kind):
    found = recbench.one("threshold --stack 1M --expect safe --", small(tmp_path, OVERFLOWS[kind], before=THREAD),
                         "{n}", code=1)
    assert found["verdict"] == "overflows" and found["cycle"][0]["function"] == "down"
    assert 0.97 * 2**20 < found["overflows_at"] * found["cycle"][0]["bytes"] < 2**20
    assert kind == "too late" or found["probes"] <= 10


@pytest.mark.parametrize("failure, flags, status", [
    ("abort();", [], "crashed"),
    ("if (!fork()) *(volatile int *)8 = 0; wait(0);", [], "crashed"),
    ("volatile char *p = malloc(1); p[n % 2 + 1] = 0;", ["-fsanitize=address"], "crashed"),
    ("volatile int i = 2147483647; i += (int)n;", ["-fsanitize=undefined"], "crashed"),
    ("signal(SIGSEGV, _exit); *(volatile int *)8 = 0;", [], "none"),
    ("void *volatile p = malloc(1UL << 50); return !p;", [], "none"),
    ("for (;;) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }", [], "none"),
    ("raise(SIGKILL);", [], "none"),
    ("if (!fork()) raise(SIGKILL); wait(0); return 1;", [], "none"),
    ("for (;;) fputs(\"flood\\n\", stderr), puts(\"flood\");", [], "none"),
    ("pause();", [], "none"),
    ("if (!fork()) raise(SIGKILL); wait(0);", [], "none"),
    ("if (!fork()) raise(SIGTERM); wait(0);", [], "none"),
    ("if (n < 2000 && !fork()) sleep(999);", [], "none"),
    ("volatile long most = -1; if (!malloc(most)) perror(0); return 1;", [], "none"),
    ('fputs("a.c:1:2: runtime error: signed integer overflow\\n", stderr);', [], "crashed"),
    ('fputs("job: runtime error: retrying\\na.c:1:2: runtime error: overflow\\n", stderr);', [], "crashed"),
    ('fputs("SUMMARY: AddressSanitizer: heap-buffer-overflow\\n", stderr); return 1;', [], "crashed"),
])
def test_a_failure_that_is_no_clean_refusal_is_never_safe(recbench, tmp_path, failure, flags, status):
    path = small(tmp_path, f"if (n > 500) {{ {failure} }} return 0;", *flags)
    never_ends = "flood" in failure or "pause" in failure
    found = recbench.one(f"threshold --memory 64M --timeout {0.3 if never_ends else 60} --expect safe --", path, "{n}",
                         code=1)
    assert (found["verdict"], found["status"]) == ("inconclusive", status) and found["cause"]


def test_a_program_cannot_tell_that_its_output_is_discarded(recbench):
    """grep stops at its first match if its output is /dev/null."""
    found = recbench.one(r"threshold --stack 128K --up-to 5000 --prefix b\n --open a --suffix c\n --",
                         "grep", "-E", r"b|^(a)\1*c", "{input}")
    assert found["verdict"] == "overflows"


def test_a_generator_that_fails_inside_a_pipeline_is_no_evidence(recbench):
    generator = "echo x; (test {n} -lt 100 || { echo too deep >&2; exit 1; }) | cat"
    found = recbench.one("threshold --generate", generator, "--", "cat")
    assert found["verdict"] == "inconclusive" and "too deep" in found["cause"]
    for sound in "yes | head -n {n}", "echo first >&2; (exit 1); echo warning >&2; seq {n}":
        assert recbench.one("threshold --up-to 9 --generate", sound, "--", "cat")["completes_at"] == 9


def test_only_half_the_boundary_is_trusted_beside_a_jit_compiler(recbench, tmp_path):
    path = small(tmp_path, """mmap(0, 4096, 7, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        pthread_t thread; pthread_create(&thread, 0, (void *(*)(void *))down, 0); return down(n) != n;""", "-pthread")
    found = recbench.one("threshold --stack 1M --", path, "{n}")
    assert (found["status"], found["completes_at"]) == ("irregular", found["overflows_at"] // 2)


def test_a_function_that_calls_itself_from_two_places_is_one_level(recbench, tmp_path):
    path = small(tmp_path, "return walk(n) < 0;", "-O0", before="""
        static long walk(long n) { if (!n) return 0;
            if (n % 7 < 3) return walk(n - 1) + 1; return walk(n - 1) + 2; }""")
    assert [frame["function"] for frame in recbench.one("threshold --stack 1M --", path, "{n}")["cycle"]] == ["walk"]


def test_what_a_program_writes_beside_its_input_is_removed(recbench, tmp_path):
    recbench("threshold --up-to 4 --open x -- sh -c", 'cp "$0" "$0.copy"', "{input}", env={"TMPDIR": str(tmp_path)})
    assert list(tmp_path.iterdir()) == []


def test_a_shorter_search_is_no_improvement(recbench, parser, tmp_path):
    for name, option in ("old", ""), ("new", "--up-to 100"):
        (tmp_path / name).write_text(recbench(f"threshold --json --stack 1M {option} --", parser, "{n}").stdout)
    assert "not run as far" in recbench("compare", tmp_path / "old", tmp_path / "new", code=1).stdout


def test_a_safe_verdict_that_covers_less_is_worse(recbench, tmp_path):
    for name, option in ("old", ""), ("new", "--up-to 100"):
        (tmp_path / name).write_text(recbench(f"threshold --json {option} -- test {{n}} -le 500").stdout)
    assert "only up to a smaller n" in recbench("compare old new", cwd=tmp_path, code=1).stdout


def test_a_fault_on_purpose_is_no_overflow(recbench, tmp_path):
    path = small(tmp_path, """signal(SIGSEGV, allow); page = mmap(0, 4096, 0, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        return *(volatile char *)page = 0 * n;""",
                 before="static char *page; static void allow(int n) { mprotect(page, 4096, 3 + 0 * n); }")
    assert "fits up to n = 1,048,576" in recbench("threshold --expect safe --", path, "{n}").stdout


def test_a_refusal_gives_its_last_words_as_text(recbench, tmp_path):
    path = small(tmp_path, r'if (n <= 64) return !down(n) + 7; fputs("first\n\033[2J\x9b deep\n\n", stderr); return 0;')
    done = recbench("threshold --exit 7 --name mine --at-least 64 --expect safe --", path, "{n}")
    assert re.search(r'^mine +8 MiB +refuses at 65, .*"\? deep"$', done.stdout, re.M)
    recbench("threshold --exit 7 --at-least 65 --", path, "{n}", code=1)


def test_a_gate_that_was_typed_after_the_command_is_pointed_out(recbench):
    assert "--expect comes after --" in recbench("threshold --up-to 2 -- true {n} --expect safe").stderr
    assert "--expect comes after --" in recbench("threshold --up-to 2 -- true {n} --expect=safe").stderr


def test_depth_that_varies_from_run_to_run_is_reported_on_the_safe_side(recbench, tmp_path):
    path = small(tmp_path, "return !down(n + getpid() * 7919 % 600);")
    found = recbench.one("threshold --stack 256K --", path, "{n}")
    assert (found["status"], found["verdict"]) == ("irregular", "overflows")
    assert {plain_run(256 * 1024, path, found["completes_at"]) for _ in range(60)} == {0}


@pytest.mark.parametrize("argument", [[], ["{input}"]])
def test_a_saved_input_overflows_every_plain_run(recbench, parser, tmp_path, argument):
    command = [*(["sh", "-c", f'exec {parser} <"$0"'] if argument else [parser]), *argument]
    line = [f"threshold --stack 128K,1M {NEST} --save", "it's saved", "--", *command]
    shown = recbench(*line, cwd=tmp_path).stdout.splitlines()[-1]
    assert "ulimit -s 128" in shown
    for _ in range(30):
        run("bash", "-c", f"ulimit -c 0; {shown}; exit $?", cwd=tmp_path, code=128 + signal.SIGSEGV)
    before = (tmp_path / "it's saved").read_bytes()
    assert "exists" in recbench(*line, cwd=tmp_path, code=2).stderr
    assert (tmp_path / "it's saved").read_bytes() == before


def test_a_regression_shows_the_frame_that_grew(recbench, parser, tmp_path):
    grown = compiled(tmp_path, "parser.c", PARSER, "-DROOM=300", compiler="gcc")
    for name, path in ("old", parser), ("new", grown):
        (tmp_path / name).write_text(recbench("threshold --json --stack 128K,1M --", path, "{n}").stdout)
    said = recbench("compare --all old new", cwd=tmp_path, code=1).stdout
    before, after = map(int, re.findall(r"^ +(\d+)  list ", said, re.M))
    assert after - before in (192, 208)
    assert "new_cycle" in json.loads(recbench("compare old new --json", cwd=tmp_path, code=1).stdout)["changes"][0]
    assert "Better" in recbench("compare new old", cwd=tmp_path).stdout
    for name, path in ("old", parser), ("new", grown):
        (tmp_path / name).write_text(recbench("growth --json --", path, "{n}").stdout)
    assert "bytes per level" in recbench("compare --all old new", cwd=tmp_path, code=1).stdout


def test_debians_grep_and_jq(recbench):
    found = recbench.one("threshold --stack 1M --open ( --middle a --close ) --exit 1 -- grep -E -f {input} /dev/null")
    assert found["verdict"] == "overflows" and {f["module"] for f in found["cycle"]} == {"libc.so.6"}
    nested = recbench.one(f"threshold --up-to 5000 {NEST} -- jq .")
    assert nested["verdict"] == "refuses" and "depth" in nested["cause"]


@pytest.mark.parametrize("words, cause", [
    (["--", "/nowhere", "{n}"], "No such file"),
    (["--", "nowhere", "{n}"], "write ./nowhere"),
    (["--", "sh", "-c", "./nowhere {n} | cat"], "command that was not found"),
    (["--", "/etc/passwd", "{n}"], "Permission denied"),
    (["--", "true"], "nothing depends on n"),
    (["--prefix", "x", "--", "cat"], "nothing depends on n"),
    (["--generate", "echo x", "--", "cat"], "nothing depends on n"),
    (["--", "cat", "{n}", "{input}"], "needs an input"),
    (["--open", "[", "--", "true"], "never read its input"),
    (["--open", "[", "--", "true", "{input}"], "never read its input"),
    (["--", "sh", "-c", "echo usage: {n} >&2; exit 3"], "usage: 1"),
    (["--open", "'[", "--middle", "1", "--close", "]", "--", "false"], "its input was: '[1]"),
    (["--generate", "echo {n} broke >&2; exit 1", "--", "cat"], "1 broke"),
    (["--generate", "yes {n}", "--", "cat"], "limit of 256 MiB"),
    (["--open", "[", "--at-least", "1G", "--", "cat"], "limit of 256 MiB"),
    (["--open", "[", "--generate", "echo {n}", "--", "cat"], "choose one"),
    (["--open", "\\(", "--", "cat"], "backslash"),
    (["--exit", "256", "--", "echo", "{n}"], "0 to 255"),
    (["--save", "x", "--", "echo", "{n}"], "no input to write"),
    (["-s", "loop", "--", "echo", "{n}"], "chooses cases"),
    (["--open", "[", "--open", "(", "--", "cat"], "one shape"),
    (["--refusal", "", "--", "echo", "{n}"], "is empty"),
    (["--stack", "8192", "--", "echo", "{n}"], "8192K or 8192B"),
    (["--stack", "1M,128", "--", "echo", "{n}"], "128K or 128B"),
    (["sum", "--", "echo", "{n}"], "unexpected 'sum'"),
])
def test_bad_usage_gets_its_cause(recbench, tmp_path, words, cause):
    done = recbench("threshold", *words, code=2, cwd=tmp_path, env={"TMPDIR": str(tmp_path)})
    assert cause in done.stderr and done.stdout == "" and not list(tmp_path.iterdir())


def test_time_is_not_offered_for_a_program(recbench):
    assert "hyperfine" in recbench("time -- echo {n}", code=2).stderr


def test_arguments_meet_no_shell(recbench, tmp_path):
    recbench("stack 1 -- test", "$(touch x) {n} *", "=", "$(touch x) 1 *", cwd=tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("number", [None, signal.SIGINT, signal.SIGKILL])
def test_nothing_is_left_running_or_on_disk(recbench, tmp_path, number):
    log, tmp_path = tmp_path / "pids", tmp_path / "temporary"
    tmp_path.mkdir()
    script = f"cat; setsid sleep 777 & first=$!; sleep 778 & echo $$ $first $! >{log}" + ("; wait" if number else "")
    harness = recbench.start(f"stack 5 {NEST} -- sh -c", script, env={"TMPDIR": str(tmp_path)},
                             stdout=subprocess.DEVNULL,
                             preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    children = eventually(lambda: log.exists() and log.read_text().split()) + descendants(harness.pid)
    if number:
        harness.send_signal(number)
    assert harness.wait() == -(number or 0)
    if number == signal.SIGKILL:
        eventually(lambda: not any(map(is_running, children)))
    assert children and not any(map(is_running, children)) and not list(tmp_path.iterdir())


def test_where_ptrace_is_forbidden_it_says_what_to_allow_and_cases_still_work(recbench, parser, tmp_path):
    jail = compiled(tmp_path, "jail.c", FORBIDS, "-DCALL=SYS_ptrace")
    assert "ptrace_scope" in run(jail, *recbench.command("threshold --", parser, "{n}"), code=2).stderr
    done = run(jail, *recbench.command("threshold sum -s naive --stack 64K --frames"))
    assert "overflows at" in done.stdout and "ptrace_scope" in done.stderr


def test_where_addresses_stay_random_the_threshold_is_the_same(recbench, parser, tmp_path):
    jail = compiled(tmp_path, "jail.c", FORBIDS, "-DCALL=SYS_personality")
    line = ["threshold --stack 128K --", parser, "{n}"]
    done = run(jail, *recbench.command(*line))
    assert done.stdout == recbench(*line).stdout and "personality" in done.stderr
