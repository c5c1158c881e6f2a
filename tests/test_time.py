"""What the timer reports, apart from how long anything takes."""

import os
import re
import resource
import subprocess

import pytest

from support import DOWN, IDENTITY, identity_spec, strategy, with_impls

SLOWLY = "for (volatile unsigned long i = 0; i < 200 * n; i++) {}"
STATEFUL = {
    "last-answer": ("static unsigned long last; if (last != n) last = down(n); mpz_set_ui(result, last);", ""),
    "thread-local": ("if (last != n) last = down(n); mpz_set_ui(result, last);", "static __thread unsigned long last;"),
    "on-the-heap": (f"if (*last != n) {{ {SLOWLY} }} *last = n; {IDENTITY}", """static unsigned long *last;
        __attribute__((constructor)) static void start(void) { last = calloc(1, 8); }"""),
}
STATELESS = {
    "loop": ("mpz_set_ui(result, down(n));", ""),
    "counts-its-calls": ("static volatile long calls; calls++; mpz_set_ui(result, down(n));", ""),
    "sleeps": ("if (n == 7) usleep(2000);" + IDENTITY, ""),
    "notes-its-process": ("""static int noted; char *path = getenv("PROCESS_LOG");
        if (path && !noted++) {
            FILE *log = fopen(path, "a"); fprintf(log, "%d\\n", getppid()); fclose(log);
        }""" + IDENTITY, ""),
}


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    files = {f"f/{name}.c": strategy(body, DOWN + more) for name, (body, more) in {**STATEFUL, **STATELESS}.items()}
    return with_impls(tmp_path_factory.mktemp("time"), {**files, "f/spec.c": identity_spec()})


def test_code_that_remembers_its_answer_is_set_apart(program):
    found = program.by_strategy("time f 10000")
    assert {name for name, record in found.items() if record.get("stateful")} == set(STATEFUL)
    assert {name for name, record in found.items() if record["ratio"] is None} == set(STATEFUL)
    assert "stateful" in program("time f 1000 -s last-answer").stdout


def test_nothing_is_divided_by_a_stateful_baseline(program):
    assert [record["ratio"] for record in program.records("time f 1000 -s loop --baseline last-answer")] == [None, None]


def test_time_spent_asleep_counts(program):
    assert program.by_strategy("time f 7 -s sleeps")["sleeps"]["median_ns"] >= 2e6


def test_each_of_the_processes_is_started_afresh(program, tmp_path):
    found = program.by_strategy("time f 10 -s notes-its-process", env={"PROCESS_LOG": str(tmp_path / "log")})
    assert len(set((tmp_path / "log").read_text().split())) > found["loop"]["processes"] >= 8


def test_a_ratio_is_called_equal_exactly_when_it_is_close_or_its_interval_holds_one(recbench):
    for record in recbench.records("time sum 100"):
        if record["strategy"] != "loop":
            assert record.get("equals_baseline", False) == (
                record["ratio_low"] <= 1 <= record["ratio_high"] or abs(record["ratio"] - 1) < 0.01)


def test_a_ratio_has_no_more_decimals_than_its_interval_supports(recbench):
    rows = re.findall(r"s +([\d.]+|equal) +([\d.]+) to ([\d.]+)", recbench("time sum 100").stdout)
    assert len(rows) >= 10
    for ratio, low, high in rows:
        last_digit = 10 ** -len(low.partition(".")[2])
        if ratio != "equal":
            assert float(low) <= float(ratio) <= float(high) and float(ratio) != 1
            needs_the_digit = len(ratio.replace(".", "").lstrip("0")) <= 2 or abs(float(ratio) - 1) < 10.1 * last_digit
            assert last_digit == 1 or needs_the_digit or float(high) - float(low) <= 12.01 * last_digit


def test_a_first_call_has_a_ratio_even_if_later_ones_are_cheaper(program):
    found = program.by_strategy("time f 1000 -s last-answer --cold")["last-answer"]
    assert found["measure"] == "cold-time" and found["ratio"] and "stateful" not in found


def test_a_first_call_faults_once_for_each_page_of_its_peak(recbench):
    line = "sum 100000 -s naive,stack-checked,growing-stack,loop --stack 16M"
    peaks, cold = recbench.by_strategy(f"stack {line}"), recbench.by_strategy(f"time {line} --cold")
    pages = {name: record["peak_stack_bytes"] / os.sysconf("SC_PAGE_SIZE") for name, record in peaks.items()}
    for name in "naive", "stack-checked":
        assert cold[name]["page_faults"] == pytest.approx(pages[name], rel=0.05, abs=2)
    assert cold["loop"]["page_faults"] == 0 < cold["growing-stack"]["page_faults"]


def test_a_first_call_that_overflows_has_no_time(recbench):
    printed = recbench("time sum 100000 -s naive --cold --stack 64K").stdout
    assert re.search("naive .* stack-overflow", printed) and "page faults" in printed


def test_a_hard_limit_below_the_stack_is_named(recbench):
    def lower():
        resource.setrlimit(resource.RLIMIT_STACK, (1 << 20, 1 << 20))

    found = recbench.by_strategy("time sum 200000 -s naive --cold", preexec_fn=lower)["naive"]
    assert found["status"] == "inconclusive" and "ulimit -Hs" in found["cause"]
    assert recbench.by_strategy("time sum 20000 -s naive --cold --stack 1M", preexec_fn=lower)["naive"]["ratio"]


def test_code_that_keeps_only_memory_has_a_ratio(recbench):
    assert recbench.by_strategy("time sum 100000 -s growing-stack")["growing-stack"]["ratio"]


@pytest.fixture(scope="module")
def watchful(tmp_path_factory):
    """`changes` gives a wrong value on the main thread, and `asks` if libc misplaces its stack."""
    return with_impls(tmp_path_factory.mktemp("threads"), {
        "f/spec.c": identity_spec(), "f/loop.c": strategy(IDENTITY),
        "f/checks.c": strategy("stack_has_room(SIZE_MAX);" + IDENTITY),
        "f/changes.c": strategy("mpz_set_ui(result, n + (gettid() == getpid()));", "int gettid(void);"),
        "f/asks.c": strategy("""pthread_attr_t own; char *low; size_t size; pthread_getattr_np(pthread_self(), &own);
            pthread_attr_getstack(&own, (void **)&low, &size); pthread_attr_destroy(&own);
            mpz_set_ui(result, n + ((size_t)((char *)&own - low) > size));""",
                             "#include <pthread.h>\nint pthread_getattr_np(pthread_t, pthread_attr_t *);")})


@pytest.mark.parametrize("cold", ["", "--cold"])
def test_timed_code_gets_a_thread_only_if_it_asks_where_its_stack_is(watchful, cold):
    assert watchful.by_strategy(f"time f 5 -s changes,checks {cold}", code=1)["changes"]["status"] == "wrong-value"
    assert {r["status"] for r in watchful.records(f"time f 5 -s changes,asks {cold}")} == {"ok"}


def test_a_machine_with_work_for_every_cpu_is_called_busy(recbench):
    spinners = [subprocess.Popen(["nice", "sh", "-c", "while :; do :; done"]) for _ in range(os.cpu_count() + 1)]
    try:
        records = recbench.records("time sum 10 -s trampoline")
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
    assert [record.get("machine_was_busy") for record in records] == [True, True]
