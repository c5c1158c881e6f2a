"""Lays out a figure: a title, a legend, columns of panels, and a caption.

Everything is placed in inches from the top left corner. matplotlib's own layout would draw each
figure twice, and could not say where the columns are. The report's page needs to know that, to
stack them on a narrow screen.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Optional, Protocol

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D

from .. import wording
from .lettering import (FONT_FAMILY, LINE_HEIGHT, NORMAL, SMALL, TITLE, shortened, width_of,
                        wrapped)
from .looks import Look

INK, MUTED, FAINT, SHADE = "#1c1c1c", "#5f5f5f", "#e4e4e4", "#f1f1f1"

MARGIN = 0.14
TITLE_LINE_HEIGHT = 0.25
LEGEND_LINE_HEIGHT = 0.23
LEGEND_SAMPLE_WIDTH = 0.5
LEGEND_GAP = 0.16

SETTINGS = {
    # A browser that lacks the first font takes one of the others, which are no wider.
    "font.family": "sans-serif", "font.sans-serif": [FONT_FAMILY, "Verdana", "Arial"],
    "font.size": SMALL, "text.color": INK, "axes.edgecolor": MUTED,
    "axes.spines.top": False, "axes.spines.right": False, "axes.axisbelow": True,
    "axes.facecolor": "none", "grid.color": FAINT, "xtick.major.size": 0, "ytick.major.size": 0,
    "text.parse_math": False,  # a dollar sign in a name stays a dollar sign
    "svg.fonttype": "none", "pdf.fonttype": 42,
    "svg.hashsalt": "recbench",  # the same results give the same bytes
}


def use_settings() -> None:
    """Call it before drawing. It also sets aside whatever the user's matplotlibrc says."""
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(SETTINGS)
    # A character that the font lacks stays text in an SVG, and a browser has a font for it.
    warnings.filterwarnings("ignore", "Glyph .* missing")


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height


class Sheet:
    """A figure that is drawn on in inches from its top left corner."""

    def __init__(self, width: float, height: float) -> None:
        self.width = width
        self.height = height
        self.figure = Figure(figsize=(width, height))
        self.inches = Affine2D().scale(1, -1).translate(0, height) + self.figure.dpi_scale_trans

    def text(self, x: float, y: float, text: str, size: float = NORMAL, is_bold: bool = False,
             **options: Any) -> None:
        """Draws one line of text, whose middle is at the height y."""
        # The middle of a line is about 0.35 em above its baseline, and an inch has 72 points.
        baseline = y + 0.35 * size / 72
        self.figure.text(x, baseline, wording.printable(text), transform=self.inches, size=size,
                         weight="bold" if is_bold else "normal", **options)

    def line(self, xs: Sequence[float], ys: Sequence[float], **options: Any) -> None:
        self.figure.add_artist(Line2D(xs, ys, transform=self.inches, **options))

    def marker(self, x: float, y: float, look: Look, is_hollow: bool = False) -> None:
        self.line([x], [y], zorder=3, **look.marker_options(is_hollow))

    def rectangle(self, box: Box, **options: Any) -> None:
        self.figure.add_artist(Rectangle((box.left, box.top), box.width, box.height,
                                         transform=self.inches, **options))

    def axes(self, box: Box) -> Axes:
        return self.figure.add_axes((box.left / self.width, 1 - box.bottom / self.height,
                                     box.width / self.width, box.height / self.height))


class Panel(Protocol):
    def height(self, width: float) -> float:
        """Returns the least height that the panel needs at this width. It may be given more."""

    def draw(self, sheet: Sheet, box: Box) -> None: ...


@dataclass(frozen=True)
class Layout:
    """What a figure shows. The panels at the same place in each column are set side by side."""
    title: str
    caption: str
    columns: Sequence[Sequence[Panel]]
    width: float
    legend: Sequence[tuple[str, Look]] = ()


@dataclass(frozen=True)
class Drawing:
    layout: Layout
    sheet: Sheet
    legend_boxes: list[Box]
    column_boxes: list[Box]


def legend_boxes(layout: Layout, top: float) -> list[Box]:
    """The entries run from left to right, and wrap like words."""
    boxes = []
    left = MARGIN
    for label, _ in layout.legend:
        width = min(LEGEND_SAMPLE_WIDTH + width_of(label) + LEGEND_GAP, layout.width - 2 * MARGIN)
        if left > MARGIN and left + width > layout.width - MARGIN:
            left = MARGIN
            top += LEGEND_LINE_HEIGHT
        boxes.append(Box(left, top, width, LEGEND_LINE_HEIGHT))
        left += width
    return boxes


def draw_legend_entry(sheet: Sheet, box: Box, label: str, look: Look) -> None:
    middle = box.top + box.height / 2
    start, end = box.left + 0.02, box.left + LEGEND_SAMPLE_WIDTH - 0.07
    sheet.line([start, end], [middle, middle], **look.line_options())
    sheet.marker((start + end) / 2, middle, look)
    sheet.text(box.left + LEGEND_SAMPLE_WIDTH, middle,
               shortened(label, box.width - LEGEND_SAMPLE_WIDTH))


def title_lines(layout: Layout) -> list[str]:
    return wrapped(layout.title, layout.width - 2 * MARGIN, TITLE, is_bold=True)


def caption_lines(layout: Layout) -> list[str]:
    return wrapped(layout.caption, layout.width - 2 * MARGIN, SMALL)


def legend_top(layout: Layout) -> float:
    return MARGIN + TITLE_LINE_HEIGHT * len(title_lines(layout)) + 0.04


def panels_top(layout: Layout) -> float:
    boxes = legend_boxes(layout, legend_top(layout))
    return boxes[-1].bottom + 0.04 if boxes else legend_top(layout)


def row_heights(layout: Layout) -> list[float]:
    width = layout.width / len(layout.columns) - 2 * MARGIN
    return [max(column[row].height(width) for column in layout.columns if row < len(column))
            for row in range(max(map(len, layout.columns)))]


def least_height(layout: Layout) -> float:
    caption_height = LINE_HEIGHT * len(caption_lines(layout))
    return panels_top(layout) + sum(row_heights(layout)) + caption_height + MARGIN


def draw(layout: Layout, height: Optional[float] = None) -> Drawing:
    """If a height is given, it must be at least least_height. The panels share what is spare."""
    needed = least_height(layout)
    sheet = Sheet(layout.width, height or needed)
    for number, line in enumerate(title_lines(layout)):
        sheet.text(MARGIN, MARGIN + (number + 0.5) * TITLE_LINE_HEIGHT, line, TITLE, is_bold=True)

    legend = legend_boxes(layout, legend_top(layout))
    for box, (label, look) in zip(legend, layout.legend):
        draw_legend_entry(sheet, box, label, look)

    heights = row_heights(layout)
    heights = [each + (sheet.height - needed) / len(heights) for each in heights]
    column_width = layout.width / len(layout.columns)
    columns = [Box(number * column_width, panels_top(layout), column_width, sum(heights))
               for number in range(len(layout.columns))]
    for column, panels in zip(columns, layout.columns):
        top = column.top
        for panel, panel_height in zip(panels, heights):
            panel.draw(sheet, Box(column.left + MARGIN, top, column.width - 2 * MARGIN,
                                  panel_height))
            top += panel_height

    for number, line in enumerate(caption_lines(layout)):
        sheet.text(MARGIN, columns[0].bottom + (number + 0.7) * LINE_HEIGHT, line, SMALL,
                   color=MUTED)
    return Drawing(layout, sheet, legend, columns)
