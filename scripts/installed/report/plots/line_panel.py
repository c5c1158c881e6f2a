"""A panel with a line for each series.

Above the plot is a strip of notes, one per row. It says what a line cannot show: where it
overflows, that it is off the scale, or why it has no figure.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Optional

from .lettering import HEADING, LINE_HEIGHT, SMALL, shortened, width_of, wrapped
from .line_painter import Line, Painter
from .remarks import place_in_words, remarks_on
from .scales import Scale, scale_for
from .sheet import MUTED, Box, Sheet

TITLE_HEIGHT = 0.3
LEFT_MARGIN = 0.62
RIGHT_MARGIN = 0.12
BOTTOM_MARGIN = 0.5
MARKER_ROOM = 0.18


@dataclass(frozen=True)
class Note:
    line: Line
    text: str
    n: Optional[float] = None  # where on the x axis it points, if anywhere
    is_estimate: bool = False


@dataclass(frozen=True)
class LinePanel:
    title: str
    lines: Sequence[Line]
    y_unit: str
    x_unit: str = "n"
    stack_size: Optional[int] = None
    labels_overflows: bool = True
    plot_height: float = 2.4
    # The panels beside it. Their plots are lined up with its own, and may share its scales.
    neighbours: Sequence["LinePanel"] = ()
    shares_scales: bool = False

    def lines_to_scale(self) -> list[Line]:
        panels = self.neighbours if self.shares_scales else [self]
        return [line for panel in panels for line in panel.lines]

    def x_scale(self) -> Scale:
        lines = self.lines_to_scale()
        xs = [point.x for line in lines for point in line.points()]
        # A threshold's y is the n that overflows, which belongs on this plot's x axis.
        xs += [line.series.threshold.y or 1 for line in lines if line.series.threshold]
        return scale_for(xs, self.x_unit)

    def y_scale(self) -> Scale:
        points = [point for line in self.lines_to_scale() for point in line.points()]
        # Another algorithm can be thousands of times slower, which would flatten the other lines.
        comparable = [point for point in points if not point.is_other_algorithm]
        # So it sets the scale only if all that is left is the reference strategy's ratio of 1.
        if any(point.y != 1 for point in comparable):
            points = comparable
        ys = [point.y or 0 for point in points]
        # One wide interval would flatten the lines too, so it may run off the edge.
        lowest, highest = 0.9 * min(ys, default=1), 1.15 * max(ys, default=1)
        ys += [min(max(end, lowest), highest) for point in points for end in point.interval or ()]
        if self.stack_size:
            ys.append(self.stack_size)
        return scale_for(ys, self.y_unit)

    def off_scale_notes(self, line: Line, scale: Scale) -> list[Note]:
        """Returns one note, with the first and the last figure that is off the scale, or none."""
        outside = [point for point in line.points() if not scale.holds(point.y or 0)]
        if not outside:
            return []
        ends = dict.fromkeys([outside[0], outside[-1]])
        values = [f"{point.text} {place_in_words([point.x], self.x_unit)}" for point in ends]
        return [Note(line, f"{line.label}: {', '.join(values)}")]

    def overflow_notes(self) -> list[Note]:
        """The largest n comes first, so that no pointer has to cross a lower row's text."""
        notes = []
        for line in self.lines if self.labels_overflows else []:
            threshold = line.series.threshold
            if threshold:
                verb = "" if threshold.is_refusal else "overflows at "
                notes.append(Note(line, f"{line.label} {verb}{threshold.text}", threshold.y,
                                  threshold.is_estimate))
        return sorted(notes, key=lambda note: -(note.n or 0))

    def notes(self, width: float) -> list[tuple[Note, list[str]]]:
        """Returns each note of the strip, with its text wrapped into rows."""
        y_scale = self.y_scale()
        notes = []
        for line in self.lines:
            notes += [Note(line, f"{line.label}: {remark}")
                      for remark in remarks_on(line.series, self.x_unit)]
        for line in self.lines:
            notes += self.off_scale_notes(line, y_scale)
        overflows = self.overflow_notes()
        x_scale = self.x_scale()
        for note in overflows:
            room = self.offset_of(note.n or 1, x_scale, width) - MARKER_ROOM
            if width_of(note.text, SMALL) > room:
                # A note that does not fit to the left of its pointer would cross the pointers of
                # others, so no note gets one.
                overflows = [replace(each, n=None) for each in overflows]
                break
        return [(note, wrapped(note.text, width - MARKER_ROOM, SMALL))
                for note in notes + overflows]

    def offset_of(self, x: float, scale: Scale, width: float) -> float:
        return LEFT_MARGIN + scale.fraction(x) * (width - LEFT_MARGIN - RIGHT_MARGIN)

    def strip_height(self, width: float) -> float:
        return LINE_HEIGHT * max(sum(len(rows) for _, rows in panel.notes(width))
                                 for panel in self.neighbours or [self])

    def height(self, width: float) -> float:
        return TITLE_HEIGHT + self.strip_height(width) + self.plot_height + BOTTOM_MARGIN

    def draw(self, sheet: Sheet, box: Box) -> None:
        sheet.text(box.left, box.top + TITLE_HEIGHT / 2,
                   shortened(self.title, box.width, HEADING, is_bold=True), HEADING, is_bold=True)
        top = box.top + TITLE_HEIGHT + self.strip_height(box.width) + 0.04
        plot = Box(box.left + LEFT_MARGIN, top, box.width - LEFT_MARGIN - RIGHT_MARGIN,
                   box.bottom - BOTTOM_MARGIN - top)
        painter = Painter(sheet.axes(plot), plot, self.x_scale(), self.y_scale())
        painter.draw_grid(self.lines)
        sheet.text(plot.left + plot.width / 2, plot.bottom + 0.32,
                   "size of the stack" if self.x_unit == "bytes" else "n", SMALL, ha="center")
        if self.stack_size:
            painter.draw_stack_size(self.stack_size)
        painter.draw_lines(self.lines)
        self.draw_notes(sheet, box, plot)

    def draw_notes(self, sheet: Sheet, box: Box, plot: Box) -> None:
        notes = self.notes(box.width)
        y = plot.top - 0.04 - LINE_HEIGHT * (sum(len(rows) for _, rows in notes) - 0.5)
        for note, rows in notes:
            if note.n and self.stack_size:
                x = box.left + self.offset_of(note.n, self.x_scale(), box.width)
                stack_top = plot.bottom - self.y_scale().fraction(self.stack_size) * plot.height
                sheet.line([x, x], [y, stack_top], color=MUTED, linewidth=0.5, zorder=-1)
                sheet.text(x - 0.1, y, note.text, SMALL, ha="right")
            else:
                x = box.left + 0.06
                for number, row in enumerate(rows):
                    sheet.text(box.left + MARKER_ROOM, y + number * LINE_HEIGHT, row, SMALL)
            sheet.marker(x, y, note.line.look, note.is_estimate)
            y += LINE_HEIGHT * len(rows)


def side_by_side(panels: Sequence[LinePanel], shares_scales: bool = False) -> list[LinePanel]:
    return [replace(panel, neighbours=panels, shares_scales=shares_scales) for panel in panels]
