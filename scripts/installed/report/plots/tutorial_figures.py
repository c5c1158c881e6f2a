"""The figures of the tutorial, which also show the strategies that are not core forms.

Each returns None if the results hold nothing for it.
"""

from dataclasses import replace
from typing import Optional

from .. import wording
from ..results import Function, Results
from .figures import COLUMN_WIDTH, has_figures, plotted_lines, stack_in_words, width_for
from .line_painter import Line
from .line_panel import LinePanel
from .panels import cell_at, key_for, legend_of, lined_up, lines_for, rows_for
from .row_panel import RowPanel
from .series import MEASURES, all_series
from .sheet import Layout


def rows_figure(title: str, panel_title: str, measure: str, lines: list[Line],
                x: float) -> Optional[Layout]:
    if len(lines) < 2:
        return None
    lines = [replace(line, series=replace(line.series, points=[cell_at(line.series, x)]))
             for line in lines]
    panel = RowPanel(panel_title, rows_for(lines, x), MEASURES[measure].unit)
    return Layout(title, key_for(measure, lines), [[panel]], COLUMN_WIDTH)


def main_build_lines(measure: str, results: Results, function: Function,
                     strategies: list[str]) -> list[Line]:
    return lines_for(all_series(measure, results, function, strategies, [results.main_build]))


def limits_figure(results: Results, function: Function) -> Optional[Layout]:
    size = results.largest_stack(function)
    strategies = list(results.largest_thresholds(function))
    if not size:
        return None
    return rows_figure(f"How deep each strategy goes: {function.name} at {results.main_build}",
                       f"First n that overflows {stack_in_words(size)}", "threshold",
                       main_build_lines("threshold", results, function, strategies), size)


def cost_figure(results: Results, function: Function) -> Optional[Layout]:
    strategies = list(results.ratios(function))
    return rows_figure(f"What each strategy costs: {function.name} at {results.main_build}",
                       f"Time relative to {function.baseline} at n = {function.typical_n:,}",
                       "ratio", main_build_lines("ratio", results, function, strategies),
                       function.typical_n)


def algorithm_figure(results: Results, function: Function) -> Optional[Layout]:
    strategies = [record["strategy"] for record in results.contrasted_times(function)]
    return rows_figure(f"Algorithm and tail position: {function.name} at {results.main_build}",
                       f"Time per call at n = {function.contrast_n:,}", "time",
                       main_build_lines("time", results, function, strategies),
                       function.contrast_n)


def per_level(line: Line) -> Line:
    points = []
    for point in line.series.points:
        if point.y is None:
            points.append(point)
        elif point.x > 0:
            points.append(replace(point, y=point.y / point.x,
                                  text=wording.duration(point.y / point.x)))
    return replace(line, series=replace(line.series, points=points))


def per_level_figure(results: Results, function: Function) -> Optional[Layout]:
    panels = []
    every_line = []
    for measure, title in ("time", "A repeated call"), ("cold", "A first call"):
        lines = [per_level(line)
                 for line in plotted_lines(measure, results, function, [results.main_build])]
        if has_figures(lines):
            panels.append(LinePanel(title, lines, "ns"))
            every_line += lines
    if not panels:
        return None
    return Layout(f"Time per level: {function.name} at {results.main_build}",
                  "At a small n, only a few levels share the cost of starting. "
                  + key_for("time", every_line),
                  [[panel] for panel in lined_up(panels, shares_scales=True)],
                  width_for(len(panels)), legend_of(panels))
