"""The report on somebody's own code: is it safe, and if not, what takes the stack?"""

import json
import math
from collections.abc import Iterator

from . import wording
from .answer import Cell, Table, answer_for, tone_of, worst_first
from .results import Function, Record, Results
from .section import Section, figure_for

MOST_FUNCTIONS_DRAWN = 3


def verdict_in_words(record: Record) -> str:
    verdict, completes = record["verdict"], record["completes_at"]
    if verdict == "overflows" and record["overflows_at"] is not None:
        sooner = " or sooner" if record["status"] == "too-slow" else ""
        return f"overflows at {record['overflows_at']:,}{sooner}"
    if verdict == "overflows":
        return "overflows"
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
    if not is_program:
        return f"{record['strategy']} {record['build']}"
    shape = wording.shape(record)
    return f"{record['function']} with {shape}" if shape else str(record["function"])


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


def functions_in(record: Record) -> str:
    names = [frame["function"] or frame.get("module", "?") for frame in record.get("cycle") or []]
    return ", ".join(dict.fromkeys(names))


def shapes(results: Results, function: Function) -> Iterator[Section]:
    """For a program with many shapes. Only they have verdicts: the program has none."""
    records = worst_first(results.select("threshold", function.name))
    overflows = {json.dumps([r.get(field) for field in ("shape", "generate", "sample")]): r
                 for r in records if r["verdict"] == "overflows"}
    if overflows:
        said = f"{len(overflows)} of the shapes below overflow{'s' * (len(overflows) == 1)} it."
    elif any(record["verdict"] == "inconclusive" for record in records):
        said = "None was seen to, but some of the shapes below are inconclusive."
    else:
        said = "None of the shapes below does."
    if results.context.get("samples"):
        said += f" Samples: {results.context['samples']:,}; runs: {results.context['runs']:,}."
    if results.context.get("untried"):
        said += f" Constructs in them that were not tried: {results.context['untried']:,}."
    rows = [[Cell(wording.shape(r)), Cell(wording.stack(r["stack_limit_bytes"])),
             Cell(verdict_in_words(r), tone_of(r)),
             Cell(f"{r['safe_limit']:,}" if r.get("safe_limit") else wording.NOT_MEASURED),
             Cell(functions_in(r))] for r in records]
    table = Table("The verdict on each shape",
                  ["what repeats", "stack", "verdict", "recommended limit", "functions"], rows,
                  "A construct that is in no sample was not tried. "
                  "A limit is half of what completed.")
    yield Section(f"shapes-{results.functions.index(function)}",
                  f"Which inputs overflow {function.name}?", said,
                  tables=[table, *(cycle_table(r) for r in overflows.values() if r.get("cycle"))])


def verdicts(results: Results, function: Function) -> Iterator[Section]:
    inputs = {case_name(record) for record in results.select("threshold", function.name)}
    has_shapes = results.of_programs and (len(inputs) > 1 or "samples" in results.context)
    return (shapes if has_shapes else safety)(results, function)


def comparison(results: Results, function: Function) -> Iterator[Section]:
    is_drawn = results.functions.index(function) < MOST_FUNCTIONS_DRAWN
    if any(results.select(measure, function.name) for measure in ("growth", "time", "stack")):
        yield Section(f"compared-{results.functions.index(function)}",
                      f"How does {function.name} grow, and what does it cost?", "",
                      figures=[figure_for(kind, function) for kind in ("stack", "depth", "cost")
                               if is_drawn],
                      tables=[answer_for(results, function)])


def verdicts_for(results: Results) -> list[Section]:
    return [section for part in (verdicts, comparison) for function in results.functions
            for section in part(results, function)]
