"""Finds places in a strategy's source, for the stepper and the machine-code listings.

It does not parse C. It relies on the layout of the built-in functions: a function's heading starts
in the first column, its closing brace does too, and a trace point shares no line with other code.
"""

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

    def heading_above(self, line: int) -> int:
        """The first line of the function that holds this line."""
        while line > 0 and not re.match(r"\w", self.lines[line]):
            line -= 1
        return line

    def function_name_at(self, line: int) -> str:
        """The name of the function that holds this line, or "" if none does."""
        found = re.search(r"(\w+)\((?!\()", self.lines[self.heading_above(line)])
        return found[1] if found else ""

    def function_around(self, line: int) -> range:
        closing_braces = [number for number in range(line, len(self.lines))
                          if self.lines[number].startswith("}")]
        return range(self.heading_above(line), min(closing_braces, default=line) + 1)

    def code_around(self, line: int) -> list[int]:
        """The lines of the function that holds this line, without its trace points."""
        code = []
        in_trace_point = False
        for number in self.function_around(line):
            text = self.lines[number].strip()
            if in_trace_point or text.startswith("TRACE"):
                in_trace_point = not text.endswith(";")
            else:
                code.append(number)
        return code

    def statement_at(self, trace_point: int) -> int:
        """The line of code that a trace point describes. That is usually the one before it. But a
        trace point cannot follow a return, and has nothing before it at the start of a block."""
        code = self.code_around(trace_point)
        before = max((line for line in code if line < trace_point), default=trace_point)
        after = min((line for line in code if line > trace_point), default=before)
        starts_a_block = self.lines[before].endswith("{")
        precedes_a_return = self.lines[after].lstrip().startswith("return")
        return after if starts_a_block or precedes_a_return else before

    def call_of(self, callee: str, from_line: int, earlier_calls: int) -> Optional[int]:
        """The line on which the function around `from_line` calls the callee. If it has several,
        `earlier_calls` says how many it has already made."""
        name = re.escape(callee)
        # A trampoline's step does not make the call. It returns {callee, ...} to the driver.
        by_name = rf"\b{name}\(|\{{{name},"
        through_a_pointer = r"->\w+\("
        heading = self.heading_above(from_line)
        body = [line for line in self.code_around(from_line) if line != heading]
        for pattern in by_name, through_a_pointer:
            calls = [line for line in body if re.search(pattern, self.lines[line])]
            if calls:
                return calls[earlier_calls % len(calls)]
        return None

    def excerpt(self, line: int) -> Excerpt:
        code = self.code_around(line)
        return Excerpt([self.lines[number] for number in code],
                       code.index(line) if line in code else -1)

    def parameters_around(self, line: int) -> list[str]:
        _, _, parameters = self.lines[self.heading_above(line)].partition("(")
        return re.findall(r"(\w+)[,)]", parameters)
