"""`make bench`, whose output folder may hold anybody's files."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from hyperfine import Run, runs_in
from outside_view import figures_of, next_n
from support import (BUILD, CORE_FORMS, ENVIRONMENT, FORMAT_1, IDENTITY, O0, O2, ROOT, eventually, identity_spec,
                     make, run, strategy, warm_build_folder, write_files)


@pytest.fixture(scope="module")
def variables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    write_files(folder / "impls", {"f/spec.c": identity_spec(".sizes = {10}"), "f/loop.c": strategy(IDENTITY)})
    chosen = [f"IMPLS={folder}/impls", f"BUILD_DIR={warm_build_folder(folder / 'build')}",
              f"BUILDS={O2}", "OPTIONS=--quick"]
    make(*chosen)
    return chosen


def with_hyperfine(folder, script):
    """An environment in which `hyperfine` is that script, and $real is the real one."""
    write_files(folder, {"hyperfine": f"#!/bin/sh\nreal={shutil.which('hyperfine')}\n{script}\n"})
    (folder / "hyperfine").chmod(0o755)
    return {"PATH": f"{folder}:{os.environ['PATH']}"}


def test_it_replaces_its_own_results_and_nothing_else(variables, tmp_path):
    own = {".draft/notes": "mine", "figures/mine.svg": "mine", "notes.md": "mine"}
    write_files(tmp_path, {**own, "results.json": FORMAT_1.read_text()})
    for _ in range(2):
        make("bench", *variables, f"OUT={tmp_path}")
    assert {name: (tmp_path / name).read_text() for name in own} == own
    assert {path.name for path in tmp_path.iterdir()} == {
        ".draft", "notes.md", "figures", "results.json", "results.csv", "report.html", "report.md"}
    records = json.loads((tmp_path / "results.json").read_text())["results"]
    assert {r["status"] for r in records if r["measure"] == "hyperfine"} == {"ok"}


@pytest.mark.parametrize("name", ["report.md", "results.json", "figures/stack-f.png"])
def test_somebodys_own_file_stops_it_before_it_measures(variables, tmp_path, name):
    write_files(tmp_path, {name: '{"mine": 1}'})
    said = make("bench", *variables, f"OUT={tmp_path}", code=2).stderr
    assert name in said and " s] " not in said
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ['{"mine": 1}']


def test_recbench_itself_keeps_a_file_that_is_not_its_own(recbench, tmp_path):
    write_files(tmp_path, {"results.json": "{}", "base.json": "[]"})
    for options in f"-o {tmp_path}", f"-o {tmp_path}/new --save-baseline {tmp_path}/base.json":
        assert "not a file that recbench wrote" in recbench(f"bench {options}", code=2).stderr


def test_a_second_one_into_the_same_folder_is_refused(variables, recbench, tmp_path):
    waits = with_hyperfine(tmp_path / "bin", f"""[ "$1" = --version ] || {{ touch {tmp_path}/waiting
        while [ ! -e {tmp_path}/go ]; do sleep 0.05; done; }}; exec $real "$@" """)
    first = subprocess.Popen(["make", "bench", *variables, f"OUT={tmp_path}/out"], cwd=ROOT,
                             env={**ENVIRONMENT, **waits}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        assert eventually((tmp_path / "waiting").exists)
        assert "another recbench" in make("bench", *variables, f"OUT={tmp_path}/out", code=2).stderr
        assert "another recbench" in recbench("bench -o", tmp_path / "out", code=2).stderr
    finally:
        (tmp_path / "go").touch()
    assert first.wait() == 0


def test_an_old_hyperfine_is_named_before_anything_is_measured(variables, tmp_path):
    said = make("bench", *variables, f"OUT={tmp_path}/out", code=2,
                env=with_hyperfine(tmp_path, "echo hyperfine 1.12.0")).stderr
    assert "hyperfine 1.12.0 is too old" in said and " s] " not in said


def test_a_failure_after_measuring_keeps_the_measurements(variables, recbench, tmp_path):
    fails = with_hyperfine(tmp_path, '[ "$1" = --version ] && exec $real "$@"; echo broke >&2; exit 1')
    said = make("bench", *variables, f"OUT={tmp_path}/out", code=2, env=fails).stderr
    (kept,) = tmp_path.glob("out/*/results.json")
    assert "broke" in said and str(kept) in said and "loop" in recbench("convert", kept).stdout


def test_both_of_hyperfines_formats_are_read():
    runs = [Run(0.25, 0), Run(0.5, 0), Run(1.0, 0)]
    first = {"results": [{"times": [0.25, 0.5, 1.0], "exit_codes": [0, 0, 0]}]}
    second = {"schema_version": 2, "results": [{"measurements": [
        {"time_wall_clock": {"value": seconds, "unit": "second"}, "exit_code": code} for seconds, code in runs]}]}
    assert runs_in(first) == runs_in(second) == runs
    assert figures_of(runs)["median_ns"] == 5e8
    assert [figures_of([*runs, Run(9, code)])["status"] for code in (3, 1)] == ["timeout", "crashed"]


@pytest.mark.parametrize("timed, n", [([(10, 1e3), (100, 1e4)], 400), ([(10, 1e2), (100, 1e4)], 200),
                                      ([(100, 1)], 600), ([(10, 1e4), (100, 1e4)], 400), ([(1000, 8e4)], 500)])
def test_the_next_n_follows_the_growth_of_the_time_and_never_leaps(timed, n):
    assert next_n(timed, 4e4) == n


@pytest.fixture(scope="module")
def factorial_bench(tmp_path_factory):
    """Of the three core functions, factorial is the one whose deepest runs are too slow to finish."""
    folder = tmp_path_factory.mktemp("factorial")
    strategies = ",".join([*CORE_FORMS, "loop", "stack-checked"])
    printed = run(sys.executable, "-B", ROOT / "scripts/make/bench.py", folder, "-f", "factorial", "-s", strategies,
                  "-b", f"{O0},{O2}",
                  env={"RECBENCH": str(BUILD / "recbench"), "PYTHONPATH": str(ROOT / "scripts/installed")}).stdout
    document = json.loads((folder / "results.json").read_text())
    return document["context"], document["results"], printed


def test_every_core_form_has_a_verdict_on_both_stacks(factorial_bench):
    thresholds = [r for r in factorial_bench[1] if r["measure"] == "threshold"]
    core = [r for r in thresholds if r["strategy"] in CORE_FORMS]
    assert len(core) == 20 and {r["verdict"] for r in core} == {"fits", "overflows"}
    estimates = [r for r in core if "estimated_at" in r]
    assert "naive" in {r["strategy"] for r in estimates} and "setjmp-guarded" not in {r["strategy"] for r in estimates}
    assert all(r["estimated_at"] < r["overflows_at"] < 1.002 * r["estimated_at"] for r in estimates)
    assert {r["limited_by"] for r in thresholds if r["strategy"] == "stack-checked"} == {"stack-limit"}


def test_hyperfine_measures_the_work_beside_the_timer(factorial_bench):
    start_up, *timed = sorted((r for r in factorial_bench[1] if r["measure"] == "hyperfine"), key=lambda r: r["n"])
    assert start_up["n"] == 0 and timed
    assert all(r["median_ns"] >= 6 * start_up["median_ns"] and r["in_process_ns"] > 0 for r in timed)


def test_the_summary_has_the_core_forms_and_names_the_cpu(factorial_bench):
    context, _, printed = factorial_bench
    assert all(f"\n{form} " in printed for form in CORE_FORMS) and f"CPU:    {context['cpu']}\n" in printed
    facts = dict(re.findall(r"^(cpu family|model)\s*: (.*)", open("/proc/cpuinfo").read(), re.M))
    assert not facts or context["cpu"].endswith(f"(family {facts['cpu family']}, model {facts['model']})")
