"""The measures are exact and repeatable."""

import json
import random
import resource
import subprocess

import pytest

from support import O0, O2, draw, identity_spec, strategy, with_impls


def test_stack_is_the_same_alone_and_in_any_order(recbench):
    sizes = [5, 100, 3000, 20_000]
    together = recbench.records("stack fib 5 100 3000 20000 -b all")
    assert together == recbench.records("stack fib 20000 5 3000 100 -b all")
    noisy = {"MALLOC_PERTURB_": "7", "MALLOC_TOP_PAD_": "1", "PADDING": "x" * 50_000,
             "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
    assert {record["n"] for record in together} == set(sizes)
    for record in random.Random(1).sample(together, 25):
        assert record == recbench.one(
            f"stack fib {record['n']} -s {record['strategy']} -b {record['build']}", env=noisy)


def test_a_larger_stack_changes_no_figure(recbench):
    assert recbench.records("stack sum 20000") == recbench.records("stack sum 20000 --stack 1G")


@pytest.mark.parametrize("function, stack", [
    ("sum", "8M"), ("sum", "64K"), ("fib", "64K"), ("factorial", "64K"), ("fib", "300K")])
def test_eval_agrees_with_every_exact_threshold(recbench, function, stack):
    naive = "naive-linear" if function == "fib" else "naive"
    line = f"threshold {function} -b all --stack {stack} -s {naive},setjmp-guarded,stack-checked"
    records = recbench.records(line)
    assert records == recbench.records(line)
    records += recbench.records(f"threshold {function} -b {O0} --stack {stack} -s accumulator")
    for record in records:
        assert record["status"] == "exact"
        assert record["verdict"] == "refuses" or record["probes"] <= 10
        boundary = record["overflows_at"] or record["refuses_at"]
        assert boundary == record["completes_at"] + 1
        case = f"-s {record['strategy']} -b {record['build']} --stack {stack}"
        recbench(f"eval {function} {record['completes_at']} {case}")
        recbench(f"eval {function} {boundary} {case}", code=3)
        assert [r["status"] for r in recbench.records(
            f"stack {function} {boundary - 1} {boundary} {case}")] == ["ok", record["limited_by"]]


def test_thresholds_that_are_not_exact_say_why(recbench):
    tree = recbench.one("threshold fib -s naive --stack 64K")
    assert tree["status"] == "too-slow"
    assert tree["completes_at"] < tree["estimated_at"] < tree["overflows_at"]
    loop = recbench.one("threshold sum -s loop")
    assert (loop["status"], loop["verdict"], loop["tried_to"]) == ("none", "fits", 10**7)
    heap = recbench.one("threshold sum -s explicit-stack --memory 1M")
    assert (heap["verdict"], heap["stopped_by"]) == ("inconclusive", "out-of-memory")
    slow = "threshold factorial -s naive --stack 16M --timeout 0.2"
    assert [recbench.one(slow)[field] for field in ("status", "verdict")] == ["too-slow", "overflows"]
    assert "estimated at about" in recbench(slow).stdout


def test_gmps_scratch_space_is_never_safe_where_samples_could_miss_it(recbench):
    small, middling, large = recbench.records("threshold fib -s gmp --stack 32K,64K,1M")
    assert (small["verdict"], small["status"]) == ("overflows", "irregular")
    assert small["completes_at"] + 1 == small["overflows_at"]
    assert middling["verdict"] in ("inconclusive", "overflows") and large["verdict"] == "fits"


def test_several_stacks_give_what_each_gives_alone(recbench):
    line = "threshold sum-squares -b all --up-to 50000 --stack"
    alone = [record for stack in ("64K", "1M") for record in recbench.records(line, stack)]
    assert sorted(map(str, alone)) == sorted(map(str, recbench.records(line, "64K,1M")))


def test_a_limit_on_address_space_changes_no_answer(recbench):
    def limited(kib):
        return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (kib * 1024,) * 2)}

    line = "growth factorial -s loop,naive --up-to 6000"
    assert recbench.records(line, **limited(8_000_000)) == recbench.records(line)
    assert "ulimit -v" in recbench(line, code=2, **limited(500_000)).stderr


def test_one_line_checks(recbench):
    recbench("threshold sum -s naive,loop --stack 64K --at-least 500")
    failed = recbench("threshold sum -s naive,loop --stack 64K --at-least 100k", code=1).stderr
    assert "naive" in failed and "loop" not in failed
    recbench(f"growth sum -s accumulator,divide-and-conquer -b {O2} --expect logarithmic")
    failed = recbench(f"growth sum -s accumulator -b {O0},{O2} --expect constant", code=1).stderr
    assert O0 in failed and O2 not in failed


def test_time_pairs_each_case_with_the_baseline_of_its_build(recbench):
    records = recbench.records(f"time sum 100 100000 -s setjmp-guarded -b {O0},{O2}")
    assert len(records) == 8
    for record in records:
        if record["strategy"] == "loop":
            assert record["ratio"] == record["ratio_low"] == record["ratio_high"] == 1
        elif record["n"] == 100:
            assert 0 < record["ratio_low"] <= record["ratio"] <= record["ratio_high"]
            assert record["samples"] >= record["processes"] >= 8
        else:
            assert record["status"] == "stack-overflow" and "median_ns" not in record


def test_time_marks_another_algorithm_and_a_failed_baseline(recbench):
    table = recbench("time sum 100 -s gmp --baseline trampoline").stdout
    assert "ratio to trampoline" in table and "another algorithm" in table
    assert recbench.by_strategy("time sum 1e6 -s gmp --baseline naive")["gmp"]["ratio"] is None


