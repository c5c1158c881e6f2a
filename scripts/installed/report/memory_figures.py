"""Figures of space: how the stack grows, and how deep each strategy goes."""

from itertools import groupby
from typing import Optional

from . import wording
from .canvas import MUTED, Drawing, label_rows, new_figure, new_panels, set_log_axis, set_rows
from .colours import colour_of
from .results import Function, Record, Results

UNOPTIMISED_GREY = "#c4c4c4"


def boundary_of(threshold: Record) -> int:
    """The first n that overflows or is refused, even as an estimate; 0 for none."""
    return int(threshold.get("estimated_at") or threshold.get("overflows_at")
               or threshold.get("refuses_at") or 0)


def is_exact(threshold: Record) -> bool:
    return threshold.get("status") == "exact" and not wording.may_overflow_sooner(threshold)


def is_refusal(threshold: Record) -> bool:
    return threshold.get("limited_by") == "stack-limit" and threshold["verdict"] != "overflows"


def curve_of(results: Results, function: Function, name: str, build: str) -> list[tuple[int, int]]:
    """Peak stack against n, up to the boundary if both sides of that were run."""
    growth = results.by_strategy("growth", function, build, status="ok").get(name)
    if not growth:
        return []
    # Results from 0.1.0 kept no points, so their stack records stand in.
    runs = results.select("stack", function.name, strategy=name, build=build, status="ok")
    points = growth.get("points") or [(r.get("n"), r.get("peak_stack_bytes")) for r in runs]
    points = [(n, peak) for n, peak in points if n and peak]
    found = results.largest_thresholds(function, build).get(name, {})
    if not is_exact(found) or not boundary_of(found) or not found["stack_limit_bytes"]:
        return points
    height = is_refusal(found) and found["peak_stack_bytes"] or found["stack_limit_bytes"]
    return [*(p for p in points if p[0] < boundary_of(found)), (boundary_of(found), height)]


def stack_figure(results: Results, function: Function) -> Optional[Drawing]:
    curves = {s.name: curve for s in function.strategies
              if (curve := curve_of(results, function, s.name, results.main_build))}
    if not curves:
        return None
    plain = results.unoptimised_build()
    plain = None if plain == results.main_build else plain
    limit = next(iter(results.threshold_stacks(function)), results.stack_limit)
    title = f"Peak stack against n: {function.name}"
    figure, panels = new_panels(
        title, list(curves),
        f"Thin line: {results.main_build}. " + (f"Grey band: {plain}. " if plain else "")
        + (f"Dashes: the stack's size, {wording.size(limit)}. " if limit else "")
        + "A cross is the first n that overflows, and a square the first that is refused. "
        "Both axes are logarithmic.")
    everything = []
    for axes, (name, points) in zip(panels, curves.items()):
        band = curve_of(results, function, name, plain) if plain else []
        if band:
            axes.plot(*zip(*band), color=UNOPTIMISED_GREY, linewidth=6, solid_capstyle="butt")
        colour = colour_of(results, function, name)
        axes.plot(*zip(*points), color=colour, linewidth=1.6)
        found = results.largest_thresholds(function).get(name, {})
        if is_exact(found) and boundary_of(found):
            axes.plot(*points[-1], marker="s" if is_refusal(found) else "X", color=colour,
                      markersize=8, markeredgecolor="white", zorder=4, clip_on=False)
        if limit:
            axes.axhline(limit, color=MUTED, linestyle="--", linewidth=0.7)
        everything += points + band
    set_log_axis(panels[0], "x", [n for n, _ in everything], "n", most_ticks=3)
    set_log_axis(panels[0], "y", [*(peak for _, peak in everything), limit or 1], "bytes", 3)
    return Drawing(figure, title)


def without_a_limit(records: list[Record]) -> str:
    def tried(record: Record) -> int:
        return int(record["completes_at"] or 0)

    fitting = sorted((r for r in records if r["verdict"] == "fits"), key=tried)
    groups = [f"{wording.listed([r['strategy'] for r in group])}, tried to {wording.at_least(n)}"
              for n, group in groupby(fitting, tried)]
    return f" No limit was met by {'; or by '.join(groups)}." if groups else ""


def depth_figure(results: Results, function: Function) -> Optional[Drawing]:
    everyone = list(results.largest_thresholds(function).values())
    records = sorted(filter(boundary_of, everyone), key=boundary_of)
    if not records:
        return None
    title = (f"Where a stack of {wording.size(records[0]['stack_limit_bytes'])} runs out: "
             f"{function.name} at {results.main_build}")
    figure = new_figure(title, 1 + 0.3 * len(records), "A cross is an overflow, and a square a "
                        "refusal. A hollow one is not exact." + without_a_limit(everyone))
    axes = figure.add_subplot(xlabel="n (logarithmic)")
    set_log_axis(axes, "x", list(map(boundary_of, records)), "n", most_ticks=4)
    set_rows(axes, [record["strategy"] for record in records])
    for y, record in enumerate(records):
        colour = colour_of(results, function, record["strategy"])
        axes.plot(boundary_of(record), y, marker="s" if is_refusal(record) else "X", color=colour,
                  markersize=10, markerfacecolor=colour if is_exact(record) else "white")
    label_rows(axes, [wording.threshold(record) for record in records])
    return Drawing(figure, title)
