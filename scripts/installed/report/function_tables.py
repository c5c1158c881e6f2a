"""The tables of one function: its main figures, and each strategy's figures in every build."""

from dataclasses import replace

from . import wording
from .case_cells import Case, cases_of, ratio_cell
from .results import FAULTS, Function, Results, Strategy, was_busy
from .table import Cell, Table, figure_cell, table_of_columns, tone_of

OTHER_ALGORITHM = "* This is another algorithm, so its time is not the cost of a strategy."


def deep_ratio_columns(cases: list[Case]) -> dict[str, list[Cell]]:
    """The ratios at the function's deep n, for a repeated call and for a first call."""
    n = cases[0].function.deep_n
    if not n:
        return {}
    return {f"{label}, n = {wording.short_count(n)}":
            [ratio_cell(case.record(measure, n=n)) for case in cases]
            for label, measure in [("repeated call", "time"), ("first call", "cold-time")]}


def threshold_places(results: Results, function: Function) -> dict[str, tuple[int, str]]:
    """The stacks and builds that a table gives a column of thresholds, by heading."""
    stacks = results.threshold_stacks(function)
    places = {f"on {wording.size(stack)}": (stack, results.main_build) for stack in stacks}
    unoptimised = results.unoptimised_build()
    if stacks and unoptimised and unoptimised != results.main_build:
        places[f"on {wording.size(stacks[-1])} at {unoptimised}"] = (stacks[-1], unoptimised)
    return places


def slow_strategy_notes(cases: list[Case]) -> list[str]:
    """For a strategy that cannot finish the typical n, what it took as far as it could go."""
    notes = []
    for case in cases:
        record = case.results.representative_time(case.function, case.strategy.name)
        if record and not case.typical("time"):
            notes.append(f"{case.strategy.name} is too slow for that n. At n = {record['n']:,} it "
                         f"takes {wording.duration(record['median_ns'])}, which is "
                         f"{wording.time_ratio(record)} {record['baseline']}'s time.")
    return notes


def time_notes(results: Results, function: Function, cases: list[Case]) -> list[str]:
    timed = [record for case in cases for measure in ("time", "cold-time")
             for record in case.records(measure)
             if record["n"] in (function.typical_n, function.deep_n)]
    notes = []
    if any(record.get("other_algorithm") for record in timed):
        notes.append(OTHER_ALGORITHM)
    repeated = [record["strategy"] for record in timed
                if record["measure"] == "time" and record["status"] == "ok"]
    notes += wording.kept_memory(function.strategies_that_keep_memory(repeated))
    if was_busy(timed):
        notes.append(wording.BUSY)
    return notes + slow_strategy_notes(cases)


def checking_notes(function: Function) -> list[str]:
    notes = []
    if not function.has_reference:
        notes.append("It has no reference: the strategies had to agree, but nothing else checked "
                     "them.")
    if function.prebuilt:
        notes.append(f"It links prebuilt code ({function.prebuilt}), which keeps its own flags in "
                     "every build.")
    return notes


def title_of(results: Results, function: Function) -> str:
    at_n = f", n = {function.typical_n:,}" if function.typical_n else ""
    return f"{function.name} at {results.main_build}{at_n}"


def main_table(results: Results, function: Function) -> Table:
    if results.of_programs:
        return program_table(results, function)
    cases = cases_of(results, function)
    columns = {
        "strategy": [case.name() for case in cases],
        "time": [case.figure("time", "median_ns") for case in cases],
        f"ratio to {function.baseline}": [case.ratio() for case in cases],
        # The tutorial has these for the built-in functions.
        **(deep_ratio_columns(cases) if results.own_code else {}),
        "instructions": [case.figure("instructions", "instructions") for case in cases],
        "peak stack": [case.figure("stack", "peak_stack_bytes") for case in cases],
        "stack growth": [case.growth() for case in cases],
        "peak heap": [case.heap() for case in cases],
    }
    for heading, (stack, build) in threshold_places(results, function).items():
        columns[heading] = [case.in_build(build).threshold(stack) for case in cases]
    notes = time_notes(results, function, cases) + checking_notes(function)
    if results.ratios(function):
        notes.insert(0, f'Timed on {results.cpu}. "Equal" means within 1% of '
                        f"{function.baseline}, or too close to tell apart.")
    return table_of_columns(title_of(results, function), columns, " ".join(notes))


def program_table(results: Results, function: Function) -> Table:
    """A program has no strategies or builds to set side by side, so each row is a measurement."""
    records = results.select("growth", function.name) + results.select("stack", function.name)
    labels, figures = [], []
    for record in records:
        if record["measure"] == "growth":
            labels.append(Cell("stack growth"))
            figures.append(Cell(wording.growth(record), tone_of(record)))
        else:
            at_n = f" at n = {record['n']:,}" if "n" in record else ""
            labels.append(Cell(f"peak stack{at_n}"))
            figures.append(figure_cell(record, "peak_stack_bytes"))
    causes = [Cell(record.get("cause", wording.NOT_MEASURED)) for record in records]
    stack = results.context.get("stack_limit_bytes")
    table = table_of_columns(
        f"{function.name}, with a stack of {wording.size(stack)}" if stack else function.name,
        {"measure": labels, "result": figures, "notes": causes})
    return replace(table, commands=[record.get("repeat_command", "") for record in records])


def strategy_table(results: Results, function: Function, strategy: Strategy) -> Table:
    """Each row is a measure and each column a build, which keeps it narrow beside the source."""
    cases = [Case(results, function, strategy, build) for build in results.build_names]
    rows = [[Cell("stack growth"), *(case.growth() for case in cases)]]
    for stack in results.threshold_stacks(function):
        rows.append([Cell(f"on {wording.size(stack)}"), *(case.threshold(stack) for case in cases)])
    rows.append([Cell(f"ratio to {function.baseline}"), *(case.ratio() for case in cases)])
    for label, measure, field in [("peak stack", "stack", "peak_stack_bytes"),
                                  ("peak heap", "stack", "peak_heap_bytes"),
                                  ("allocations", "stack", "allocations"),
                                  ("instructions", "instructions", "instructions")]:
        rows.append([Cell(label), *(case.figure(measure, field) for case in cases)])
    measured = [row for row in rows if any(cell.text != wording.NOT_MEASURED for cell in row[1:])]

    notes = []
    if results.select("time", function.name, strategy=strategy.name, other_algorithm=True):
        notes.append(OTHER_ALGORITHM)
    for record in results.select("instructions", function.name, strategy=strategy.name):
        if "cause" in record:
            notes.append(f"There is no instruction count at {record['build']}: {record['cause']}.")
    return Table(f"At n = {function.typical_n:,}", ["", *results.build_names], measured,
                 " ".join(notes))


def faults_table(results: Results) -> Table:
    """Each case that was wrong or crashed, with its first such record."""
    first_faults: dict[str, list[Cell]] = {}
    for record in results.records:
        if record["status"] not in FAULTS:
            continue
        name = record["function"]
        if record["kind"] != "program":
            name += f" {record['strategy']} {record['build']}"
        first_faults.setdefault(name, [Cell(name), Cell(wording.fault(record), "bad"),
                                       Cell(record.get("cause", ""))])
    return Table("Wrong values and crashes", ["case", "status", "cause"],
                 [first_faults[name] for name in sorted(first_faults)])
