"""A panel with a row for each series, for a measure that has one x. Each dot has its figure
written beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Optional

from .lettering import HEADING, LINE_HEIGHT, NORMAL, SMALL, shortened, width_of
from .looks import Look
from .scales import Scale, scale_for
from .series import Point
from .sheet import FAINT, MUTED, SHADE, Box, Sheet

TITLE_HEIGHT = 0.3
BOTTOM_MARGIN = 0.32
COLUMN_GAP = 0.12
LABEL_GAP = 0.1
TALLEST_ROW = 0.4
# The labels of the rows may take this share of the panel's width.
WIDEST_LABELS = 0.45


@dataclass(frozen=True)
class Row:
    label: str
    look: Look
    cells: Sequence[Point]  # one for each column


@dataclass(frozen=True)
class Heading:
    """A row of text that the rows below it belong to."""
    label: str
    look: Look
    remark: str = ""


@dataclass(frozen=True)
class RowPanel:
    title: str
    rows: Sequence[Row | Heading]
    unit: str
    column_titles: Sequence[str] = ("",)
    shares_scale_with: Sequence["RowPanel"] = ()

    def header_height(self) -> float:
        return TITLE_HEIGHT + (LINE_HEIGHT if any(self.column_titles) else 0)

    def height(self, width: float) -> float:
        return self.header_height() + LINE_HEIGHT * len(self.rows) + BOTTOM_MARGIN

    def scale(self, width: float) -> Scale:
        """Returns a scale that is long enough for each figure to fit on one side of its dot."""
        points = [point for panel in self.shares_scale_with or [self] for row in panel.rows
                  if isinstance(row, Row) for point in row.cells if point.y is not None]
        scale = scale_for([value for point in points for value in extent_of(point)], self.unit)
        most_extensions = 12
        for _ in range(most_extensions):
            if all(text_side(point, scale, width) for point in points):
                break
            scale = replace(scale, high=scale.value_at(1.15))
        return scale

    def draw(self, sheet: Sheet, box: Box) -> None:
        sheet.text(box.left, box.top + TITLE_HEIGHT / 2,
                   shortened(self.title, box.width, HEADING, is_bold=True), HEADING, is_bold=True)
        labels = [row.label for row in self.rows if isinstance(row, Row)]
        label_width = min(max(width_of(label, SMALL) for label in labels),
                          WIDEST_LABELS * box.width)
        top = box.top + self.header_height()
        row_height = min((box.bottom - BOTTOM_MARGIN - top) / len(self.rows), TALLEST_ROW)
        left = box.left + label_width + COLUMN_GAP
        pitch = (box.right - left) / len(self.column_titles)
        columns = [Box(left + number * pitch, top, pitch - COLUMN_GAP, row_height * len(self.rows))
                   for number in range(len(self.column_titles))]
        scale = self.scale(columns[0].width)
        for column, title in zip(columns, self.column_titles):
            self.draw_column(sheet, column, title, scale)

        for number, row in enumerate(self.rows):
            band = Box(box.left, top + number * row_height, box.width - COLUMN_GAP, row_height)
            if isinstance(row, Heading):
                draw_heading(sheet, band, row)
                continue
            middle = band.top + row_height / 2
            sheet.text(box.left + label_width, middle, shortened(row.label, label_width, SMALL),
                       SMALL, ha="right")
            for column, point in zip(columns, row.cells):
                draw_cell(sheet, column, middle, scale, row.look, point)

    def draw_column(self, sheet: Sheet, column: Box, title: str, scale: Scale) -> None:
        if title:
            sheet.text(column.left, column.top - LINE_HEIGHT / 2 - 0.02,
                       shortened(title, column.width), NORMAL)
        axes = sheet.axes(column)
        axes.yaxis.set_visible(False)
        has_figures = any(point.y is not None for row in self.rows if isinstance(row, Row)
                          for point in row.cells)
        if has_figures:
            inches_per_tick = 0.36 if self.unit in ("n", "count") else 0.72
            scale.apply(axes, "x", int(column.width / inches_per_tick))
            axes.grid(True, axis="x", color=FAINT)
        else:
            axes.xaxis.set_visible(False)


def extent_of(point: Point) -> tuple[float, float]:
    return point.interval or (point.y or 0, point.y or 0)


def text_side(point: Point, scale: Scale, width: float) -> Optional[str]:
    """The side of its dot on which a figure fits, or None."""
    low, high = extent_of(point)
    needed = width_of(point.text, SMALL) + LABEL_GAP
    if (1 - scale.fraction(high)) * width >= needed:
        return "right"
    return "left" if scale.fraction(low) * width >= needed else None


def draw_heading(sheet: Sheet, band: Box, heading: Heading) -> None:
    middle = band.top + band.height / 2
    marker_room = 0.22
    sheet.rectangle(band, facecolor=SHADE, linewidth=0, zorder=1)
    sheet.marker(band.left + marker_room / 2, middle, heading.look)
    label = shortened(heading.label, band.width - marker_room, SMALL, is_bold=True)
    sheet.text(band.left + marker_room, middle, label, SMALL, is_bold=True)
    room = band.width - marker_room - width_of(label, SMALL, is_bold=True) - LABEL_GAP
    if heading.remark:
        sheet.text(band.right - 0.04, middle, shortened(heading.remark, room, SMALL), SMALL,
                   ha="right")


def draw_cell(sheet: Sheet, column: Box, y: float, scale: Scale, look: Look, point: Point) -> None:
    if point.y is None:
        sheet.text(column.left + 0.05, y, shortened(point.text, column.width, SMALL), SMALL,
                   color=MUTED)
        return
    low, high = (column.left + scale.fraction(end) * column.width for end in extent_of(point))
    if low < high:
        sheet.line([low, high], [y, y], color=look.colour, linewidth=1, marker="|", markersize=7)
    sheet.marker(column.left + scale.fraction(point.y) * column.width, y, look, point.is_estimate)
    if text_side(point, scale, column.width) == "left":
        sheet.text(low - LABEL_GAP, y, point.text, SMALL, ha="right")
    else:
        sheet.text(high + LABEL_GAP, y, point.text, SMALL)
