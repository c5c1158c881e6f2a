"""The table that sets hyperfine's times beside recbench's own."""

from typing import Optional

from . import wording
from .results import Function, Record, Results
from .table import Cell, Table

# A process whose work is less than this many times its start-up mostly measures the start-up.
LEAST_WORK_PER_START_UP = 5


def measures_the_work(record: Record, start_up_ns: float) -> bool:
    return bool(record["median_ns"] - start_up_ns >= LEAST_WORK_PER_START_UP * start_up_ns)


def start_up_of(results: Results, function: Function) -> Optional[float]:
    record = results.one("hyperfine", function.name, n=0, status="ok")
    return record["median_ns"] if record else None


def rows_of(results: Results, function: Function) -> list[list[Cell]]:
    start_up = start_up_of(results, function)
    if start_up is None:
        return []
    rows = []
    for strategy in function.strategies:
        for record in results.of_case("hyperfine", function, strategy.name, results.main_build):
            if record["status"] != "ok" or not measures_the_work(record, start_up):
                continue
            inside, stack = record.get("in_process_ns"), record.get("stack_bytes")
            rows.append([
                Cell(f"{function.name} {strategy.name}"),
                Cell(f"{record['n']:,}"),
                Cell(wording.size(stack) if stack else wording.NOT_MEASURED),
                Cell(wording.duration(record["median_ns"])),
                Cell(wording.duration(start_up)),
                Cell(wording.duration(record["median_ns"] - start_up)),
                Cell(wording.duration(inside) if inside else wording.NOT_MEASURED)])
    return rows


def outside_table(results: Results) -> Table:
    return Table(f"Whole processes at {results.main_build}, timed by hyperfine",
                 ["case", "n", "stack", "whole process", "start-up", "less start-up",
                  "first call, timed by recbench"],
                 [row for function in results.functions for row in rows_of(results, function)],
                 f"Timed on {results.cpu}. Each case has its own n, so compare times along a row, "
                 "and not down a column. A whole process also counts its heap, checks the value, "
                 "prints it and gives its memory back.")
