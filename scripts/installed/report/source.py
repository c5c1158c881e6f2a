"""Finds places in a strategy's source, which is laid out as the textbook's is."""

import re
from dataclasses import dataclass
from typing import Optional


@dataclass(frozen=True)
class Excerpt:
    """A whole function, without its trace points."""
    lines: list[str]
    current: int  # the position of the line to highlight, or -1


NO_EXCERPT = Excerpt([], -1)


class Source:
    """Lines are counted from 0."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")

    def has(self, line: int) -> bool:
        return 0 <= line < len(self.lines)

    def is_trace_point(self, line: int) -> bool:
        return self.lines[line].lstrip().startswith("TRACE")

    def function_around(self, line: int) -> range:
        first = next((i for i in range(line, -1, -1) if re.match(r"\w", self.lines[i])), 0)
        last = next((i for i in range(line, len(self.lines)) if self.lines[i].startswith("}")),
                    line)
        return range(first, last + 1)

    def statement_at(self, trace_point: int) -> int:
        """What a trace point tells of: the return after it, or else the statement before it, or
        else the first of its block."""
        code = [i for i in self.function_around(trace_point) if not self.is_trace_point(i)]
        before = max((i for i in code if i < trace_point), default=trace_point)
        after = min((i for i in code if i > trace_point), default=before)
        is_first = self.lines[before].endswith("{")
        return after if is_first or self.lines[after].lstrip().startswith("return") else before

    def call_of(self, name: str, from_line: int, earlier_calls: int) -> Optional[int]:
        """Where the function around `from_line` calls that one, or returns a thunk of it."""
        calls = [i for i in self.function_around(from_line)[1:] if not self.is_trace_point(i)
                 and re.search(rf"\b{re.escape(name)}\(|\{{{re.escape(name)},", self.lines[i])]
        through_pointers = [i for i in self.function_around(from_line)
                            if re.search(r"->\w+\(", self.lines[i])]
        found = calls or through_pointers
        return found[earlier_calls % len(found)] if found else None

    def excerpt(self, line: int) -> Excerpt:
        code = [i for i in self.function_around(line) if not self.is_trace_point(i)]
        return Excerpt([self.lines[i] for i in code], code.index(line) if line in code else -1)

    def parameters_around(self, line: int) -> list[str]:
        return re.findall(r"(\w+)[,)]", self.lines[self.function_around(line)[0]].partition("(")[2])
