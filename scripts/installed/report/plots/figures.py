"""The figures of the benchmark: the overview, and three plots for each function.

Each returns None if the results hold nothing for it.
"""

from dataclasses import replace
from typing import Optional

from .. import wording
from ..results import Function, Results
from .line_painter import Line
from .line_panel import LinePanel
from .panels import (AnyPanel, grouped_rows, key_for, legend_of, lined_up, lines_for, panel_for,
                     rows_for, title_of, xs_of)
from .row_panel import Heading, Row, RowPanel
from .series import NO_X, all_series
from .sheet import Layout

# In inches. A phone shows one column at a time, and can still be read at this width.
COLUMN_WIDTH = 4.6
OVERVIEW_COLUMN_WIDTH = 4.3
LONE_COLUMN_WIDTH = 5.4


def width_for(columns: int) -> float:
    return LONE_COLUMN_WIDTH if columns == 1 else COLUMN_WIDTH * columns


def plotted_lines(measure: str, results: Results, function: Function,
                  builds: list[str]) -> list[Line]:
    return lines_for(all_series(measure, results, function, function.plotted_strategies(), builds))


def has_points(lines: list[Line]) -> bool:
    return any(line.series.points for line in lines)


def has_figures(lines: list[Line]) -> bool:
    return any(line.series.measured() for line in lines)


def time_figure(results: Results, function: Function) -> Optional[Layout]:
    times = plotted_lines("time", results, function, [results.main_build])
    ratios = plotted_lines("ratio", results, function, [results.main_build])
    if not has_figures(times):
        return None
    panels = [panel_for("time", times, title_of("time", times))]
    if has_figures(ratios):
        panels.append(panel_for("ratio", ratios, title_of("ratio", ratios)))
    return Layout(f"Time: {function.name} at {results.main_build}",
                  key_for("ratio", ratios), [[panel] for panel in lined_up(panels)],
                  width_for(len(panels)), legend_of(panels))


def stack_figure(results: Results, function: Function) -> Optional[Layout]:
    panels = []
    every_line = []
    for build in results.plotted_builds():
        lines = plotted_lines("stack", results, function, [build])
        if has_figures(lines):
            panels.append(panel_for("stack", lines, "" if results.of_programs else build))
            every_line += lines
    if not panels:
        return None
    return Layout(f"Peak stack: {function.name}", key_for("stack", every_line),
                  [[panel] for panel in lined_up(panels, shares_scales=True)],
                  width_for(len(panels)), legend_of(panels))


def stack_in_words(size: float) -> str:
    return "an unlimited stack" if size == NO_X else f"a stack of {wording.size(size)}"


def depth_figure(results: Results, function: Function) -> Optional[Layout]:
    measured_builds = {record["build"] for record in results.select("threshold", function.name)}
    builds = [build for build in results.build_names if build in measured_builds]
    lines = plotted_lines("threshold", results, function, builds)
    sizes = xs_of(lines)
    if not sizes:
        return None
    panels = [RowPanel(f"On {stack_in_words(size)}",
                       grouped_rows(lines, [size]) if len(builds) > 1 else rows_for(lines, size),
                       "n") for size in sizes]
    in_build = "" if len(builds) > 1 or results.of_programs else f" at {builds[0]}"
    return Layout(f"The first n that overflows: {function.name}{in_build}",
                  key_for("threshold", lines),
                  [[replace(panel, shares_scale_with=panels)] for panel in panels],
                  width_for(len(panels)))


def cost_in_words(results: Results, function: Function, strategy: str) -> str:
    record = results.representative_time(function, strategy)
    if not record or strategy == record["baseline"]:
        return ""
    n = wording.short_count(record["n"])
    if record.get("equals_baseline"):
        return f"equal to {record['baseline']} at n = {n}"
    return f"{wording.time_ratio(record)} {record['baseline']}'s time at n = {n}"


def overview_thresholds(results: Results, function: Function, lines: list[Line]) -> RowPanel:
    """The smallest stack beside the largest, with each strategy's cost beside its name."""
    sizes = xs_of(lines) or [NO_X]
    sizes = sorted({sizes[0], sizes[-1]})
    rows: list[Row | Heading] = []
    for row in grouped_rows(lines, sizes):
        if isinstance(row, Heading):
            rows.append(replace(row, remark=cost_in_words(results, function, row.label)))
        else:
            rows.append(row)
    titles = [f"stack of {wording.size(size)}" if size != NO_X else "" for size in sizes]
    return RowPanel(f"{function.name}: first n that overflows", rows, "n", titles)


def overview(results: Results) -> Optional[Layout]:
    """A column for each core function: time, then peak stack, then thresholds."""
    times: list[AnyPanel] = []
    stacks: list[AnyPanel] = []
    thresholds: list[AnyPanel] = []
    every_line = []
    for function in results.core_functions():
        ratio_lines = plotted_lines("ratio", results, function, [results.main_build])
        stack_lines = plotted_lines("stack", results, function, [results.main_build])
        threshold_lines = plotted_lines("threshold", results, function, results.plotted_builds())
        every_line += ratio_lines + stack_lines + threshold_lines
        times.append(panel_for("ratio", ratio_lines,
                               f"{function.name}: time relative to {function.baseline}"))
        stacks.append(panel_for("stack", stack_lines, f"{function.name}: peak stack"))
        thresholds.append(overview_thresholds(results, function, threshold_lines))
    if not has_points(every_line):
        return None
    has_times = any(results.select("time", function.name) for function in results.core_functions())
    rows = [times, stacks, thresholds] if has_times else [stacks, thresholds]
    rows = [lined_up([compact(panel) for panel in row]) for row in rows]
    names = wording.listed([function.name for function in results.core_functions()])
    plots = "Time and peak stack are" if has_times else "Peak stack is"
    caption = (f"{plots} for {results.main_build}. A strategy that did not overflow was run up to "
               f"the n that is shown. {key_for('ratio' if has_times else 'stack', every_line)}")
    return Layout(f"Recursion strategies on {names}: time, stack and overflow", caption,
                  list(zip(*rows)), max(OVERVIEW_COLUMN_WIDTH * len(times), LONE_COLUMN_WIDTH),
                  legend_of(times + stacks))


def compact(panel: AnyPanel) -> AnyPanel:
    """The overview's last row has the figures of the overflows, so its plots do without them."""
    if isinstance(panel, LinePanel):
        return replace(panel, plot_height=2, labels_overflows=False)
    return panel
