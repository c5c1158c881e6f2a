"""Draws the figures that a report's sections ask for, on all cores."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable
from dataclasses import dataclass
from typing import Optional

from .ownership import figure_name
from .plots import figures, frames_figure, tutorial_figures
from .plots.image_formats import as_png, as_svg
from .plots.sheet import Box, Layout, draw, use_settings
from .results import Function, Results
from .section import FigureKey, Section, with_parts

# Every kind of figure. A file's name is its kind and then its function's name.
KINDS: dict[str, Callable[[Results, Function], Optional[Layout]]] = {
    "overview": lambda results, _: figures.overview(results),
    "time": figures.time_figure,
    "stack": figures.stack_figure,
    "depth": figures.depth_figure,
    "frames": frames_figure.frames_figure,
    "limits": tutorial_figures.limits_figure,
    "cost": tutorial_figures.cost_figure,
    "per-level": tutorial_figures.per_level_figure,
    "algorithm": tutorial_figures.algorithm_figure,
}

DOTS_PER_INCH = 120
MOST_PROCESSES = 8


@dataclass(frozen=True)
class Picture:
    """A drawn figure. Its sizes are in inches."""
    name: str
    title: str
    caption: str
    svg: bytes
    png: bytes
    width: float
    height: float
    legend_boxes: list[Box]
    column_boxes: list[Box]


def keys_in(sections: list[Section]) -> list[FigureKey]:
    return [key for section in with_parts(sections) for key in section.figures]


def possible_names(functions: list[str]) -> list[str]:
    """Returns the name of every figure that a report on these functions could have."""
    return ["overview", *(figure_name(kind, name) for kind in KINDS for name in functions)]


def layout_of(results: Results, key: FigureKey) -> Optional[Layout]:
    return KINDS[key.kind](results, results.function_named(key.function))


# A drawing process is given the results once, when it starts, and not with every figure.
given_results: list[Results] = []


def start_process(results: Results) -> None:
    given_results.append(results)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A figure is many small objects, and the garbage collector would spend a tenth of the time on
    # them. So it is made to run less often.
    gc.set_threshold(200_000)
    use_settings()


def render(key: FigureKey) -> Optional[Picture]:
    layout = layout_of(given_results[0], key)
    if layout is None:
        return None
    drawing = draw(layout)
    sheet = drawing.sheet
    png = as_png(sheet.figure, DOTS_PER_INCH)
    return Picture(figure_name(*key), layout.title, layout.caption, as_svg(sheet.figure), png,
                   sheet.width, sheet.height, drawing.legend_boxes, drawing.column_boxes)


def pictures_for(results: Results, sections: list[Section]) -> dict[FigureKey, Picture]:
    """Draws the sections' figures, apart from any that the results hold nothing for."""
    keys = keys_in(sections)
    processes = min(MOST_PROCESSES, len(os.sched_getaffinity(0)))
    with multiprocessing.Pool(processes, start_process, [results]) as pool:
        drawn = pool.map(render, keys, chunksize=1)
    return {key: picture for key, picture in zip(keys, drawn) if picture}
