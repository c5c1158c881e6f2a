"""One part of a report: a question, its answer, and what shows it."""

from dataclasses import dataclass, field

from .answer import Table
from .results import Function

# A kind of figure, and the function that it is of.
FigureKey = tuple[str, str]


def figure_for(kind: str, function: Function) -> FigureKey:
    return kind, function.name


@dataclass(frozen=True)
class Instruction:
    source: str  # the line of C, if it is the first instruction to come from that
    text: str
    mark: str


@dataclass(frozen=True)
class Listing:
    title: str
    instructions: list[Instruction]


@dataclass(frozen=True)
class Section:
    key: str
    question: str
    answer: str
    figures: list[FigureKey] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)  # shown as code, under the answer
    has_stepper: bool = False
