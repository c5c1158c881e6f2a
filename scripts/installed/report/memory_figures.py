"""Figures of space: how the stack grows, and how deep each strategy goes."""

from typing import Optional

from . import wording
from .canvas import (BLUE, COLOURS, MUTED, ORANGE, Drawing, label_lines, label_rows, new_figure,
                     set_log_axis, set_rows)
from .results import Function, Record, Results


def curve_of(results: Results, growth: Record) -> list[tuple[int, int]]:
    """Results from 0.1.0 kept no points, so their stack records stand in."""
    runs = results.select("stack", growth["function"], strategy=growth["strategy"],
                          build=growth["build"], status="ok")
    points = growth.get("points") or [(r["n"], r.get("peak_stack_bytes")) for r in runs
                                      if "n" in r]
    return [(n, peak) for n, peak in points if n and peak]


def curves_to_draw(results: Results, function: Function) -> dict[str, Record]:
    """The first strategy also without the optimiser, those that grow, and one that does not."""
    growth = results.by_strategy("growth", function, status="ok")
    growing = {name: r for name, r in growth.items() if r["growth"] != "constant"}
    flat = [name for name in growth if name not in growing]
    plain = results.unoptimised_build()
    chosen = dict(list(growing.items())[:len(COLOURS) - 2])
    if growing and plain and plain != results.main_build:
        first = next(iter(growing))
        twin = results.by_strategy("growth", function, plain, status="ok").get(first)
        chosen.update({f"{first} at {plain}": twin} if twin else {})
    if flat:
        name = function.baseline if function.baseline in flat else flat[0]
        # The line stands for them all, so it goes no further than each of them was run.
        end = min(max(curve_of(results, growth[each]), default=(0, 0))[0] for each in flat)
        points = curve_of(results, growth[name])
        shared = [point for point in points if point[0] < end]
        shared += [(end, peak) for n, peak in points if n >= end][:1]
        label = f"{name} and {len(flat) - 1} like it" if flat[1:] else name
        chosen[label] = {**growth[name], "points": shared}
    return {label: record for label, record in chosen.items() if curve_of(results, record)}


def stack_figure(results: Results, function: Function) -> Optional[Drawing]:
    curves = curves_to_draw(results, function)
    if not curves:
        return None
    limit = next(iter(results.threshold_stacks(function)), results.stack_limit)
    title = f"Peak stack against n: {function.name} at {results.main_build}"
    figure = new_figure(title, 4, "A cross is the first n that overflows, and a square the first "
                        "that is refused. Any other line ends at the largest n that was run.")
    axes = figure.add_subplot(xlabel="n", ylabel="peak stack")
    ends, everything = [], []
    for (label, record), colour in zip(curves.items(), COLOURS):
        points = curve_of(results, record)
        found = results.largest_thresholds(function, record["build"]).get(record["strategy"], {})
        boundary = found.get("status") == "exact" and (found["refuses_at"] or found["overflows_at"])
        if boundary and limit:
            refused = bool(found["refuses_at"])
            height = refused and found["peak_stack_bytes"] or limit
            points = [*(point for point in points if point[0] < boundary), (boundary, height)]
            # The square is the larger, so that it shows around a cross in the same place.
            axes.plot(boundary, height, marker="s" if refused else "X", color=colour,
                      markersize=13 if refused else 9, markeredgecolor="white",
                      zorder=3 if refused else 4)
        # Dashes let a line that lies under the other build's show through.
        axes.plot(*zip(*points), color=colour, linewidth=1.6,
                  linestyle="-" if record["build"] == results.main_build else "--")
        # Lines that end at the limit are named in the order in which they reach it.
        ends.append((points[-1][1] * (1 + 1 / points[-1][0]), label, colour))
        everything += points
    if limit:
        axes.axhline(limit, color=MUTED, linestyle="--", linewidth=1)
    set_log_axis(axes, "x", [n for n, _ in everything], "n", most_ticks=4)
    set_log_axis(axes, "y", [*(peak for _, peak in everything), limit or 1], "bytes")
    label_lines(axes, ends)
    return Drawing(figure, title)


def depth_of(record: Record) -> int:
    """How far its bar goes; 0 for none."""
    return int(record.get("estimated_at") or record["completes_at"] or 0)


def depth_figure(results: Results, function: Function) -> Optional[Drawing]:
    records = list(results.largest_thresholds(function).values())
    if not any(map(depth_of, records)):
        return None
    title = (f"The largest n on a stack of {wording.size(records[0]['stack_limit_bytes'])}: "
             f"{function.name} at {results.main_build}")
    figure = new_figure(title, 1 + 0.27 * len(records),
                        "Solid: both sides of the limit were run. Hatched: not exact. Arrow: no "
                        "limit was found, as far as that n was run.")
    axes = figure.add_subplot(xlabel="n")
    depths = [depth for depth in map(depth_of, records) if depth]
    set_log_axis(axes, "x", [min(depths) / 2, max(depths)], "n", most_ticks=4)
    set_rows(axes, [record["strategy"] for record in records])
    for y, record in enumerate(records):
        exact = record["status"] == "exact"
        if record["verdict"] == "fits" and depth_of(record):
            axes.plot([axes.get_xlim()[0], depth_of(record)], [y, y], color=BLUE, linewidth=1.2,
                      linestyle=":", marker=">", markevery=[1])
        elif depth_of(record):
            axes.barh(y, depth_of(record), height=0.55, edgecolor=ORANGE, linewidth=0.8,
                      facecolor=ORANGE if exact else "white", hatch=None if exact else "////")
    label_rows(axes, [wording.threshold(record) for record in records])
    return Drawing(figure, title)
