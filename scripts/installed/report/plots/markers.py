"""Decides where the markers of a panel's lines go, so that none hides another.

Places here are in inches from the plot's bottom left corner.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .overlap import height_at

Place = tuple[float, float]

# If a line has more points than this, each line of its panel gets a marker at only a few.
MOST_MARKERS = 9
MARKERS_ON_A_DENSE_LINE = 3

MARKER_WIDTH = 0.09
# Markers that would overlap are set this far apart, within a limit for all of them together.
SPACING = 0.055
WIDEST_SPREAD = 0.36


class Marker(NamedTuple):
    point: int  # its position among the line's points
    x: float
    y: float


def staggered(lines: Sequence[Sequence[Place]]) -> list[list[Marker]]:
    """Marks a few points along each line. Each line starts at another phase, and passes over a
    point that is already marked."""
    taken: list[Place] = []
    markers: list[list[Marker]] = []
    for number, places in enumerate(lines):
        markers.append([])
        for step in range(MARKERS_ON_A_DENSE_LINE if places else 0):
            phase = (step + (number + 0.5) / len(lines)) / MARKERS_ON_A_DENSE_LINE
            wanted = places[0][0] + phase * (places[-1][0] - places[0][0])
            free = [Marker(point, *place) for point, place in enumerate(places)
                    if all(math.dist(place, other) > 1.3 * MARKER_WIDTH for other in taken)]
            if free:
                nearest = min(free, key=lambda marker: abs(marker.x - wanted))
                markers[-1].append(nearest)
                taken.append((nearest.x, nearest.y))
    return markers


def clusters_of(lines: Sequence[Sequence[Place]]) -> list[list[tuple[int, int]]]:
    """Groups the points whose markers would overlap. A point is given as the number of its line,
    and its position in that line."""
    members = sorted((place, number, point) for number, places in enumerate(lines)
                     for point, place in enumerate(places))
    clusters: list[list[tuple[int, int]]] = []
    previous = (math.inf, math.inf)
    for place, number, point in members:
        if place[0] != previous[0] or place[1] - previous[1] > 0.7 * MARKER_WIDTH:
            clusters.append([])
        clusters[-1].append((number, point))
        previous = place
    return [sorted(cluster) for cluster in clusters]


def spread(lines: Sequence[Sequence[Place]]) -> list[list[Marker]]:
    """Marks every point. Markers that would overlap slide apart, each along its own line."""
    markers: list[list[Marker]] = [[] for _ in lines]
    for cluster in clusters_of(lines):
        spacing = min(SPACING, WIDEST_SPREAD / len(cluster))
        width = spacing * (len(cluster) - 1)
        first_line, first_point = cluster[0]
        x = lines[first_line][first_point][0]
        # At either end of the lines, the markers all slide inwards.
        start = min(lines[number][0][0] for number, _ in cluster)
        end = max(lines[number][-1][0] for number, _ in cluster)
        left = max(min(x - width / 2, end - width), start)
        for position, (number, point) in enumerate(cluster):
            xs, ys = zip(*lines[number])
            slid_x = left + position * spacing
            slid_y = height_at((xs, ys), slid_x)
            markers[number].append(
                Marker(point, slid_x, ys[point] if math.isnan(slid_y) else slid_y))
    return markers


def markers_for(lines: Sequence[Sequence[Place]]) -> list[list[Marker]]:
    """Returns the markers of each line. A line is the places of its points, in order of x."""
    is_dense = any(len(places) > MOST_MARKERS for places in lines)
    return staggered(lines) if is_dense else spread(lines)
