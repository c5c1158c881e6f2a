"""What the timer reports, apart from how long anything takes."""

import re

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
    assert len(set((tmp_path / "log").read_text().split())) > found["loop"]["processes"] >= 10


def test_a_ratio_is_called_equal_exactly_when_its_interval_holds_one(recbench):
    for record in recbench.records("time sum 100"):
        if record["strategy"] != "loop":
            assert record.get("equals_baseline", False) == (record["ratio_low"] <= 1 <= record["ratio_high"])


def test_a_ratio_has_no_more_decimals_than_its_interval_supports(recbench):
    rows = re.findall(r"s +([\d.]+|equal) +([\d.]+) to ([\d.]+)", recbench("time sum 100").stdout)
    assert len(rows) >= 10
    for ratio, low, high in rows:
        last_digit = 10 ** -len(low.partition(".")[2])
        assert float(low) <= float(ratio.replace("equal", "1")) <= float(high)
        assert last_digit == 1 or float(high) - float(low) <= 12.01 * last_digit
