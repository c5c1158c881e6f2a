"""Draws lines, their markers and their intervals onto a pair of axes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .. import wording
from .lettering import SMALL
from .looks import Look
from .markers import Marker, markers_for
from .overlap import GAP, parts_on_top
from .scales import Scale
from .series import NO_X, Point, Series
from .sheet import MUTED, Box

# In inches. Lines that are closer than this take turns to be on top, for this long each.
CLOSEST_LINES = 0.025
LENGTH_OF_A_TURN = 0.16

ESTIMATE_DOTS = (0, (1, 1.6))
UP_ARROW = [(0, -1), (0, 1), (-0.5, 0.3), (0, 1), (0.5, 0.3), (0, 1)]
DOWN_ARROW = [(x, -y) for x, y in UP_ARROW]

# What is drawn over what.
LINES, TURNS, ESTIMATES, INTERVALS, MARKERS = 2, 3, 4, 5, 6


@dataclass(frozen=True)
class Line:
    label: str
    look: Look
    series: Series

    def points(self) -> list[Point]:
        """Returns the points that have a place on both axes."""
        return [point for point in self.series.measured() if point.x != NO_X]


@dataclass(frozen=True)
class Painter:
    """It works in fractions of the plot's width and height, in which the lines are straight."""
    axes: Axes
    plot: Box
    x_scale: Scale
    y_scale: Scale

    def add(self, places: Sequence[tuple[float, float]], **options: object) -> None:
        """Only what runs off the scale is clipped, so a marker at the edge stays whole."""
        if places:
            leaves_the_plot = any(y < 0 or y > 1 for _, y in places)
            self.axes.add_artist(Line2D(*zip(*places), transform=self.axes.transAxes,
                                        clip_on=leaves_the_plot, **options))

    def place_of(self, point: Point) -> tuple[float, float]:
        return self.x_scale.fraction(point.x), self.y_scale.fraction(point.y or 0)

    def draw_grid(self, lines: Sequence[Line]) -> None:
        # A stack's size is one of a few that the user chose, so those make the best ticks.
        sizes = sorted({point.x for line in lines for point in line.points()})
        is_of_sizes = self.x_scale.unit == "bytes"
        inches_per_tick = 0.7 if is_of_sizes else 0.4
        self.x_scale.apply(self.axes, "x", int(self.plot.width / inches_per_tick),
                           sizes if is_of_sizes else ())
        self.y_scale.apply(self.axes, "y", int(self.plot.height / 0.27))
        self.axes.grid(True)

    def draw_stack_size(self, size: int) -> None:
        y = self.y_scale.fraction(size)
        self.add([(0, y), (1, y)], color=MUTED, linewidth=0.8, linestyle="--", zorder=1)
        self.axes.text(0.02, y - 0.05 / self.plot.height, f"stack size: {wording.size(size)}",
                       transform=self.axes.transAxes, va="top", size=SMALL, color=MUTED)

    def draw_lines(self, lines: Sequence[Line]) -> None:
        lines = [line for line in lines if line.points() or line.series.threshold]
        for line in lines:
            self.draw_path(line)
            self.draw_threshold(line)
        self.draw_turns(lines)
        in_inches = [[(x * self.plot.width, y * self.plot.height)
                      for x, y in map(self.place_of, line.points())] for line in lines]
        for line, markers in zip(lines, markers_for(in_inches)):
            self.draw_markers(line, markers)

    def draw_path(self, line: Line) -> None:
        """A part that ends at an estimate is dotted."""
        solid: list[tuple[float, float]] = []
        for start, end in pairwise(line.points()):
            part = [self.place_of(start), self.place_of(end)]
            if start.is_estimate or end.is_estimate:
                self.add(part, color=line.look.colour, linestyle=ESTIMATE_DOTS, zorder=ESTIMATES)
                solid.append(GAP)
            elif solid and solid[-1] == part[0]:
                solid.append(part[1])
            else:
                solid += part
        self.add(solid, zorder=LINES, **line.look.line_options())

    def draw_threshold(self, line: Line) -> None:
        """Takes a line of peak stack on to where the stack runs out, and marks that place."""
        threshold = line.series.threshold
        if not threshold or not threshold.y:
            return
        # A threshold's x is a size of stack, and its y is an n. This plot has them the other way.
        end = self.x_scale.fraction(threshold.y), self.y_scale.fraction(threshold.x)
        last = line.points()[-1:]
        if last and last[0].x < threshold.y and not threshold.is_refusal:
            options = line.look.line_options()
            options["zorder"] = LINES
            if threshold.is_estimate:
                options.update(linestyle=ESTIMATE_DOTS, zorder=ESTIMATES)
            self.add([self.place_of(last[0]), end], **options)
        self.add([end], marker="|" if threshold.is_refusal else "x", color=line.look.colour,
                 markersize=8, markeredgewidth=2, zorder=MARKERS)

    def draw_turns(self, lines: Sequence[Line]) -> None:
        """Where lines coincide, draws each on top of the others in turn; see overlap.py."""
        curves = []
        for line in lines:
            places = [self.place_of(point) for point in line.points() if not point.is_estimate]
            curves.append(([x for x, _ in places], [y for _, y in places]))
        parts = parts_on_top(curves, round(self.plot.width / LENGTH_OF_A_TURN),
                             CLOSEST_LINES / self.plot.height)
        for line, places in zip(lines, parts):
            if line.look.variant:
                # Without white beneath them, the gaps between dashes would show the other line.
                self.add(places, color="white", linewidth=2, zorder=TURNS, solid_capstyle="butt")
            self.add(places, zorder=TURNS, solid_capstyle="butt", **line.look.line_options())

    def draw_markers(self, line: Line, markers: Sequence[Marker]) -> None:
        """A point that is off the scale becomes an arrow at the edge."""
        measured, estimated, above, below = [], [], [], []
        whiskers: list[tuple[float, float]] = []
        arrow_inset = 0.06 / self.plot.height
        points = line.points()
        for marker in markers:
            point = points[marker.point]
            x = marker.x / self.plot.width
            true_y = self.place_of(point)[1]
            # A marker with an interval stays at its own height, in the middle of that interval.
            y = true_y if point.interval else marker.y / self.plot.height
            if true_y > 1:
                above.append((x, 1 - arrow_inset))
            elif true_y < 0:
                below.append((x, arrow_inset))
            elif point.is_estimate:
                estimated.append((x, y))
            else:
                measured.append((x, y))
                if point.interval:
                    low, high = map(self.y_scale.fraction, point.interval)
                    whiskers += [(x, low), (x, high), GAP]
        self.add(whiskers, color=line.look.colour, linewidth=0.9, zorder=INTERVALS)
        self.add(measured, zorder=MARKERS, **line.look.marker_options())
        self.add(estimated, zorder=MARKERS, **line.look.marker_options(is_hollow=True))
        for places, arrow in (above, UP_ARROW), (below, DOWN_ARROW):
            self.add(places, marker=arrow, color=line.look.colour, linestyle="none", markersize=9,
                     markeredgewidth=1.3, zorder=MARKERS)
