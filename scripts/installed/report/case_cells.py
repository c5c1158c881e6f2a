"""The cells that a table can show for one case: one strategy of a function, in one build."""

from dataclasses import dataclass, replace
from typing import Optional

from . import wording
from .results import Function, Record, Results, Strategy
from .table import Cell, failure_cell, figure_cell, tone_of


def ratio_cell(record: Optional[Record]) -> Cell:
    """Shows a time as its ratio to the reference strategy, or as a duration if it has no ratio."""
    if record is None or wording.failure(record):
        return failure_cell(record)
    if record.get("stateful"):
        return Cell("stateful", "aside")
    if not record.get("ratio"):
        return figure_cell(record, "median_ns")
    if record.get("other_algorithm"):
        return Cell(f"{wording.time_ratio(record)} *", "aside")
    return Cell(wording.time_ratio(record))


@dataclass(frozen=True)
class Case:
    results: Results
    function: Function
    strategy: Strategy
    build: str

    def in_build(self, build: str) -> "Case":
        return replace(self, build=build)

    def records(self, measure: str) -> list[Record]:
        return self.results.of_case(measure, self.function, self.strategy.name, self.build)

    def record(self, measure: str, **fields: object) -> Optional[Record]:
        for record in self.records(measure):
            if all(record.get(name) == value for name, value in fields.items()):
                return record
        return None

    def typical(self, measure: str) -> Optional[Record]:
        return self.record(measure, n=self.function.typical_n)

    def name(self) -> Cell:
        return Cell(self.strategy.name,
                    link=self.results.source_anchor(self.function, self.strategy.name))

    def figure(self, measure: str, field: str) -> Cell:
        """Shows one number of the record at the typical n."""
        return figure_cell(self.typical(measure), field)

    def ratio(self) -> Cell:
        return ratio_cell(self.typical("time"))

    def heap(self) -> Cell:
        """The heap is said to grow if it gains a byte or more for each step of n."""
        cell = self.figure("stack", "peak_heap_bytes")
        runs = [record for record in self.records("stack") if "peak_heap_bytes" in record]
        # figure_cell gives a cell a tone only if it has no number to show.
        if cell.tone or len(runs) < 2:
            return cell
        # The records are in order of n.
        gained = runs[-1]["peak_heap_bytes"] - runs[0]["peak_heap_bytes"]
        steps = runs[-1]["n"] - runs[0]["n"]
        return Cell(f"grows: {cell.text}", "grows") if gained >= steps else Cell(cell.text, "good")

    def growth(self) -> Cell:
        if self.build in self.strategy.unavailable:
            return Cell(f"not in {self.build}", "aside")
        return Cell(wording.growth(self.record("growth")), tone_of(self.record("growth")))

    def threshold_record(self, stack: Optional[int]) -> Optional[Record]:
        return self.record("threshold", stack_limit_bytes=stack)

    def threshold(self, stack: Optional[int]) -> Cell:
        record = self.threshold_record(stack)
        return Cell(wording.threshold(record), tone_of(record))


def cases_of(results: Results, function: Function) -> list[Case]:
    """Returns a case for each strategy of the function, in the main build."""
    return [Case(results, function, strategy, results.main_build)
            for strategy in function.strategies]
