"""Which figures a set of results gets, and under which question."""

import gc
import multiprocessing
import signal
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Optional

from .canvas import Drawing, as_png, as_svg, use_look
from .grid_figures import answer_figure, tail_call_figure
from .memory_figures import depth_figure, heap_figure, stack_figure
from .ownership import figure_name
from .results import Function, Results
from .time_figures import algorithm_figure, outside_figure, ratio_figure, time_figure

QUESTIONS = {
    "stack": "How does the stack grow?",
    "depth": "How deep can each go?",
    "cost": "What does each way out cost?",
    "tail-calls": "Which tail calls survive?",
    "algorithm": "Algorithm or tail position?",
    "heap": "Where did the stack go?",
    "outside": "Does the outside view agree?",
}


@dataclass(frozen=True)
class Plan:
    name: str
    question: str
    function: str  # whose section it goes in; empty for the front of the report
    draw: Callable[[], Optional[Drawing]]


@dataclass(frozen=True)
class Picture:
    name: str
    question: str
    function: str
    title: str
    finding: str
    svg: bytes
    png: bytes


def plans_of_function(results: Results, function: Function) -> Iterator[Plan]:
    def plan(kind: str, question: str, draw: Callable[..., Optional[Drawing]], *more: str,
             front: bool = function is results.headline) -> Plan:
        return Plan(figure_name(kind, function.name), question, "" if front else function.name,
                    partial(draw, results, function, *more))

    if function.gallery:
        yield plan("matrix", "tail-calls", tail_call_figure, front=True)
        return
    yield plan("stack", "stack", stack_figure, results.main_build)
    plain = results.unoptimised_build()
    if function is results.headline and plain and plain != results.main_build:
        yield plan("unoptimised-stack", "stack", stack_figure, plain)
    yield plan("depth", "depth", depth_figure)
    yield plan("cost", "cost", ratio_figure)
    yield plan("time", "cost", time_figure)
    yield plan("algorithm", "algorithm", algorithm_figure, front=True)
    yield plan("heap", "heap", heap_figure)
    yield plan("outside", "outside", outside_figure)


def plans_for(results: Results) -> list[Plan]:
    return [Plan("answer", "answer", "", partial(answer_figure, results)),
            *(plan for f in results.functions for plan in plans_of_function(results, f))]


def render(plan: Plan) -> Optional[Picture]:
    """None if the results hold nothing for it."""
    use_look()
    # The SVG keeps such a character as text, and a browser has a font for it.
    warnings.filterwarnings("ignore", "Glyph .* missing")
    drawing = plan.draw()
    if drawing is None:
        return None
    png = as_png(drawing.figure)
    drawing.figure.set_layout_engine("none")  # laid out once, for both formats
    return Picture(plan.name, plan.question, plan.function, drawing.title, drawing.finding,
                   as_svg(drawing.figure), png)


def prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A figure is many small objects, and looking for cycles among them is a tenth of the work.
    gc.set_threshold(200_000)


def pictures_for(results: Results) -> list[Picture]:
    workers = min(4, multiprocessing.cpu_count())
    with multiprocessing.Pool(workers, prepare_worker) as pool:
        return [picture for picture in pool.map(render, plans_for(results), 1) if picture]
