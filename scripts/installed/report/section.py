"""One part of a report: a heading, some text, and what shows it."""

from dataclasses import dataclass, field
from typing import NamedTuple, Optional

from .results import Function, Record
from .table import Table


class FigureKey(NamedTuple):
    kind: str
    function: str = ""  # the overview is of several, and so has none


@dataclass(frozen=True)
class Instruction:
    source: str  # the line of C, if this is the first instruction to come from it
    text: str
    mark: str


@dataclass(frozen=True)
class Listing:
    title: str
    instructions: list[Instruction]


@dataclass(frozen=True)
class Section:
    """Its parts are shown in the order of these fields."""
    key: str  # its anchor
    heading: str
    text: str = ""
    facts: dict[str, str] = field(default_factory=dict)  # shown as code
    figures: list[FigureKey] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)
    values: list[Record] = field(default_factory=list)  # printed in full
    has_stepper: bool = False
    listings: list[Listing] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    strategies_of: Optional[Function] = None  # whose source and builds are folded below it
    parts: list["Section"] = field(default_factory=list)
    is_folded: bool = False
    is_bad: bool = False


def with_parts(sections: list[Section]) -> list[Section]:
    """Every section, each followed by its parts."""
    return [each for section in sections for each in [section, *with_parts(section.parts)]]
