"""Turns stored call traces into the states that the report's stepper shows.

A call trace is a list of events from one small run: `call`, `return` and `step` on the stack, and
`push`, `pop` and `replace` of a frame on the heap. Replaying them gives one state for each event.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Optional

from . import wording
from .results import Function, Record, Results, Strategy
from .source import NO_EXCERPT, Excerpt, Source

# Code that makes no traced call on the stack still runs in a frame there.
ONE_FRAME = "one frame"


@dataclass
class Frame:
    text: str
    line: int  # of its trace point
    calls_made: int = 0


@dataclass(frozen=True)
class State:
    said: str  # what has just happened
    stack: list[str]  # outermost first
    heap: list[str]
    ending_on_heap: Optional[int]  # the position of a frame that is used for the last time
    runs_on_heap: bool
    stack_bytes: Optional[int]  # None where the traced copy's frames are not the measured code's
    source: Excerpt

    def frames_kept_on_heap(self) -> int:
        if self.ending_on_heap is None:
            return len(self.heap)
        return len(self.heap) - 1


@dataclass(frozen=True)
class Run:
    strategy: str
    build: str
    states: list[State]
    frame_bytes: dict[str, int]  # by function
    parameters: list[str]  # of the first function that is called
    measured: str  # a sentence or two on the measured code

    def deepest(self) -> State:
        return max(self.states, key=lambda state: len(state.stack) + state.frames_kept_on_heap())


def callee_in(text: str) -> str:
    """The function that a text such as "bounce to sum(3)" names, or "" if it names none."""
    found = re.search(r"(\w+)\(", text)
    return found[1] if found else ""


def line_of(event: Record) -> int:
    """Counted from 0, or -1 if the event has none."""
    return int(event.get("line", 0) - 1)


def frame_sizes(trace: Record, growth: Optional[Record]) -> dict[str, int]:
    """By function. Trace points can make a frame larger, so the sizes are given only if they add up
    to the bytes per level that were measured without them."""
    calls = [event for event in trace["lines"]
             if event["event"] == "call" and not event.get("on_heap")]
    sizes = {callee_in(outer["text"]): inner["stack_bytes"] - outer["stack_bytes"]
             for outer, inner in pairwise(calls) if inner["depth"] > outer["depth"]}
    measured = (growth or {}).get("bytes_per_level") or 0
    agrees = abs(sum(sizes.values()) - measured) < 0.01 * measured
    return sizes if agrees else {}


class Replay:
    """The frames that exist as the events of one call trace are applied in turn."""

    def __init__(self, source: Source, frame_bytes: dict[str, int]) -> None:
        self.source = source
        self.frame_bytes = frame_bytes
        self.stack: list[Frame] = []
        self.heap: list[str] = []
        self.previous: Optional[Frame] = None  # the last event's

    def caller_of(self, event: Record) -> Optional[Frame]:
        if self.stack:
            return self.stack[-1]
        # A trampoline has no open call. Its previous step asked for this one.
        return self.previous if event["event"] in ("step", "replace") else None

    def line_to_show(self, event: Record) -> int:
        """For a call, the line that made it. For anything else, the statement that just ran."""
        line, callee = line_of(event), callee_in(event["text"])
        heading = self.source.heading_above(line)
        is_bounce = (event["event"] in ("step", "replace")
                     and callee == callee_in(self.source.lines[heading]))
        if event["event"] != "call" and not is_bounce:
            return self.source.statement_at(line)
        caller = self.caller_of(event)
        if not caller or not self.source.has(caller.line):
            return heading
        call = self.source.call_of(callee, caller.line, caller.calls_made)
        return heading if call is None else call

    def add_frames(self, event: Record) -> None:
        text = event["text"]
        if event["event"] == "call":
            if self.stack:
                self.stack[-1].calls_made += 1
            # A tail call that became a jump is no deeper than its caller, and replaces it.
            self.stack[event["depth"]:] = [Frame(text, line_of(event))]
        elif event["event"] == "push":
            # The text is such as "push sum(3)".
            self.heap.append(text.partition(" ")[2])
        elif event["event"] == "replace":
            # The text is such as "bounce to sum(3)".
            self.heap.append(text[text.find(callee_in(text) + "("):])

    def stack_bytes(self) -> Optional[int]:
        functions = [callee_in(frame.text) for frame in self.stack]
        if not functions or any(name not in self.frame_bytes for name in functions):
            return None
        return sum(self.frame_bytes[name] for name in functions)

    def apply(self, event: Record) -> State:
        """The highlighted line may still read a frame that returns, is popped or is replaced. So
        that frame is still in the state, and is removed afterwards."""
        excerpt = NO_EXCERPT
        if self.source.has(line_of(event)):
            excerpt = self.source.excerpt(self.line_to_show(event))
        ending = None
        if event["event"] in ("pop", "replace") and self.heap:
            ending = len(self.heap) - 1
        self.add_frames(event)
        calls = [frame.text for frame in self.stack]
        said = event["text"]
        if event["event"] == "return":
            said = f"{calls[-1] if calls else 'it'} returns {said}"
        if event.get("on_heap"):
            # The code has moved to a stack that it allocated, so its calls are on the heap.
            state = State(said, stack=[ONE_FRAME], heap=self.heap + calls, ending_on_heap=ending,
                          runs_on_heap=True, stack_bytes=None, source=excerpt)
        else:
            state = State(said, stack=calls or [ONE_FRAME], heap=list(self.heap),
                          ending_on_heap=ending, runs_on_heap=False,
                          stack_bytes=self.stack_bytes(), source=excerpt)
        if ending is not None:
            del self.heap[ending]
        if event["event"] == "return":
            del self.stack[event["depth"]:]
        self.previous = Frame(event["text"], line_of(event))
        return state


def states_of(trace: Record, source: Source, frame_bytes: dict[str, int]) -> list[State]:
    replay = Replay(source, frame_bytes)
    states = [replay.apply(event) for event in trace["lines"]]
    result = f": {trace['function']}({trace['n']}) = {trace['value']}" if "value" in trace else ""
    done = State(f"done{result}", stack=[], heap=[], ending_on_heap=None, runs_on_heap=False,
                 stack_bytes=None, source=NO_EXCERPT)
    return [*states, done]


def measurements_in_words(growth: Optional[Record], peak: Optional[Record]) -> str:
    sentences = []
    if not wording.failure(growth):
        sentences.append(f"Its stack is {wording.growth(growth)}.")
    if peak and "peak_heap_bytes" in peak:
        sentences.append(f"At n = {peak['n']:,} it takes {wording.size(peak['peak_stack_bytes'])} "
                         f"of stack and {wording.size(peak['peak_heap_bytes'])} of heap.")
    return " ".join(sentences)


def run_of(results: Results, function: Function, strategy: Strategy, trace: Record) -> Run:
    case = {"strategy": strategy.name, "build": trace["build"]}
    growth = results.one("growth", function.name, **case)
    peak = results.one("stack", function.name, n=function.typical_n, **case)
    frame_bytes = frame_sizes(trace, growth)
    source = Source(strategy.source)
    first_line = line_of(trace["lines"][0])
    parameters = source.parameters_around(first_line) if source.has(first_line) else []
    return Run(strategy.name, trace["build"], states_of(trace, source, frame_bytes), frame_bytes,
               parameters, measurements_in_words(growth, peak))


def builds_to_step(results: Results, strategy: Strategy) -> list[str]:
    """The builds that the plots show. A strategy that none of those can compile is shown in the
    builds that can."""
    for builds in results.plotted_builds(), results.build_names:
        available = [build for build in builds if build not in strategy.unavailable]
        if available:
            return available
    return []


def runs_of(results: Results, function: Function) -> list[Run]:
    """The strategies come in the function's order, each without the optimiser and then with it."""
    return [run_of(results, function, strategy, trace)
            for strategy in function.strategies for build in builds_to_step(results, strategy)
            for trace in results.of_case("trace", function, strategy.name, build)
            if trace.get("lines")]


def contrasting_runs(runs: list[Run]) -> list[Run]:
    """Chooses up to three runs, to show the places where unfinished calls can be kept. In this
    order, they are the first run that keeps them on the stack, the first that keeps them on the
    heap, and the first that keeps none. A kind of which there is no run is left out."""
    on_the_stack = [run for run in runs if len(run.deepest().stack) > 1]
    on_the_heap = [run for run in runs if run.deepest().frames_kept_on_heap() > 1]
    nowhere = [run for run in runs if len(run.deepest().stack) == 1 and not run.deepest().heap]
    return [kind[0] for kind in (on_the_stack, on_the_heap, nowhere) if kind]