def test_quick_bench_covers_every_case(recbench, tmp_path, catalog):
    done = recbench("bench --quick -o", tmp_path / "new/folder")
    assert "stack, growth and thresholds" in done.stderr
    records = json.loads((tmp_path / "new/folder/results.json").read_text())["results"]

    def cases(measure, **fields):
        return {(r["function"], r["strategy"], r["build"]) for r in records
                if r["measure"] == measure and fields.items() <= r.items()}

    everything = {(f["name"], s["name"], b["name"]) for f in catalog["functions"]
                  for s in f["strategies"] for b in catalog["builds"]
                  if b["name"] not in s.get("unavailable", {})}
    assert cases("stack") == cases("growth") == cases("threshold") == everything
    inexact = cases("growth", growth="linear") - cases("threshold", status="exact",
                                                       stack_limit_bytes=65536)
    assert {case[:2] for case in inexact} == {("fib", "naive"), ("fib-u64", "naive")}
    linear = cases("growth", growth="linear")
    assert {(r["function"], r["strategy"], r["build"]) for r in records if r.get("estimated_at")} <= linear
    probes = sorted(r["probes"] for r in records if r.get("verdict") == "overflows"
                    and (r["function"], r["strategy"], r["build"]) in linear)
    assert probes[-5] <= 6 and probes[-1] <= 10


def test_instruction_counts_repeat_and_cover_the_call_alone(recbench, tmp_path):
    def counts(strategies, **options):
        records = recbench.records(f"bench --deterministic -f sum -b {O2} -s {strategies} "
                                   f"-o {tmp_path}", **options)
        return {r["strategy"]: r["instructions"] for r in records if r["measure"] == "instructions"}

    first = counts("naive,loop,gmp")
    assert first["gmp"] < 3000 and first["loop"] > 10 * 10_000
    assert counts("loop", env={"VALGRIND_OPTS": "--collect-atstart=yes"}) == {"loop": first["loop"]}


def test_what_valgrind_cannot_run_costs_one_count_and_says_why(tmp_path):
    """A trap under Valgrind alone stands in for an instruction that it lacks."""
    recbench = with_impls(tmp_path, {
        "f/spec.c": identity_spec(".sizes = {10}"), "f/plain.c": strategy("mpz_set_ui(result, n);"),
        "f/wide.c": strategy("if (RUNNING_ON_VALGRIND) __builtin_trap(); mpz_set_ui(result, n);",
                             "#include <valgrind/valgrind.h>")})
    assert f"f wide {O2} has no instruction count" in recbench(f"bench -b {O2} -o {tmp_path}/out").stderr
    results = json.loads((tmp_path / "out/results.json").read_text())["results"]
    assert {r["strategy"]: r["status"] for r in results if r["measure"] == "instructions"} == {
        "plain": "ok", "wide": "inconclusive"}
    draw(tmp_path / "out")
    assert "not under Valgrind" in (tmp_path / "out/report.html").read_text()


def test_instruction_counts_do_not_move_with_the_environment(tmp_path):
    recbench = with_impls(tmp_path, {"f/spec.c": identity_spec(".sizes = {10}"), "f/s.c": strategy(
        'mpz_set_ui(result, n + (getenv("NOT_SET") != NULL));')})
    line = f"bench --deterministic -b {O2} -o {tmp_path}/out"
    crowded = {f"NO_{number}": "x" * number for number in range(200)}
    assert recbench.records(line) == recbench.records(line, env=crowded)


EXPLOSIVE = {
    "ackermann/spec.c": '#include "impl.h"\nFUNCTION(.sizes = {2, 4, 6, 8}, .range = 10);',
    "ackermann/naive.c": strategy("mpz_set_ui(result, a(3, n));", """
        static unsigned long a(unsigned long m, unsigned long n) {
        return m == 0 ? n + 1 : a(m - 1, n == 0 ? 1 : a(m, n - 1)); }"""),
    "hanoi/spec.c": '#include "impl.h"\nFUNCTION(.summary = "moves");',
    "hanoi/naive.c": strategy("move(result, n);", """static void move(mpz_t moves, unsigned long discs) {
        if (discs) { move(moves, discs - 1); mpz_add_ui(moves, moves, 1); move(moves, discs - 1); } }"""),
}


def test_time_that_explodes_needs_no_flag(tmp_path):
    recbench, options = with_impls(tmp_path, EXPLOSIVE), f"-b {O0} --timeout 1"
    assert recbench.one(f"growth ackermann {options} --expect linear", code=1)["growth"] == "superlinear"
    assert recbench.one(f"growth hanoi {options}")["growth"] == "linear"
    small, large = recbench.records(f"threshold ackermann {options} --stack 128K,8M")
    assert (small["status"], small["overflows_at"]) == ("exact", 9)
    assert large["verdict"] == "inconclusive" and "smaller --stack" in large["cause"]
    assert recbench.one(f"threshold hanoi {options}")["verdict"] == "overflows"


def test_a_long_command_says_what_it_is_doing_even_into_a_pipe(recbench):
    harness = recbench.start("stack 7 --timeout 1000 -- sh -c", "test {n} = 1 || sleep 999", stderr=subprocess.PIPE)
    line = harness.stderr.readline()
    harness.terminate()
    harness.wait()
    assert line.endswith(b" s] running sh at n = 7\n")
