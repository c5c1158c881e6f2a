"""A table, as the page, the Markdown and the terminal all take it."""

from dataclasses import dataclass, field
from typing import Optional

from . import wording
from .results import FAULTS, Record

# By verdict, growth class or status. Anything else means that the stack grows.
TONES = {"fits": "good", "refuses": "good", "stack-limit": "good", "constant": "good",
         "logarithmic": "good", "inconclusive": "aside"}


@dataclass(frozen=True)
class Cell:
    text: str
    tone: str = ""  # good, grows, bad or aside; the page gives each a colour
    link: str = ""  # the anchor of a strategy's source
    is_code: bool = False  # its spaces matter, and it may be too long for one line


@dataclass(frozen=True)
class Table:
    title: str
    headings: list[str]
    rows: list[list[Cell]]
    note: str = ""
    is_folded: bool = False
    commands: list[str] = field(default_factory=list)  # for each row, what repeats it, or ""

    def as_text(self) -> str:
        """Returns the title and the aligned columns, without the note."""
        lines = [self.headings, *([cell.text for cell in row] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines)]
        aligned = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join(map(wording.printable, [self.title, "", *aligned]))


def table_of_columns(title: str, columns: dict[str, list[Cell]], note: str = "") -> Table:
    """Makes a table from cells by heading, without any column in which nothing was measured."""
    kept = {heading: cells for heading, cells in columns.items()
            if any(cell.text != wording.NOT_MEASURED for cell in cells)}
    return Table(title, list(kept), [list(row) for row in zip(*kept.values())], note)


def tone_of(record: Optional[Record]) -> str:
    if record is None:
        return "aside"
    if record["status"] in FAULTS:
        return "bad"
    return TONES.get(record.get("verdict") or record.get("growth") or record["status"], "grows")


def failure_cell(record: Optional[Record]) -> Cell:
    return Cell(wording.failure_in_a_word(record), tone_of(record))


def figure_cell(record: Optional[Record], name: str) -> Cell:
    if record is None or wording.failure(record):
        return failure_cell(record)
    if name not in record:
        return Cell(wording.NOT_MEASURED, "aside")
    if name.endswith("_bytes"):
        return Cell(wording.size(record[name]))
    if name.endswith("_ns"):
        return Cell(wording.duration(record[name]))
    return Cell(f"{record[name]:,}")
