"""A table, as the page, the Markdown and the terminal all take it."""

from dataclasses import dataclass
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


@dataclass(frozen=True)
class Table:
    title: str
    headings: list[str]
    rows: list[list[Cell]]
    note: str = ""
    is_folded: bool = False

    def as_text(self) -> str:
        """Without its note."""
        lines = [self.headings, *([cell.text for cell in row] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines)]
        aligned = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join(map(wording.printable, [self.title, "", *aligned]))


def table_of_columns(title: str, columns: dict[str, list[Cell]], note: str = "") -> Table:
    """It leaves out a column in which nothing was measured."""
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


def figure_cell(record: Optional[Record], field: str) -> Cell:
    if record is None or wording.failure(record):
        return failure_cell(record)
    if field not in record:
        return Cell(wording.NOT_MEASURED, "aside")
    if field.endswith("_bytes"):
        return Cell(wording.size(record[field]))
    if field.endswith("_ns"):
        return Cell(wording.duration(record[field]))
    return Cell(f"{record[field]:,}")
