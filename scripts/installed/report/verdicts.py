"""The report on somebody's own code: is it safe, and if not, what takes the stack?"""

import math
from collections.abc import Iterator

from . import wording
from .answer import Cell, Table, answer_for, tone_of
from .results import Function, Record, Results
from .section import Section, figure_for

MOST_FUNCTIONS_DRAWN = 3


def verdict_in_words(record: Record) -> str:
    verdict, completes = record["verdict"], record["completes_at"]
    if verdict == "overflows" and record["overflows_at"] is not None:
        sooner = " or sooner" if record["status"] == "too-slow" else ""
        return f"overflows at {record['overflows_at']:,}{sooner}"
    if verdict == "refuses" and record["refuses_at"] is not None:
        return f"refuses at {record['refuses_at']:,}"
    if verdict == "fits" and completes is not None:
        return f"fits up to {completes:,}"
    return f"{verdict}: {record['cause']}" if record.get("cause") else str(verdict)


def verdict_table(records: list[Record]) -> Table:
    def figure(record: Record, field: str) -> Cell:
        value = record.get(field)
        return Cell(wording.NOT_MEASURED if not value
                    else wording.size(value) if field.endswith("_bytes") else f"{value:,}")

    def stack_used(record: Record) -> Cell:
        used, own = figure(record, "peak_stack_bytes"), record.get("own_stack_bytes")
        return Cell(f"{used.text} of a thread's {wording.size(own)}") if own else used

    rows = [[Cell(case_name(r)), Cell(wording.stack(r["stack_limit_bytes"])),
             Cell(verdict_in_words(r), tone_of(r)), figure(r, "safe_limit"),
             stack_used(r), figure(r, "tried_to"),
             Cell("; ".join(r.get("warnings", [])))]
            for r in records]
    note = "A verdict holds for this build and this shape of input."
    if any(record.get("safe_limit") for record in records):
        note += " The limit is half of what completed."
    headings = ["case", "stack", "verdict", "recommended limit", "most stack used", "tried up to",
                *(["warnings"] if any(record.get("warnings") for record in records) else [])]
    return Table("The verdict on each stack", headings, [row[:len(headings)] for row in rows], note)


def case_name(record: Record) -> str:
    is_program = record["kind"] == "program"
    return str(record["function"]) if is_program else f"{record['strategy']} {record['build']}"


def bytes_of(frame: Record) -> str:
    return "inlined" if frame.get("inlined") else str(frame["bytes"] or "?")


def cycle_table(record: Record) -> Table:
    def row(frame: Record) -> list[Cell]:
        place = f"{frame['file']}:{frame['line']}" if frame["file"] else frame.get("module", "?")
        return [Cell(frame["function"] or "?"), Cell(bytes_of(frame)), Cell(place)]

    levels, owner = record.get("cycle_levels"), record.get("process") or case_name(record)
    return Table(f"{f'{levels} levels' if levels else 'One level'} of {owner}, "
                 "outermost first", ["function", "bytes", "calls the next at"],
                 [row(frame) for frame in record["cycle"]])


def safety(results: Results, function: Function) -> Iterator[Section]:
    records = sorted(results.select("threshold", function.name), key=lambda record: (
        record["build"] != results.main_build, case_name(record),
        record["stack_limit_bytes"] or math.inf))
    if not records:
        return
    unsafe = [record for record in records if record["verdict"] not in ("fits", "refuses")]
    overflows = [record for record in unsafe if record["verdict"] == "overflows"]
    if overflows:
        worst = min(overflows, key=lambda record: record["overflows_at"] or 0)
        said = (f"No. On {wording.stack(worst['stack_limit_bytes'])}, {case_name(worst)} "
                f"{verdict_in_words(worst)}.")
        if worst.get("safe_limit"):
            said += f" The recommended depth limit there is {worst['safe_limit']:,}."
    elif unsafe:
        said = f"That is not known: {case_name(unsafe[0])} is {verdict_in_words(unsafe[0])}."
    else:
        said = "Yes, as far as it was run: it fits or refuses in time on every stack below."
    cycles = {case_name(record): record for record in records if record.get("cycle")}
    yield Section(f"safe-{results.functions.index(function)}", f"Is {function.name} safe?", said,
                  tables=[verdict_table(records), *map(cycle_table, cycles.values())])


def comparison(results: Results, function: Function) -> Iterator[Section]:
    is_drawn = results.functions.index(function) < MOST_FUNCTIONS_DRAWN
    if any(results.select(measure, function.name) for measure in ("growth", "time", "stack")):
        yield Section(f"compared-{results.functions.index(function)}",
                      f"How does {function.name} grow, and what does it cost?", "",
                      figures=[figure_for(kind, function) for kind in ("stack", "depth", "cost")
                               if is_drawn],
                      tables=[answer_for(results, function)])


def verdicts_for(results: Results) -> list[Section]:
    return [section for part in (safety, comparison) for function in results.functions
            for section in part(results, function)]
