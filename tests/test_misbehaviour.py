"""Implementations that go wrong get the right status, and harm nothing else."""

import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

from support import (DOWN, FOREVER, IDENTITY, O2, SAMPLE, descendants, eventually, identity_spec,
                     is_running, strategy, with_impls)

BAD = {
    "null": ("volatile int *volatile nowhere = 0; *nowhere = 1;", "crashed", "null dereference"),
    "wild": ("*(volatile int *)(n * 0 + 0x100000) = 1;", "crashed", "SIGSEGV"),
    "abort": ("abort();", "crashed", "SIGABRT"),
    "exit": ("exit(0);", "crashed", "exit(0)"),
    "thread-exit": ("pthread_exit(0);", "crashed", "ended its thread"),
    "killed": ("raise(SIGKILL);", "crashed", "signal 9"),
    "recursion": ("void (*volatile f)(mpz_t, unsigned long) = run; f(result, n); mpz_neg(result, "
                  "result);", "stack-overflow", ""),
    "huge-frame": ('char frame[100 << 20]; frame[0] = 1; __asm__("" :: "r"(frame) : "memory");',
                   "stack-overflow", ""),
    "spin": ("sigset_t all; sigfillset(&all); sigprocmask(SIG_BLOCK, &all, 0);" + FOREVER,
             "timeout", ""),
    "sleep": ("pause();", "timeout", ""),
    "hoard": ("for (;;) { void *volatile block = malloc(4096); (void)block; }",
              "out-of-memory", ""),
    "large-n": ("mpz_set_ui(result, n + (n >= 1000));", "wrong-value", "got 1001"),
    "second-call": ("static int calls; mpz_set_ui(result, n + calls++);", "wrong-value", ""),
    "chatty": ('printf("{[ %lu\\n", n); fputs("noise", stderr);' + IDENTITY, "ok", ""),
    "loop": (IDENTITY, "ok", ""),
}
LIMITS = "--timeout 0.2 --memory 8M"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    files = {f"bad/{name}.c": strategy(body, "#include <pthread.h>\n#include <signal.h>")
             for name, (body, _, _) in BAD.items()}
    files["bad/spec.c"] = identity_spec(".sizes = {10, 1000}")
    files["other/spec.c"] = identity_spec(".sizes = {10}")
    for number in 1, 2:
        files[f"other/twin-{number}.c"] = strategy(
            f"mpz_set_ui(result, n + shared() + offset - {2 * number});",
            f"int offset = {number}; __attribute__((noinline)) int shared(void) "
            f"{{ return {number}; }}")
    files["other/late.c"] = strategy("static int calls; mpz_set_ui(result, n + (++calls == 50));")
    files["forking/spec.c"] = identity_spec()
    files["forking/spin.c"] = strategy("fork();" + FOREVER)
    files["busy/spec.c"] = identity_spec()
    files["busy/spin.c"] = strategy(
        f"for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 5;) {{}} {IDENTITY}",
        "#include <time.h>")
    # The harness leads its session. With n = 8, this stops its worker and itself too.
    files["stopping/spec.c"] = identity_spec()
    files["stopping/s.c"] = strategy(
        "kill(getsid(0), SIGSTOP); if (n == 8) kill(getppid(), SIGSTOP), raise(SIGSTOP);" + IDENTITY,
        "#include <signal.h>")
    program = with_impls(tmp_path_factory.mktemp("bad"), files)
    program(f"list -b {O2}")
    return program


@pytest.mark.parametrize("command", ["stack", "time"])
def test_each_gets_its_status(program, command):
    records = program.by_strategy(f"{command} bad 1000 {LIMITS}", code=1)
    assert {name: record["status"] for name, record in records.items()} == {
        name: status for name, (_, status, _) in BAD.items()}
    for name, (_, status, cause) in BAD.items():
        assert cause in records[name].get("cause", "")
        assert (status == "ok") == bool({"peak_stack_bytes", "median_ns"} & records[name].keys())


def test_the_sweep_goes_on(program, tmp_path):
    program(f"bench -f bad -b {O2} {LIMITS} -o", tmp_path, code=1)
    records = json.loads((tmp_path / "results.json").read_text())["results"]
    for name, (_, status, _) in BAD.items():
        assert status in {r["status"] for r in records if r["strategy"] == name}
    assert {r["measure"] for r in records if r["strategy"] == "chatty" and r["status"] == "ok"} == {
        "stack", "growth", "time", "instructions"}
    thresholds = {r["strategy"]: r for r in records if r["measure"] == "threshold"}
    assert thresholds["large-n"]["status"] == "wrong-value"
    assert (thresholds["recursion"]["completes_at"], thresholds["recursion"]["overflows_at"]) == (
        None, 0)


@pytest.mark.parametrize("name, code", [("abort", 1), ("large-n", 1), ("hoard", 3), ("spin", 3)])
def test_eval_prints_no_value_for_them(program, name, code):
    assert program(f"eval bad 1000 -s {name} {LIMITS}", code=code).stdout == ""


