"""The tables of a report on a user's own code: verdicts, and the frames of a recursion."""

from dataclasses import replace

from . import wording
from .results import FAULTS, Record
from .table import Cell, Table, table_of_columns, tone_of

LIMIT_NOTE = ("A recommended limit is at most half of the largest n that completed. It is a limit "
              "on n, which is the depth of the recursion only if each step of n goes one call "
              "deeper.")


def case_name(record: Record) -> str:
    if record["kind"] != "program":
        return f"{record['strategy']} {record['build']}"
    shape = wording.shape(record)
    return f"{record['function']} {shape}" if shape else str(record["function"])


def verdict_in_words(record: Record) -> str:
    """As the terminal gives it: an overflow is at the n that was run, never at an estimate."""
    verdict = record["verdict"]
    if record.get("untested"):
        return "untested recursion"
    if verdict == "overflows" and record["overflows_at"] is not None:
        sooner = " or sooner" if record.get("or_sooner") else ""
        return f"overflows at {record['overflows_at']:,}{sooner}"
    if verdict == "refuses" and record["refuses_at"] is not None:
        return f"refuses at {record['refuses_at']:,}"
    if verdict == "fits" and record["completes_at"] is not None:
        return f"fits up to {record['completes_at']:,}"
    if verdict == "inconclusive" and record["completes_at"] is not None:
        return f"inconclusive; completes at {record['completes_at']:,}"
    return str(verdict)


def notes_on(record: Record) -> str:
    notes = list(record.get("unmet", []))
    if record["verdict"] != "refuses" and record["refuses_at"] is not None:
        notes.append(f"refuses at {record['refuses_at']:,}")
    notes += record.get("warnings", [])
    if record.get("estimated_at"):
        notes.append(f"the boundary is estimated at about {record['estimated_at']:,}")
    if record["status"] in FAULTS:
        notes.append(wording.fault(record))
    if record.get("cause"):
        # A refusal's cause is what the program printed.
        notes.append(f'"{record["cause"]}"' if record["verdict"] == "refuses" else record["cause"])
    return "; ".join(notes) or wording.NOT_MEASURED


def count_cell(count: int | None) -> Cell:
    return Cell(f"{count:,}" if count else wording.NOT_MEASURED)


def stack_used(record: Record) -> Cell:
    if not record.get("peak_stack_bytes"):
        return Cell(wording.NOT_MEASURED)
    used = wording.size(record["peak_stack_bytes"])
    if record.get("own_stack_bytes"):
        return Cell(f"{used} of a thread's {wording.size(record['own_stack_bytes'])}")
    return Cell(used)


def function_in(frame: Record) -> str:
    name = frame.get("short_function") or frame["function"]
    return name or place_of(frame)


def place_of(frame: Record) -> str:
    if frame["file"] and frame["line"] is not None:
        return f"{frame['file']}:{frame['line']}"
    if "module" in frame and "offset" in frame:
        return f"{frame['module']}+{frame['offset']:#x}"
    return str(frame.get("module", "?"))


def functions_in(record: Record) -> Cell:
    names = dict.fromkeys(map(function_in, record.get("cycle") or []))
    return Cell(", ".join(names) or wording.NOT_MEASURED, is_code=bool(names))


def verdict_table(title: str, records: list[Record], limit_field: str = "safe_limit",
                  note: str = "") -> Table:
    """A row for each record, with the command that repeats it."""
    is_of_programs = records[0]["kind"] == "program"
    if is_of_programs:
        names = [Cell(wording.shape(record) or record["function"], is_code=True)
                 for record in records]
    else:
        names = [Cell(case_name(record)) for record in records]
    columns = {
        "input" if is_of_programs else "case": names,
        "stack": [Cell(wording.stack(record["stack_limit_bytes"])) for record in records],
        "verdict": [Cell(verdict_in_words(record), tone_of(record)) for record in records],
        "recommended limit on n": [count_cell(record.get(limit_field)) for record in records],
        "most stack used": [stack_used(record) for record in records],
        "tried up to": [count_cell(record["tried_to"]) for record in records],
        "functions": [functions_in(record) for record in records],
        "notes": [Cell(notes_on(record), "bad" if record.get("unmet") else "")
                  for record in records],
    }
    if any(record.get(limit_field) for record in records):
        note += f" {LIMIT_NOTE}"
    return replace(table_of_columns(title, columns, note.strip()),
                   commands=[record.get("repeat_command", "") for record in records])


def frame_row(frame: Record) -> list[Cell]:
    size = f"{frame['bytes']:,}" if frame["bytes"] else "?"
    times = f" × {frame['times']}" if "times" in frame else ""
    return [Cell(frame.get("short_function") or frame["function"] or "?", is_code=True),
            Cell(("inlined" if frame.get("inlined") else size) + times),
            Cell(place_of(frame), is_code=True), Cell(frame.get("module", "?"), is_code=True)]


def cycle_table(record: Record) -> Table:
    """The frames that repeat in a recursion. A frame that comes several times is listed once."""
    headings = ["function", "bytes", "calls the next at"]
    # A case's module is only recbench's own worker.
    if record["kind"] == "program":
        headings.append("module")
    rows = [frame_row(frame)[:len(headings)] for frame in record["cycle"]
            if not frame.get("listed_earlier")]
    note = ""
    if record.get("bytes_per_level"):
        note = f"The stack grows by {wording.rounded(record['bytes_per_level'], 4)} B per level."
    levels = f"{record['cycle_levels']} levels" if record.get("cycle_levels") else "One level"
    owner = record.get("process") or case_name(record)
    return Table(f"{levels} of {owner}, outermost first", headings, rows, note)
