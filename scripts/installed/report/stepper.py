"""Turns stored traces into the states that the stepper shows."""

import re
from dataclasses import dataclass, replace
from typing import Optional

from . import wording
from .results import Function, Record, Results, Strategy
from .source import NO_EXCERPT, Excerpt, Source

# Code that makes no traced call on the stack still runs in a frame there.
ONE_FRAME = "the running frame"


@dataclass(frozen=True)
class Frame:
    text: str
    line: int = -1  # of its trace point
    calls_made: int = 0


@dataclass(frozen=True)
class State:
    said: str
    stack: list[str]  # outermost first
    heap: list[str]
    runs_on_heap: bool
    stack_bytes: Optional[int]  # only where it agrees with the measured code
    source: Excerpt


@dataclass(frozen=True)
class Run:
    strategy: str
    build: str
    states: list[State]
    frame_bytes: dict[str, int]  # by function
    parameters: list[str]  # of the first function that is called
    measured: str

    def deepest(self) -> State:
        return max(self.states, key=lambda state: len(state.stack) + len(state.heap))


def callee_in(text: str) -> str:
    """sum, from "bounce to sum(3, 4)"."""
    return "".join(re.findall(r"(\w+)\(", text)[:1])


def frame_sizes(trace: Record, growth: Optional[Record]) -> dict[str, int]:
    """Trace points can change a frame. So these count only if they add up to a measured level."""
    calls = [step for step in trace["lines"] if step["event"] == "call" and not step.get("on_heap")]
    sizes = {callee_in(outer["text"]): inner["stack_bytes"] - outer["stack_bytes"]
             for outer, inner in zip(calls, calls[1:]) if inner["depth"] > outer["depth"]}
    level = (growth or {}).get("bytes_per_level") or 0
    return sizes if abs(sum(sizes.values()) - level) < 0.01 * level else {}


def line_to_show(source: Source, step: Record, caller: Optional[Frame]) -> int:
    line = step["line"] - 1
    heading = source.function_around(line)[0]
    is_bounce = step["event"] in ("step", "replace") and (
        callee_in(step["text"]) == callee_in(source.lines[heading]))
    if step["event"] != "call" and not is_bounce:
        return source.statement_at(line)
    call = (source.call_of(callee_in(step["text"]), caller.line, caller.calls_made)
            if caller and source.has(caller.line) else None)
    return heading if call is None else call


def states_of(trace: Record, source: Source, sizes: dict[str, int]) -> list[State]:
    states: list[State] = []
    frames: list[Frame] = []
    heap: list[str] = []
    previous: Optional[Frame] = None
    for step in trace["lines"]:
        said, event, depth = step["text"], step["event"], step["depth"]
        here = Frame(said, step.get("line", 0) - 1)
        caller = frames[-1] if frames else previous if event in ("step", "replace") else None
        if event == "call":
            frames = [*(replace(f, calls_made=f.calls_made + (f is caller))
                        for f in frames[:depth]), here]
        elif event == "return":
            said = f"{frames[-1].text if frames else 'it'} returns {said}"
        elif event == "push":
            heap = [*heap, said.partition(" ")[2]]
        elif event == "pop":
            heap = heap[:-1]
        elif event == "replace":
            heap = [*heap[:-1], said[said.find(callee_in(said) + "("):]]
        excerpt = (source.excerpt(line_to_show(source, step, caller)) if source.has(here.line)
                   else NO_EXCERPT)
        texts = [frame.text for frame in frames]
        known = [sizes[name] for name in map(callee_in, texts) if name in sizes]
        if step.get("on_heap"):
            states.append(State(said, [ONE_FRAME], [*heap, *texts], True, None, excerpt))
        else:
            total = sum(known) if texts and len(known) == len(texts) else None
            states.append(State(said, texts or [ONE_FRAME], heap, False, total, excerpt))
        if event == "return":
            frames = frames[:depth]
        previous = here
    result = f": {trace['function']}({trace['n']}) = {trace['value']}" if "value" in trace else ""
    return [*states, State(f"done{result}", [], [], False, None, NO_EXCERPT)]


def measured(growth: Optional[Record], peak: Optional[Record]) -> str:
    said = [f"Its stack is {wording.growth(growth)}."] if not wording.failure(growth) else []
    if peak and "peak_heap_bytes" in peak:
        said.append(f"At n = {peak['n']:,} it takes {wording.size(peak['peak_stack_bytes'])} of "
                    f"stack and {wording.size(peak['peak_heap_bytes'])} of heap.")
    return " ".join(said)


def run_of(results: Results, function: Function, strategy: Strategy, trace: Record) -> Run:
    case = {"strategy": strategy.name, "build": trace["build"]}
    growth = results.one("growth", function.name, **case)
    sizes, source = frame_sizes(trace, growth), Source(strategy.source)
    first_line = trace["lines"][0].get("line", 0) - 1
    return Run(strategy.name, trace["build"], states_of(trace, source, sizes), sizes,
               source.parameters_around(first_line) if source.has(first_line) else [],
               measured(growth, results.one("stack", function.name, n=function.typical_n, **case)))


def runs_of(results: Results, function: Function) -> list[Run]:
    """Without the optimiser and with it, in the function's order."""
    builds = dict.fromkeys(filter(None, [results.unoptimised_build(), results.main_build]))
    traces = [(strategy, results.one("trace", function.name, strategy=strategy.name, build=build))
              for build in builds for strategy in function.strategies]
    return [run_of(results, function, strategy, trace) for strategy, trace in traces
            if trace and trace.get("lines")]


def three_kinds(runs: list[Run]) -> list[Run]:
    """The first that keeps its frames on the stack, on the heap, and nowhere."""
    kinds = [[run for run in runs if len(run.deepest().stack) > 1],
             [run for run in runs if len(run.deepest().heap) > 1],
             [run for run in runs if run.build == runs[-1].build
              and len(run.deepest().stack) == 1 and not run.deepest().heap]]
    return [found[0] for found in kinds if found]
