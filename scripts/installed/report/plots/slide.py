"""recbench-plot's figure: a panel for each function, in 16:9."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from .line_panel import LinePanel
from .panels import AnyPanel, key_for, legend_of, lined_up, lines_for, panel_for, title_of
from .series import Series
from .sheet import Drawing, Layout, draw, least_height

# In inches. When a sheet of this size fills a slide, its text is about 17 points.
SLIDE_WIDTH = 8.0
ASPECT = 16 / 9
NARROWEST_COLUMN = 3.3
LOWEST_PLOT = 1.6
# Past this width, the text on a slide would be under 10 points.
WIDEST_LEGIBLE = 13.0


def what_is_shared(every_series: Sequence[Series]) -> str:
    """What all the series have in common goes in the title, since no label says it."""
    if every_series[0].results.of_programs:
        return ""
    strategies = {series.strategy for series in every_series}
    builds = {series.build for series in every_series}
    strategy = f": {strategies.pop()}" if len(strategies) == 1 else ""
    build = f" at {builds.pop()}" if len(builds) == 1 else ""
    return strategy + build


def layout_for(measure: str, every_series: Sequence[Series], width: float) -> Layout:
    lines = lines_for(every_series)
    panels: list[AnyPanel] = []
    for name, own in groupby(lines, lambda line: line.series.function.name):
        panel = panel_for(measure, list(own), name)
        panels.append(replace(panel, plot_height=LOWEST_PLOT) if isinstance(panel, LinePanel)
                      else panel)
    rows = math.ceil(len(panels) / int(width / NARROWEST_COLUMN))
    across = math.ceil(len(panels) / rows)
    panels = [panel for start in range(0, len(panels), across)
              for panel in lined_up(panels[start:start + across])]
    return Layout(title_of(measure, lines) + what_is_shared(every_series),
                  key_for(measure, lines), [panels[column::across] for column in range(across)],
                  width, legend_of(panels))


def draw_slide(measure: str, every_series: Sequence[Series]) -> Drawing:
    """A selection that does not fit gets a larger sheet of the same shape, so nothing is cut."""
    width = SLIDE_WIDTH
    layout = layout_for(measure, every_series, width)
    while least_height(layout) > width / ASPECT:
        # Each try is a tenth wider, rounded up to an even number of inches.
        width = 2 * math.ceil(1.1 * width / 2)
        layout = layout_for(measure, every_series, width)
    return draw(layout, width / ASPECT)


def is_legible_on_a_slide(drawing: Drawing) -> bool:
    return drawing.sheet.width <= WIDEST_LEGIBLE
