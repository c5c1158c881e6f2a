"""Turns series into a panel: lines if a series has several values of x, and otherwise rows."""

import statistics
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from .. import wording
from .line_painter import Line
from .line_panel import LinePanel, side_by_side
from .looks import Look, looks_of
from .remarks import place_in_words
from .row_panel import Heading, Row, RowPanel
from .series import MEASURES, NO_X, Point, Series

AnyPanel = LinePanel | RowPanel


def identity_of(series: Series) -> tuple[str, str, str, str]:
    return series.strategy, series.shape, series.build, series.results.name


def lines_for(every_series: Sequence[Series]) -> list[Line]:
    """Labels each series by what sets it apart from the others. Series that differ only in their
    function get the same label and look, so that one legend serves several panels."""
    identities = list(dict.fromkeys(map(identity_of, every_series)))
    # A program has no strategies, so each shape of its input stands for one.
    names = [shape or strategy for strategy, shape, _, _ in identities]
    looks = dict(zip(identities, looks_of(names)))
    differs = [len(set(values)) > 1 for values in zip(*identities)]
    lines = []
    for series in every_series:
        parts = [part for part, is_needed in zip(identity_of(series), differs)
                 if is_needed and part]
        usual = series.function.name if series.results.of_programs else series.strategy
        lines.append(Line(", ".join(parts) or usual, looks[identity_of(series)], series))
    return lines


def legend_of(panels: Sequence[AnyPanel]) -> list[tuple[str, Look]]:
    """Rows are labelled where they stand, so only lines need a legend."""
    return list({line.label: line.look for panel in panels if isinstance(panel, LinePanel)
                 for line in panel.lines if line.points()}.items())


def title_of(measure: str, lines: Sequence[Line]) -> str:
    stored_as = MEASURES[measure].stored_as
    references = [record["baseline"] for series in (line.series for line in lines)
                  for record in series.results.select(stored_as, series.function.name)
                  if "baseline" in record]
    reference = " or ".join(dict.fromkeys(references)) or "the reference strategy"
    return MEASURES[measure].title.format(reference=reference)


def cell_at(series: Series, x: float) -> Point:
    for point in series.points:
        if point.x == x:
            return point
    return Point(x, None, series.why_empty())


def plain_look(line: Line) -> Look:
    """A row has its own label, so it needs no dashes or fill to tell it from the others."""
    return replace(line.look, variant=0)


def grouped_rows(lines: Sequence[Line], xs: Sequence[float]) -> list[Row | Heading]:
    """A heading for each strategy, with a row for each of its builds. A strategy that reads the
    same in more than two builds gets one row for all of them."""
    rows: list[Row | Heading] = []
    for strategy, group in groupby(lines, lambda line: line.series.strategy):
        own = [Row(line.series.build, plain_look(line), [cell_at(line.series, x) for x in xs])
               for line in group]
        readings = {tuple(point.text for point in row.cells) for row in own}
        if len(own) > 2 and len(readings) == 1:
            own = [replace(own[0], label="every build")]
        rows += [Heading(strategy, own[0].look), *own]
    return rows


def rows_for(lines: Sequence[Line], x: float) -> list[Row | Heading]:
    return [Row(line.label, plain_look(line), [cell_at(line.series, x)]) for line in lines]


def xs_of(lines: Sequence[Line]) -> list[float]:
    return sorted({point.x for line in lines for point in line.series.points})


def lone_cell(series: Series, usual_x: float, x_unit: str) -> Point:
    """The only point of a series. Its text gives its x, if that is not the usual one."""
    if not series.points or series.points[0].x == usual_x:
        return cell_at(series, usual_x)
    point = series.points[0]
    return replace(point, text=f"{point.text} {place_in_words([point.x], x_unit)}")


def panel_for(measure: str, lines: Sequence[Line], title: str) -> AnyPanel:
    kind = MEASURES[measure]
    if any(len(line.series.points) > 1 or line.series.threshold for line in lines):
        return LinePanel(title, lines, kind.unit, kind.x_unit,
                         stack_size=stack_size_of(lines) if measure == "stack" else None)
    xs = [point.x for line in lines for point in line.series.points]
    usual_x = statistics.mode(xs) if xs else NO_X
    rows = [Row(line.label, plain_look(line), [lone_cell(line.series, usual_x, kind.x_unit)])
            for line in lines]
    place = place_in_words([usual_x], kind.x_unit) if xs else ""
    return RowPanel(f"{title} {place}".strip(), rows, kind.unit)


def stack_size_of(lines: Sequence[Line]) -> int | None:
    sizes = [line.series.results.largest_stack(line.series.function) for line in lines]
    return max(filter(None, sizes), default=None)


def lined_up(panels: Sequence[AnyPanel], shares_scales: bool = False) -> list[AnyPanel]:
    """Panels that stand side by side, with their plots at the same height."""
    with_lines = side_by_side([panel for panel in panels if isinstance(panel, LinePanel)],
                              shares_scales)
    # side_by_side keeps the order, so each panel of lines is replaced by its own new version.
    return [with_lines.pop(0) if isinstance(panel, LinePanel) else panel for panel in panels]


def key_for(measure: str, lines: Sequence[Line]) -> str:
    """The sentences that a caption needs for this measure: what the marks mean, and on what
    machine the times were taken."""
    every_series = [line.series for line in lines]
    points = [point for series in every_series for point in series.points]
    thresholds = [series.threshold for series in every_series if series.threshold]
    sentences = []
    if any(point.interval and point.interval[0] < point.interval[1] for point in points):
        sentences.append("Whiskers show the interval of a ratio.")
    if any(point.is_other_algorithm for point in points):
        sentences.append("An arrow at the edge stands for a point that is off the scale.")
    if any(not threshold.is_refusal for threshold in thresholds):
        sentences.append("A cross marks an overflow.")
    if any(threshold.is_refusal for threshold in thresholds):
        sentences.append("A bar marks where the code refuses to go deeper.")
    if any(point.is_estimate for point in points + thresholds):
        sentences.append("Hollow markers, dotted lines and ~ mark estimates.")
    if MEASURES[measure].stored_as == "time":
        keepers = [name for series in every_series if series.measured()
                   for name in series.function.strategies_that_keep_memory([series.strategy])]
        sentences += wording.kept_memory(list(dict.fromkeys(keepers)))
    if MEASURES[measure].is_timed:
        cpus = {series.results.name: series.results.cpu for series in every_series}
        if len(set(cpus.values())) == 1:
            sentences.append(f"Timed on {every_series[0].results.cpu}.")
        else:
            sentences += [f"{name} was timed on {cpu}." for name, cpu in cpus.items()]
    if any(point.machine_was_busy for point in points):
        sentences.append(wording.BUSY)
    return " ".join(sentences)