def test_a_failure_meets_no_expectation(program):
    program(f"growth bad -s spin --expect linear {LIMITS}", code=1)
    program(f"threshold bad -s hoard --at-least 1 {LIMITS}", code=1)


def test_what_the_code_prints_stays_off_stdout(program):
    done = program("eval bad 5 -s chatty")
    assert done.stdout == "5\n" and "{[ 5" in done.stderr


def test_two_files_with_one_global_each_run_their_own(program):
    records = program.by_strategy("time other 10", code=1)
    assert {name: record["status"] for name, record in records.items()} == {
        "twin-1": "ok", "twin-2": "ok", "late": "wrong-value"}


def runs_of(harness):
    """The workers and what they have forked, as against the steps of a build."""
    def is_run(pid):
        try:
            return Path(f"/proc/{pid}/cmdline").read_bytes().endswith(b".worker\0")
        except OSError:
            return False
    return [pid for pid in descendants(harness.pid) if is_run(pid)]


def is_stopped(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "T"


@pytest.mark.parametrize("n, processes", [(7, 1), (8, 3)])
def test_being_stopped_causes_no_timeout(program, n, processes):
    harness = program.start(f"eval stopping {n} --timeout 0.1", stdout=subprocess.PIPE, start_new_session=True)
    assert eventually(lambda: is_stopped(harness.pid))
    stopped = [harness.pid, *(runs_of(harness) if processes > 1 else [])]
    assert len(stopped) == processes and eventually(lambda: all(map(is_stopped, stopped)))
    time.sleep(1.3)  # longer than a run may sleep
    for pid in reversed(stopped):
        os.kill(pid, signal.SIGCONT)
    assert harness.communicate()[0] == f"{n}\n".encode()


def test_load_causes_no_timeout(program):
    def on_one_core():
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    load = [subprocess.Popen(["sh", "-c", "while :; do :; done"], preexec_fn=on_one_core)
            for _ in range(5)]
    try:
        assert program("eval busy 7 --timeout 0.4", preexec_fn=on_one_core).stdout == "7\n"
    finally:
        for process in load:
            process.kill()
            process.wait()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_killing_the_harness_leaves_no_child_and_the_old_results(program, tmp_path, number):
    (tmp_path / "results.json").write_text(SAMPLE.read_text())
    harness = program.start(
        f"bench --quick -f forking -b {O2} --timeout 60 -o", tmp_path, stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert eventually(lambda: len(runs_of(harness)) == 3)
    children = descendants(harness.pid)
    harness.send_signal(number)
    assert harness.wait() == -number
    assert eventually(lambda: not any(map(is_running, children)))
    assert [path.read_text() for path in tmp_path.iterdir()] == [SAMPLE.read_text()]


def test_no_room_is_found_before_measuring(recbench, tmp_path):
    def almost_full():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    (tmp_path / "results.json").write_text(SAMPLE.read_text())
    for folder, options in [(tmp_path, {"preexec_fn": almost_full}), ("/proc/sys", {}),
                            (tmp_path / "results.json/below", {})]:
        done = recbench("bench -o", folder, code=2, **options)
        assert done.stderr.count("\n") == 1 and str(folder) in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [SAMPLE.read_text()]


def test_a_thousand_overflows_leak_nothing(recbench):
    """With so few descriptors, one leaked a run would soon stop it."""
    def overflow(count):
        def few_descriptors():
            resource.setrlimit(resource.RLIMIT_NOFILE, (24, 24))

        harness = subprocess.Popen(
            [recbench.path, "stack", "sum", "-s", "naive", "--stack", "64K",
             *map(str, range(10**5, 10**5 + count))],
            stdout=subprocess.PIPE, preexec_fn=few_descriptors)
        peaks = {}
        os.set_blocking(harness.stdout.fileno(), False)
        output = b""
        while harness.poll() is None:
            output += harness.stdout.read() or b""
            for pid in [harness.pid, *descendants(harness.pid)[:1]]:
                try:
                    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[0])
                except OSError:
                    continue
                peaks[pid] = max(pages * resource.getpagesize(), peaks.get(pid, 0))
        output += harness.stdout.read() or b""
        assert harness.returncode == 0 and output.count(b"stack-overflow") == count
        return max(peaks.values())

    # Only the table grows: a record and a row a run.
    assert overflow(1000) - overflow(200) < 800 * 4096


@pytest.mark.parametrize("line, code", [("growth f", 0), ("threshold f", 0), ("stack f 0", 0), ("eval f 0", 3)])
def test_an_overflow_at_zero_is_told_to_check_its_base_case(tmp_path, line, code):
    program = with_impls(tmp_path, {"f/spec.c": identity_spec(),
                                    "f/s.c": strategy("mpz_set_ui(result, down(n - 1) + 1);", DOWN)})
    done = program(line, code=code)
    assert "check the base case" in done.stdout + done.stderr
