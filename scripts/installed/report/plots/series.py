"""Turns stored records into the points of a plot. Nothing here draws."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Optional

from .. import wording
from ..results import Function, Record, Results

# The x of an unlimited stack, and of a command that was run with no n.
NO_X = math.inf


@dataclass(frozen=True)
class Point:
    x: float
    y: Optional[float]  # None if the run gave no figure
    text: str  # y in words, or why there is none
    interval: Optional[tuple[float, float]] = None
    is_estimate: bool = False
    is_refusal: bool = False
    is_other_algorithm: bool = False
    machine_was_busy: bool = False


@dataclass(frozen=True)
class Series:
    """One measure of one strategy in one build, by ascending x."""
    results: Results
    function: Function
    strategy: str
    build: str
    points: list[Point]
    shape: str = ""  # of a program's input, if it has thresholds for several
    threshold: Optional[Point] = None  # for peak stack: where the largest stack runs out

    def measured(self) -> list[Point]:
        return [point for point in self.points if point.y is not None]

    def why_empty(self) -> str:
        for strategy in self.function.strategies:
            if strategy.name == self.strategy and self.build in strategy.unavailable:
                return f"not available in {self.build}"
        return "not measured"


def figure_point(record: Record, field: str, in_words: Callable[[float], str]) -> Point:
    x = record.get("n", NO_X)
    if record["status"] != "ok":
        return Point(x, None, wording.failure_in_a_word(record))
    if record.get("stateful"):
        return Point(x, None, "remembers its answers")
    if record.get(field) is None:
        return Point(x, None, "no figure")
    return Point(x, record[field], in_words(record[field]),
                 machine_was_busy=record.get("machine_was_busy", False))


def time_point(record: Record) -> Point:
    return figure_point(record, "median_ns", wording.duration)


def ratio_point(record: Record) -> Point:
    if not record.get("ratio"):
        return figure_point(record, "ratio", wording.ratio)
    interval = (record.get("ratio_low") or record["ratio"],
                record.get("ratio_high") or record["ratio"])
    return Point(record["n"], record["ratio"], wording.time_ratio(record), interval,
                 is_other_algorithm=record.get("other_algorithm", False),
                 machine_was_busy=record.get("machine_was_busy", False))


def stack_point(record: Record) -> Point:
    return figure_point(record, "peak_stack_bytes", wording.size)


def heap_point(record: Record) -> Point:
    return figure_point(record, "peak_heap_bytes", wording.size)


def instructions_point(record: Record) -> Point:
    return figure_point(record, "instructions", lambda count: f"{count:,}")


def threshold_point(record: Record) -> Point:
    """Its x is the size of the stack, and its y is the first n that does not complete."""
    boundary = wording.boundary_of(record)
    x = record["stack_limit_bytes"] or NO_X
    text = wording.short_threshold(record)
    if boundary is None:
        return Point(x, None, text)
    return Point(x, boundary.n, text, is_estimate=not boundary.is_exact,
                 is_refusal=boundary.is_refusal)


@dataclass(frozen=True)
class Measure:
    title: str
    unit: str  # of y; a key of scales.UNITS
    stored_as: str  # the measure of the records that it is read from
    point_of: Callable[[Record], Point]
    x_unit: str = "n"
    is_timed: bool = False


MEASURES = {
    "time": Measure("Time per call", "ns", "time", time_point, is_timed=True),
    "ratio": Measure("Time relative to {reference}", "ratio", "time", ratio_point, is_timed=True),
    "cold": Measure("Time of a first call", "ns", "cold-time", time_point, is_timed=True),
    "stack": Measure("Peak stack", "bytes", "stack", stack_point),
    "heap": Measure("Peak heap", "bytes", "stack", heap_point),
    "instructions": Measure("Instructions per call", "count", "instructions", instructions_point),
    "threshold": Measure("First n that overflows", "n", "threshold", threshold_point, "bytes"),
}


def stack_series(results: Results, function: Function, strategy: str, build: str) -> Series:
    """The search for growth keeps every run that it made, which gives a far denser curve than the
    stack records do alone."""
    points = {}
    for growth in results.of_case("growth", function, strategy, build):
        for n, peak in growth.get("points", []):
            # The search starts at n = 0, which has no place on a logarithmic axis.
            if n > 0:
                points[n] = Point(n, peak, wording.size(peak))
    largest_stack = results.largest_stack(function)
    thresholds = [threshold_point(record)
                  for record in results.of_case("threshold", function, strategy, build)
                  if record["stack_limit_bytes"] == largest_stack]
    # A program's thresholds may be for several shapes, and its curve is for only one of them.
    threshold = thresholds[0] if len(thresholds) == 1 and thresholds[0].y else None
    for point in map(stack_point, results.of_case("stack", function, strategy, build)):
        # A run that failed at or past the threshold's n needs no remark of its own.
        is_told_by_threshold = point.y is None and threshold and point.x >= (threshold.y or 0)
        if not is_told_by_threshold:
            points[point.x] = point
    return Series(results, function, strategy, build, [points[x] for x in sorted(points)],
                  threshold=threshold)


def series_of(measure: str, results: Results, function: Function, strategy: str,
              build: str) -> list[Series]:
    """One series, or one for each shape of a program's input. It may have no points."""
    if measure == "stack":
        return [stack_series(results, function, strategy, build)]
    by_shape: dict[str, list[Record]] = {}
    for record in results.of_case(MEASURES[measure].stored_as, function, strategy, build):
        by_shape.setdefault(wording.shape(record), []).append(record)
    found = []
    for shape, records in (by_shape or {"": []}).items():
        points = sorted(map(MEASURES[measure].point_of, records), key=lambda point: point.x)
        found.append(Series(results, function, strategy, build, points,
                            shape=shape if len(by_shape) > 1 else ""))
    return found


def all_series(measure: str, results: Results, function: Function, strategies: list[str],
               builds: list[str]) -> list[Series]:
    return [series for strategy in strategies for build in builds
            for series in series_of(measure, results, function, strategy, build)]
