"""The tutorial's questions about time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Optional

from . import wording
from .case_cells import Case, cases_of
from .results import Function, Record, Results, was_busy
from .section import FigureKey, Section
from .table import Cell, Table
from .tutorial_advice import growth_of, is_always_constant
from .tutorial_on_stack import unavailable_in_words


def costs_in_words(results: Results, function: Function, strategies: list[str]) -> str:
    ratios = results.ratios(function)
    return wording.listed([f"{name} {wording.time_ratio(ratios[name])}" for name in strategies])


def other_algorithms_in_words(results: Results, function: Function) -> list[str]:
    """Names the strategies that were timed, but that the figure of costs leaves out."""
    names = list(results.by_strategy("time", function, n=function.typical_n, other_algorithm=True))
    if not names:
        return []
    return [f"The figure leaves out {wording.listed(names)}, where the algorithm is different."]


def costs(results: Results, function: Function) -> Iterator[Section]:
    ratios = results.ratios(function)
    if len(ratios) < 2:
        return
    others = [name for name in ratios if name != function.baseline]
    alternatives = [case.strategy.name for case in cases_of(results, function)
                    if case.strategy.name in others and is_always_constant(case)]
    quoted = alternatives or others
    sentences = [f"These are the times of {function.name}({function.typical_n}) relative to "
                 f"{function.baseline}, at {results.main_build} on {results.cpu}: "
                 f"{costs_in_words(results, function, quoted)}.",
                 *wording.kept_memory(function.strategies_that_keep_memory(quoted)),
                 *other_algorithms_in_words(results, function),
                 *unavailable_in_words(results, function)]
    figures = [FigureKey("cost", function.name)]
    for other in results.functions:
        shared = [name for name in alternatives if name in results.ratios(other)]
        if other.machine_words and other is not function and shared:
            sentences.append(f"{other.name} works on machine words, so no big-integer arithmetic "
                             "hides the cost of the strategy. There the times are "
                             f"{costs_in_words(results, other, shared)}.")
            figures.append(FigureKey("cost", other.name))
    yield Section("cost", "What do the alternatives to recursion cost?", " ".join(sentences),
                  figures=figures)


@dataclass(frozen=True)
class DeepTimes:
    """The two times of one case, at the largest n at which it has both."""
    case: Case
    n: int
    repeated: Record
    first: Record

    def page_faults(self) -> int:
        return int(self.first.get("page_faults", 0))


def deep_times_of(case: Case) -> Optional[DeepTimes]:
    found = []
    for first in case.records("cold-time"):
        n = first["n"]
        repeated = case.record("time", n=n, status="ok")
        if not repeated or first["status"] != "ok":
            continue
        # A stateful strategy remembers its answer, so its repeated call does not go through the
        # levels. Nor is there a time per level at n = 0.
        if not repeated.get("stateful") and n > 0:
            found.append(DeepTimes(case, n, repeated, first))
    if not found:
        return None
    return max(found, key=lambda times: times.n)


def per_level(record: Record) -> str:
    return f"{wording.rounded(record['median_ns'] / record['n'], 2)} ns"


def page_faults_in_words(timed: list[DeepTimes]) -> list[str]:
    """The example must be a recursion. A loop can have page faults too, but not from its depth."""
    for times in timed:
        if growth_of(times.case) == "linear" and times.page_faults() > 0:
            return ["A deep recursion also usually runs only once, on memory that has never been "
                    "touched. The kernel then has to supply each new page, which is called a page "
                    "fault.",
                    f"At n = {times.n:,}, {times.case.strategy.name} takes "
                    f"{per_level(times.repeated)} per level in a repeated call. It takes "
                    f"{per_level(times.first)} in the first call, which has "
                    f"{times.page_faults():,} faults."]
    return []


def deep_times_table(results: Results, function: Function, timed: list[DeepTimes]) -> Table:
    rows = [[times.case.name(), Cell(f"{times.n:,}"), Cell(per_level(times.repeated)),
             Cell(per_level(times.first)), Cell(f"{times.page_faults():,}")] for times in timed]
    keepers = function.strategies_that_keep_memory(times.case.strategy.name for times in timed)
    notes = wording.kept_memory(keepers)
    if any(was_busy([times.repeated, times.first]) for times in timed):
        notes.append(wording.BUSY)
    return Table(f"Time per level at {results.main_build}, on {results.cpu}",
                 ["strategy", "largest n timed", "repeated call", "first call", "its page faults"],
                 rows, " ".join(notes))


def cost_of_depth(results: Results, function: Function) -> Iterator[Section]:
    if len({record["n"] for record in results.select("time", function.name)}) < 2:
        return
    comparable = [case for case in cases_of(results, function)
                  if case.strategy.name in results.ratios(function)]
    timed = [times for times in map(deep_times_of, comparable) if times]
    sentences = ["The time at one n does not tell the whole cost of a strategy, because the frames "
                 "of a deep recursion no longer fit in the CPU's caches.",
                 *page_faults_in_words(timed)]
    yield Section("cost-of-depth", "What does depth cost?", " ".join(sentences),
                  figures=[FigureKey("per-level", function.name)],
                  tables=[deep_times_table(results, function, timed)])


def algorithm_change_in_words(before: str, after: str) -> str:
    """A strategy need not state its algorithm. Nothing is then known, so nothing is said."""
    if not before or not after:
        return ""
    if before == after:
        return "the algorithm stays the same, and "
    return "the algorithm changes, and "


def algorithm(results: Results, function: Function) -> Iterator[Section]:
    algorithms = {strategy.name: strategy.algorithm for strategy in function.strategies}
    sentences = []
    for before, after in pairwise(results.contrasted_times(function)):
        change = algorithm_change_in_words(algorithms[before["strategy"]],
                                           algorithms[after["strategy"]])
        sentences.append(
            f"From {before['strategy']} to {after['strategy']} {change}the time of "
            f"{function.name}({function.contrast_n}) goes from "
            f"{wording.duration(before['median_ns'])} to {wording.duration(after['median_ns'])}.")
    if sentences:
        yield Section("algorithm", "Is it the algorithm, or the tail position?",
                      " ".join(sentences), figures=[FigureKey("algorithm", function.name)])
