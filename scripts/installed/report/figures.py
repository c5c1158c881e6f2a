"""Draws the figures that a report's sections ask for."""

import gc
import multiprocessing
import signal
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Optional

from .canvas import Drawing, as_png, as_svg, use_look
from .frames_figure import frames_figure
from .memory_figures import depth_figure, stack_figure
from .ownership import figure_name
from .results import Function, Results
from .section import FigureKey, Section
from .table_figure import answer_figure
from .time_figures import algorithm_figure, cost_figure, cost_of_depth_figure

KINDS: dict[str, Callable[[Results, Function], Optional[Drawing]]] = {
    "frames": frames_figure, "stack": stack_figure, "depth": depth_figure, "cost": cost_figure,
    "time": cost_of_depth_figure, "algorithm": algorithm_figure}


@dataclass(frozen=True)
class Plan:
    key: FigureKey
    name: str
    draw: Callable[[], Optional[Drawing]]


@dataclass(frozen=True)
class Picture:
    key: FigureKey
    name: str
    title: str
    svg: bytes
    png: bytes


def plans_for(results: Results, sections: list[Section]) -> list[Plan]:
    functions = {function.name: function for function in results.functions}
    keys = [key for section in sections for key in section.figures]
    return [Plan(("answer", ""), "answer", partial(answer_figure, results)),
            *(Plan((kind, name), figure_name(kind, name),
                   partial(KINDS[kind], results, functions[name])) for kind, name in keys)]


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
    return Picture(plan.key, plan.name, drawing.title, as_svg(drawing.figure), png)


def prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A figure is many small objects, and looking for cycles among them is a tenth of the work.
    gc.set_threshold(200_000)


def pictures_for(results: Results, sections: list[Section]) -> list[Picture]:
    workers = min(4, multiprocessing.cpu_count())
    with multiprocessing.Pool(workers, prepare_worker) as pool:
        drawn = pool.map(render, plans_for(results, sections), 1)
    return [picture for picture in drawn if picture]
