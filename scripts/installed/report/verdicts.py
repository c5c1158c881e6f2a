"""The report on somebody's own code: is it safe, and if not, what takes the stack?"""

import json
import math
import shlex
from collections.abc import Iterator
from dataclasses import replace
from typing import Optional

from . import wording
from .results import Function, Record, Results
from .section import Section
from .table import Cell, Table, tone_of

WORST_FIRST = ["overflows", "inconclusive", "refuses", "fits"]


def worst_first(thresholds: list[Record]) -> list[Record]:
    return sorted(thresholds, key=lambda record: WORST_FIRST.index(record["verdict"]))


def verdict_in_words(record: Record) -> str:
    verdict, completes = record["verdict"], record["completes_at"]
    if verdict == "overflows" and record["overflows_at"] is not None:
        sooner = " or sooner" if wording.may_overflow_sooner(record) else ""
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
             Cell(verdict_in_words(r), tone_of(r)),
             figure(r, "limit_in_every_build" if "limit_in_every_build" in r else "safe_limit"),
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
        place = f"{frame['file']}:{frame['line']}" if frame["file"] else wording.NOT_MEASURED
        module = frame.get("module", "?")
        if not frame["function"] and "offset" in frame:
            module += f"+{frame['offset']:#x}"
        return [Cell(frame["function"] or "?"), Cell(bytes_of(frame)), Cell(place), Cell(module)]

    levels, owner = record.get("cycle_levels"), record.get("process") or case_name(record)
    # A case's module is recbench's own worker.
    columns = 4 if record["kind"] == "program" else 3
    notes = []
    if level := record.get("bytes_per_level"):
        notes.append(f"A level takes {wording.rounded(level, 4)} B.")
    if shape := wording.shape_in_full(record):
        notes.append(f"The input is {shape}.")
    return Table(f"{f'{levels} levels' if levels else 'One level'} of {owner}, outermost first",
                 ["function", "bytes", "calls the next at", "module"][:columns],
                 [row(frame)[:columns] for frame in record["cycle"]], " ".join(notes))


def what_was_run(function: Function, records: list[Record]) -> dict[str, str]:
    commands = dict.fromkeys(shlex.join(r["question"]["command"]) if "question" in r
                             else function.command for r in records) or [function.command]
    inputs = set(map(wording.shape_in_full, records))
    facts = {"Command": "; ".join(commands), "Input": inputs.pop() if len(inputs) == 1 else ""}
    return {label: text for label, text in facts.items() if text}


def badness(record: Record) -> tuple[int, float, int]:
    """The worst sorts first."""
    limit = record["overflows_at"] if record["verdict"] == "overflows" else record["refuses_at"]
    return (WORST_FIRST.index(record["verdict"]), math.inf if limit is None else limit,
            -(record["peak_stack_bytes"] or 0))


def limit_in_every_build(builds: list[Record]) -> Optional[int]:
    """None if nothing overflows, or if some build gives no ground for a limit."""
    limits = [r["completes_at"] if r["verdict"] in ("fits", "refuses") else r["safe_limit"]
              for r in builds]
    overflows = any(record["verdict"] == "overflows" for record in builds)
    return min(limits) if overflows and None not in limits else None


def with_faults(record: Record, faults: list[Record]) -> Record:
    """Code that went wrong in any measure has no safe verdict here, and no limit."""
    own = [fault for fault in faults if case_name(fault) == case_name(record)]
    if not own:
        return record
    said = f"{wording.fault(own[0])} in {own[0]['measure']}"
    if record["verdict"] == "overflows":
        return {**record, "safe_limit": None, "warnings": [*record.get("warnings", []), said]}
    cause = record.get("cause") if record["verdict"] == "inconclusive" else None
    return {**record, "verdict": "inconclusive", "cause": cause or said}


def thresholds_of(results: Results, function: Function) -> list[Record]:
    faults = results.faults(function)
    return [with_faults(record, faults) for record in results.select("threshold", function.name)]


def as_far_as_run(records: list[Record]) -> str:
    ends = [r["completes_at"] for r in records if r["verdict"] == "fits" and r["completes_at"]]
    return f"up to n = {min(ends):,}" if ends else "as far as it was run"


