"""Turns stored traces into the states that the stepper shows, and draws the deepest of them."""

from dataclasses import dataclass
from typing import Optional

from matplotlib.patches import Rectangle

from .canvas import MUTED, TONES, Drawing, clipped, new_figure
from .results import Function, Record, Results

# Code that makes no traced call on the stack still runs in a frame there.
ONE_FRAME = "the running frame"


@dataclass(frozen=True)
class State:
    said: str
    line: int
    stack: list[str]  # outermost first
    heap: list[str]
    stack_bytes: Optional[int]  # not known while it runs on a stack from the heap


@dataclass(frozen=True)
class Run:
    strategy: str
    build: str
    states: list[State]

    def deepest(self) -> State:
        return max(self.states, key=lambda state: len(state.stack) + len(state.heap))


def states_of(trace: Record) -> list[State]:
    states: list[State] = []
    stack: list[str] = []
    heap: list[str] = []
    for step in trace["lines"]:
        said, event, depth = step["text"], step["event"], step["depth"]
        if event == "call":
            stack = [*stack[:depth], said]
        elif event == "return":
            stack = stack[:depth + 1]
            said = f"{stack[-1] if stack else 'it'} returns {said}"
        elif event == "push":
            heap = [*heap, said.partition(" ")[2]]
        elif event == "pop":
            heap = heap[:-1]
        line = step.get("line", 0)
        if step.get("on_heap"):
            states.append(State(said, line, [ONE_FRAME], [*heap, *stack], None))
        else:
            states.append(State(said, line, stack or [ONE_FRAME], heap, step["stack_bytes"]))
    return [*states, State("done", 0, [], [], 0)]


def runs_of(results: Results, function: Function) -> list[Run]:
    """Without the optimiser and with it, in the function's order."""
    builds = dict.fromkeys(filter(None, [results.unoptimised_build(), results.main_build]))
    return [Run(name, build, states_of(trace)) for build in builds
            for name, trace in results.by_strategy("trace", function, build).items()
            if trace.get("lines")]


def three_kinds(runs: list[Run]) -> list[Run]:
    """The first that keeps its frames on the stack, on the heap, and nowhere."""
    kinds = [[run for run in runs if len(run.deepest().stack) > 1],
             [run for run in runs if run.deepest().heap],
             [run for run in runs[::-1] if run.build == runs[-1].build
              and len(run.deepest().stack) == 1 and not run.deepest().heap][::-1]]
    return [found[0] for found in kinds if found]


def frames_figure(results: Results, function: Function) -> Optional[Drawing]:
    runs = three_kinds(runs_of(results, function))
    if not runs:
        return None
    rows = max(len(run.deepest().stack) + len(run.deepest().heap) for run in runs)
    title = f"The frames of {function.name}, at their deepest"
    figure = new_figure(title, 1 + 0.36 * rows, "Orange frames are on the stack, which grows "
                        "downward. Blue ones are on the heap.")
    for axes, run in zip(figure.subplots(1, len(runs), squeeze=False)[0], runs):
        state = run.deepest()
        axes.set(xlim=(0, 1), ylim=(rows - 0.5, -0.5))
        axes.set_title(f"{clipped(run.strategy, 20)}\n{clipped(run.build, 20)}")
        axes.set_axis_off()
        for y, text in enumerate([*state.stack, *state.heap]):
            tone = "grows" if y < len(state.stack) else "good"
            axes.add_patch(Rectangle((0.02, y - 0.45), 0.96, 0.9, facecolor=TONES[tone],
                                     edgecolor=MUTED, linewidth=0.5))
            axes.text(0.5, y, clipped(text, 20), ha="center", va="center")
    return Drawing(figure, title)
