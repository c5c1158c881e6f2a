"""Keeps lines that coincide from hiding each other, without moving any of them.

The panel's width is cut into short stretches. Where several lines coincide, they take turns to be
on top, one stretch each. Coordinates here are fractions of the panel's width and height.
"""

import math
from collections.abc import Sequence

import numpy

Curve = tuple[Sequence[float], Sequence[float]]  # xs, ascending, and ys

# matplotlib leaves a gap in a line at a point that is not a number.
GAP = (math.nan, math.nan)


def height_at(curve: Curve, x: float) -> float:
    """Returns the curve's y at x, or NaN if x lies outside the curve."""
    xs, ys = curve
    if len(xs) < 2:
        return math.nan
    return float(numpy.interp(x, xs, ys, left=math.nan, right=math.nan))


def part_between(curve: Curve, start: float, end: float) -> list[tuple[float, float]]:
    xs, _ = curve
    corners = [x for x in xs if start < x < end]
    return [(x, height_at(curve, x)) for x in (max(start, xs[0]), *corners, min(end, xs[-1]))]


def parts_on_top(curves: Sequence[Curve], stretches: int,
                 closest: float) -> list[list[tuple[float, float]]]:
    """For each curve, the points of the parts that must be drawn again, on top of the others. A
    GAP separates the parts. Curves coincide where they are within `closest` of each other."""
    parts: list[list[tuple[float, float]]] = [[] for _ in curves]
    for stretch in range(stretches):
        start, end = stretch / stretches, (stretch + 1) / stretches
        heights = [height_at(curve, (start + end) / 2) for curve in curves]
        for number, curve in enumerate(curves):
            sharing = [other for other, height in enumerate(heights)
                       if abs(height - heights[number]) < closest]
            if len(sharing) > 1 and sharing[stretch % len(sharing)] == number:
                parts[number] += [*part_between(curve, start, end), GAP]
    return parts
