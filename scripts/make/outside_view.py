"""Times `recbench eval` from outside with hyperfine, and adds the figures to a results file.

It times each function of the main build at one large n, and at n = 0 for process start-up.
"""

import json
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from report.command import require_version
from report.results import Function, Record, Results, converted, load, recbench

OLDEST_HYPERFINE = (1, 15)
RUNS = 5
# Long against start-up, and yet quick to repeat.
QUICK_NS = 5e6
SLOWEST_NS = 0.5e9
EXIT_UNFINISHED = 3


def require_hyperfine() -> None:
    said = subprocess.run(["hyperfine", "--version"], capture_output=True, text=True, check=True)
    require_version("hyperfine", said.stdout.split()[1], OLDEST_HYPERFINE)


def timed_well(results: Results, function: Function) -> list[Record]:
    """The finished time records at the largest n that three in four strategies finish quickly."""
    timed = results.select("time", function.name, build=results.main_build)
    for slowest in QUICK_NS, SLOWEST_NS:
        for n in sorted({record["n"] for record in timed}, reverse=True):
            at_n = [record for record in timed if record["n"] == n]
            finished = [r for r in at_n if r["status"] == "ok" and r["median_ns"] < slowest]
            if len(finished) >= 0.75 * len(at_n):
                return finished
    return []


def runs_in(export: Record) -> list[list[tuple[float, int]]]:
    """For each command, the seconds and the exit code of each run."""
    if export.get("schema_version", 1) == 1:
        return [list(zip(timing["times"], timing["exit_codes"])) for timing in export["results"]]
    return [[(run["time_wall_clock"]["value"], run["exit_code"]) for run in timing["measurements"]]
            for timing in export["results"]]


def record_of(case: Record, runs: list[tuple[float, int]]) -> Record:
    record = {field: case[field] for field in ("function", "strategy", "build", "n")}
    record.update(measure="hyperfine", status="ok", kind="case")
    failures = {code for _, code in runs if code != 0}
    # It has already fitted this stack and memory, so only time can have run out.
    if failures == {EXIT_UNFINISHED}:
        return {**record, "status": "timeout"}
    if failures:
        code = (failures - {EXIT_UNFINISHED}).pop()
        return {**record, "status": "crashed", "cause": f"eval exited with {code}"}
    times = [round(seconds * 1e9) for seconds, _ in runs]
    return {**record, "median_ns": statistics.median(times), "min_ns": min(times),
            "max_ns": max(times), "samples": len(times)}


def hyperfine(results: Results, cases: list[Record]) -> list[Record]:
    commands = [
        shlex.join([
            str(Path(recbench()).resolve()), "eval", case["function"], str(case["n"]),
            "-s", case["strategy"], "-b", case["build"],
            "--stack", str(results.context["stack_limit_bytes"]),
            "--memory", str(results.context["memory_limit_bytes"]),
        ])
        for case in cases
    ]
    with tempfile.TemporaryDirectory() as folder:
        export = Path(folder, "times.json")
        # Without --ignore-failure one failure would end it; record_of checks the exit codes.
        subprocess.run(
            ["hyperfine", "--ignore-failure", "--shell=none", "--style=none", "--warmup=1",
             f"--runs={RUNS}", f"--export-json={export}", *commands],
            check=True, capture_output=True, text=True)
        return list(map(record_of, cases, runs_in(json.loads(export.read_bytes()))))


def measure(results: Results) -> list[Record]:
    records = []
    for function in results.functions:
        # Without a reference, `eval` also runs the other strategies, to compare values.
        if function.gallery or not function.has_reference:
            continue
        cases = timed_well(results, function)
        if cases:
            print(f"hyperfine: {function.name}", file=sys.stderr)
            start_up, *timed = hyperfine(results, [{**cases[0], "n": 0}, *cases])
            # A function need not be defined at 0.
            records += [start_up, *timed] if start_up["status"] == "ok" else timed
    return records


def add_outside_view(path: Path) -> None:
    """Replaces the file whole, or leaves it as it was."""
    results = load(path)
    document = json.loads(path.read_bytes())
    document["results"] += measure(results)
    draft = path.with_name("with-hyperfine.json")
    draft.write_text(json.dumps(document), encoding="utf-8")
    draft.write_bytes(converted(draft))
    draft.replace(path)