def worst_builds(records: list[Record]) -> list[Record]:
    """One record for each strategy and stack size, the worst first."""
    groups: dict[tuple[str, int], list[Record]] = {}
    for record in sorted(records, key=badness):
        groups.setdefault((record["strategy"], record["stack_limit_bytes"]), []).append(record)
    return [{**builds[0], "limit_in_every_build": limit_in_every_build(builds)}
            for builds in groups.values()]


def safety(results: Results, function: Function) -> Iterator[Section]:
    records = sorted(thresholds_of(results, function), key=lambda record: (
        case_name(record), record["stack_limit_bytes"] or math.inf))
    if not records:
        return
    rows = worst_builds(records)
    worst, has_other_builds = rows[0], len(rows) < len(records)
    if worst["verdict"] == "overflows":
        said = (f"No. On {wording.stack(worst['stack_limit_bytes'])}, {case_name(worst)} "
                f"{verdict_in_words(worst)}.")
        if worst["limit_in_every_build"]:
            said += f" The recommended depth limit there is {worst['limit_in_every_build']:,}."
    elif worst["verdict"] == "inconclusive":
        said = f"That is not known: {case_name(worst)} is {verdict_in_words(worst)}."
    else:
        said = f"Yes, {as_far_as_run(records)}: it fits or refuses in time on every stack below."
    cycles = {r["strategy"]: r for r in sorted(records, key=badness, reverse=True)
              if r.get("cycle")}
    tables = [verdict_table(rows), *map(cycle_table, sorted(cycles.values(), key=badness))]
    if has_other_builds:
        tables[0] = replace(tables[0], title="The verdict on each stack, in the worst build",
                            note="A verdict holds for this shape of input. A limit is half of "
                                 "what completed, and holds in every build that was measured.")
        tables.append(replace(verdict_table(records), title="Every build", is_folded=True))
    yield Section(f"safe-{results.place_of(function)}", f"Is {function.name} safe?", said,
                  tables=tables, facts=what_was_run(function, records))


def functions_in(record: Record) -> str:
    names = [frame["function"] or frame.get("module", "?") for frame in record.get("cycle") or []]
    return ", ".join(dict.fromkeys(names))


def shapes(results: Results, function: Function) -> Iterator[Section]:
    """For a program with many shapes. Only they have verdicts: the program has none."""
    records = worst_first(thresholds_of(results, function))
    overflows = {json.dumps([r.get(field) for field in ("shape", "generate", "sample")]): r
                 for r in records if r["verdict"] == "overflows"}
    if overflows:
        said = f"{len(overflows)} of the shapes below overflow{'s' * (len(overflows) == 1)} it."
    elif any(record["verdict"] == "inconclusive" for record in records):
        said = "None was seen to, but some of the shapes below are inconclusive."
    else:
        said = f"None of the shapes below does, {as_far_as_run(records)}."
    if results.context.get("samples"):
        said += f" Samples: {results.context['samples']:,}; runs: {results.context['runs']:,}."
    if results.context.get("untried"):
        said += f" Constructs in them that were not tried: {results.context['untried']:,}."
    rows = [[Cell(wording.shape(r)), Cell(wording.stack(r["stack_limit_bytes"])),
             Cell(verdict_in_words(r), tone_of(r)),
             Cell(f"{r['safe_limit']:,}" if r.get("safe_limit") else wording.NOT_MEASURED),
             Cell(wording.rounded(r["bytes_per_level"], 4) if r.get("bytes_per_level")
                  else wording.NOT_MEASURED), Cell(functions_in(r))] for r in records]
    table = Table("The verdict on each shape",
                  ["what repeats", "stack", "verdict", "recommended limit", "bytes a level",
                   "functions"], rows,
                  "A construct that is in no sample was not tried. "
                  "A limit is half of what completed.")
    yield Section(f"shapes-{results.place_of(function)}",
                  f"Which inputs overflow {function.name}?", said,
                  tables=[table, *(cycle_table(r) for r in overflows.values() if r.get("cycle"))],
                  facts=what_was_run(function, records))


def verdicts(results: Results, function: Function) -> Iterator[Section]:
    inputs = {case_name(record) for record in results.select("threshold", function.name)}
    has_shapes = results.of_programs and (len(inputs) > 1 or "samples" in results.context)
    return (shapes if has_shapes else safety)(results, function)
