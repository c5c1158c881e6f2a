"""Times `recbench eval` from outside with hyperfine, and adds the figures to a results file.

A process takes milliseconds to start, which is far longer than most calls. So each case gets an n
that makes its work several times the start-up, and a stack that is large enough for that n.
recbench's own timer then times the same call, so that the two can be compared.
"""

import json
import math
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from hyperfine import Run, time_command
from report.outside_table import LEAST_WORK_PER_START_UP, measures_the_work
from report.results import Function, Record, Results, converted, load, recbench

RUNS = 5
START_UP_RUNS = 9
EXIT_UNFINISHED = 3

# Both are multiples of the least work that counts. Runs vary, so the search for n aims at
# AIMED_WORK, and stops at anything above ENOUGH_WORK.
ENOUGH_WORK, AIMED_WORK = 1.15, 1.3
# Each step of that search multiplies n by at most this, in case the time grows faster than it has.
LONGEST_STEP = 6
MOST_STEPS = 12
LARGEST_STACK_BYTES = 1 << 30


@dataclass(frozen=True)
class Case:
    results: Results
    function: Function
    strategy: str

    def records(self, measure: str) -> list[Record]:
        return self.results.of_case(measure, self.function, self.strategy, self.results.main_build)

    def timed(self) -> list[tuple[int, float]]:
        """Each n that has been timed, with its nanoseconds. A first call is the better guide, since
        that is what a new process makes."""
        return [(record["n"], record["median_ns"])
                for record in self.records("cold-time") or self.records("time")
                if record["status"] == "ok" and record["n"] > 0]

    def largest_n(self) -> float:
        """A user's function may be undefined past the n that it has been run at."""
        if self.function.core:
            return math.inf
        reached = [record.get("completes_at") or record.get("n") or 0
                   for record in self.records("threshold") + self.records("time")]
        return max(reached, default=0)

    def stack_for(self, n: int) -> int:
        """The usual stack, doubled until it holds what the measured growth leads to."""
        per_level = max((record.get("bytes_per_level", 0) for record in self.records("growth")),
                        default=0)
        stack: int = self.results.context["stack_limit_bytes"]
        while 1.25 * per_level * n > stack and stack < LARGEST_STACK_BYTES:
            stack *= 2
        return stack

    def command(self, name: str, n: int) -> list[str]:
        return [str(Path(recbench()).resolve()), name, self.function.name, str(n),
                "-s", self.strategy, "-b", self.results.main_build,
                "--stack", f"{self.stack_for(n)}B",
                "--memory", f"{self.results.context['memory_limit_bytes']}B"]

    def record_of(self, n: int, runs: list[Run]) -> Record:
        return {"function": self.function.name, "strategy": self.strategy, "n": n,
                "build": self.results.main_build, "measure": "hyperfine", "kind": "case",
                **figures_of(runs)}


def figures_of(runs: list[Run]) -> Record:
    failures = {run.exit_code for run in runs} - {0}
    # The same command has just finished once, so only its time can have run out.
    if failures == {EXIT_UNFINISHED}:
        return {"status": "timeout"}
    if failures:
        return {"status": "crashed",
                "cause": f"eval exited with {min(failures - {EXIT_UNFINISHED})}"}
    times = [round(run.seconds * 1e9) for run in runs]
    return {"status": "ok", "median_ns": statistics.median(times), "min_ns": min(times),
            "max_ns": max(times), "samples": len(times)}


def next_n(timed: list[tuple[int, float]], wanted_ns: float) -> int:
    """Where the last two times lead, taking the time to grow as some power of n. It is rounded up
    to two digits."""
    n, ns = timed[-1]
    power = 1.0
    if len(timed) > 1 and timed[-2][0] != n:
        earlier_n, earlier_ns = timed[-2]
        power = max(power, math.log(ns / earlier_ns) / math.log(n / earlier_n))
    aim = math.ceil(n * min((wanted_ns / ns) ** (1 / power), LONGEST_STEP))
    unit = 10 ** max(len(str(aim)) - 2, 0)
    return int(math.ceil(aim / unit) * unit)


