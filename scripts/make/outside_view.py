"""Time `recbench eval` from outside with hyperfine, and add the figures to a results file.

It times each function of the main build at one large n, and at n = 0 for process start-up.
"""

import argparse
import json
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from report.results import BadResults, Function, Record, Results, load

RUNS = 15
SLOWEST_NS = 0.5e9


def timed_well(results: Results, function: Function) -> list[Record]:
    """The finished time records at the largest n that three in four strategies finish."""
    timed = results.select("time", function.name, build=results.main_build)
    for n in sorted({record["n"] for record in timed}, reverse=True):
        at_n = [record for record in timed if record["n"] == n]
        finished = [r for r in at_n if r["status"] == "ok" and r["median_ns"] < SLOWEST_NS]
        if len(finished) >= 0.75 * len(at_n):
            return finished
    return []


def hyperfine(program: Path, results: Results, cases: list[Record]) -> list[Record]:
    commands = [
        shlex.join([
            str(program.resolve()), "eval", case["function"], str(case["n"]),
            "-s", case["strategy"], "-b", case["build"],
            "--stack", str(results.context["stack_limit_bytes"]),
            "--memory", str(results.context["memory_limit_bytes"]),
        ])
        for case in cases
    ]
    with tempfile.TemporaryDirectory() as folder:
        export = Path(folder, "times.json")
        # Without --ignore-failure one failure would end the sweep; exit codes are checked below.
        subprocess.run(
            ["hyperfine", "-N", "--ignore-failure", "--style=none", "--warmup=2", f"--runs={RUNS}",
             f"--export-json={export}", *commands],
            check=True, capture_output=True, text=True)
        timings = json.loads(export.read_text(encoding="utf-8"))["results"]
    return [record_of(case, timing) for case, timing in zip(cases, timings)]


def record_of(case: Record, timing: Record) -> Record:
    record = {field: case[field] for field in ("function", "strategy", "build")}
    record.update(measure="hyperfine", status="ok", n=case["n"])
    failures = [code for code in timing["exit_codes"] if code != 0]
    if failures:
        return {**record, "status": "crashed", "cause": f"eval exited with {failures[0]}"}
    figures = {f"{name}_ns": round(timing[name] * 1e9) for name in ("median", "min", "max")}
    return {**record, **figures, "samples": len(timing["times"])}


def measure(program: Path, results: Results) -> list[Record]:
    records = []
    for function in results.functions:
        # Without a reference, `eval` also runs the other strategies, to compare values.
        if function.gallery or not function.has_reference:
            continue
        cases = timed_well(results, function)
        if cases:
            print(f"hyperfine: {function.name}", file=sys.stderr)
            start_up = hyperfine(program, results, [{**cases[0], "n": 0}])
            # A function need not be defined at 0.
            records += [record for record in start_up if record["status"] == "ok"]
            records += hyperfine(program, results, cases)
    return records


def save(path: Path, context: Record, records: list[Record]) -> None:
    """Replace the file whole, in the harness's own layout: sorted, one record a line."""
    records.sort(key=lambda r: (r["function"], r["strategy"], r["build"], r["measure"],
                                r.get("n", 0), r.get("stack_limit_bytes", 0)))
    lines = ",\n".join(json.dumps(record) for record in records)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_text(f'{{"format": 1,\n"context": {json.dumps(context, indent=1)},\n'
                     f'"results": [\n{lines}\n]}}\n', encoding="utf-8")
    draft.replace(path)


def main() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the recbench that wrote the results")
    parser.add_argument("results", type=Path, help="a results.json from `recbench bench`")
    arguments = parser.parse_args()
    try:
        results = load(arguments.results)
        kept = [record for record in results.records if record["measure"] != "hyperfine"]
        save(arguments.results, results.context, kept + measure(arguments.program, results))
    except subprocess.CalledProcessError as error:
        parser.exit(2, f"hyperfine failed: {error.stderr}")
    except (BadResults, OSError) as error:
        parser.exit(2, f"{error}\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
