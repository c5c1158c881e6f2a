"""One part of a report: a question, its answer, and what shows it."""

from dataclasses import dataclass, field

from .answer import Table
from .results import Function, Record

# A kind of figure, and the function that it is of.
FigureKey = tuple[str, str]


def figure_for(kind: str, function: Function) -> FigureKey:
    return kind, function.name


@dataclass(frozen=True)
class Section:
    key: str
    question: str
    answer: str
    figures: list[FigureKey] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    listings: list[Record] = field(default_factory=list)
    has_stepper: bool = False