def choose_n(case: Case, start_up_ns: float) -> Optional[int]:
    """Returns an n that gives enough work, or None if the case cannot finish any such n. The last
    run of this search also warms the caches for the timed runs."""
    least_ns = LEAST_WORK_PER_START_UP * start_up_ns
    timed = case.timed()
    for _ in range(MOST_STEPS):
        n = int(min(next_n(timed, AIMED_WORK * least_ns), case.largest_n()))
        (run,) = time_command(case.command("eval", n), runs=1)
        work_ns = run.seconds * 1e9 - start_up_ns
        if run.exit_code:
            return None
        if work_ns >= ENOUGH_WORK * least_ns:
            return n
        if n == case.largest_n():
            return None
        # Work that is shorter than the start-up is lost in its noise, but it is known to be short.
        timed = [*timed, (n, work_ns)] if work_ns > start_up_ns else [(n, start_up_ns)]
    return None


def in_process_ns(case: Case, n: int) -> Optional[float]:
    """The case is made its own reference strategy, so that no other is timed beside it."""
    done = subprocess.run([*case.command("time", n), "--cold", "--baseline", case.strategy,
                           "--json"], capture_output=True)
    if done.returncode:
        return None
    (record,) = json.loads(done.stdout)["results"]
    return float(record["median_ns"]) if "median_ns" in record else None


def measure_case(case: Case, start_up_ns: float) -> Optional[Record]:
    n = choose_n(case, start_up_ns)
    if n is None:
        return None
    record = case.record_of(n, time_command(case.command("eval", n), RUNS))
    # A disturbed run can make too small an n look large enough.
    if record["status"] == "ok" and not measures_the_work(record, start_up_ns):
        timed = [*case.timed()[-1:], (n, max(record["median_ns"] - start_up_ns, start_up_ns))]
        wanted_ns = AIMED_WORK ** 2 * LEAST_WORK_PER_START_UP * start_up_ns
        n = int(min(next_n(timed, wanted_ns), case.largest_n()))
        record = case.record_of(n, time_command(case.command("eval", n), RUNS))
        if record["status"] != "ok" or not measures_the_work(record, start_up_ns):
            return None
    return {**record, "stack_bytes": case.stack_for(n), "in_process_ns": in_process_ns(case, n)}


def cases_to_time(results: Results, function: Function) -> list[Case]:
    """The core forms of a core function, or every strategy of a user's function."""
    # Without a reference, `eval` also runs the other strategies, to compare their values.
    if not function.has_reference or not (function.core or results.own_code):
        return []
    names = [strategy.name for strategy in function.strategies
             if strategy.core or results.own_code or results.is_narrowed("strategy")]
    cases = [Case(results, function, name) for name in names]
    return [case for case in cases if case.timed()]


def measure_function(cases: list[Case]) -> list[Record]:
    """The first record is of the start-up. It is at n = 0, where a function need not be defined."""
    runs = time_command(cases[0].command("eval", 0), START_UP_RUNS, warm_ups=1)
    start_up = cases[0].record_of(0, runs)
    if start_up["status"] != "ok":
        return []
    measured = [measure_case(case, start_up["median_ns"]) for case in cases]
    return [start_up, *filter(None, measured)]


def add_outside_view(path: Path) -> None:
    """Replaces the file whole, or leaves it as it was."""
    results = load(path)
    document = json.loads(path.read_bytes())
    for function in results.functions:
        cases = cases_to_time(results, function)
        if cases:
            print(f"hyperfine: {function.name}", file=sys.stderr)
            document["results"] += measure_function(cases)
    draft = path.with_name("with-hyperfine.json")
    draft.write_text(json.dumps(document), encoding="utf-8")
    draft.write_bytes(converted(draft))
    draft.replace(path)
