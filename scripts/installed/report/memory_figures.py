"""Figures of space: the stack's growth, how deep each case goes, and stack beside heap."""

from collections import Counter
from operator import itemgetter
from typing import Any, Optional

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.transforms import offset_copy

from . import wording
from .canvas import (MUTED, Drawing, Mark, add_legend, clipped, draw_curve, legend_entry,
                     marks_for, new_figure, set_log_axis, set_rows)
from .results import Function, Record, Results

TOO_DEEP = ("stack-overflow", "stack-limit")


def curve(records: list[Record], field: str) -> list[tuple[float, float]]:
    return [(r["n"], r[field]) for r in records
            if r["status"] == "ok" and r["n"] and r.get(field)]


def stack_finding(records: list[Record]) -> str:
    finished = [r for r in records if r["status"] == "ok" and "peak_stack_bytes" in r]
    finishers = Counter(record["n"] for record in finished)
    _, n = max((count, n) for n, count in finishers.items())
    at_n = sorted((r for r in finished if r["n"] == n), key=itemgetter("peak_stack_bytes"))
    extremes = [f"{r['strategy']} takes {wording.size(r['peak_stack_bytes'])}"
                for r in (at_n[0], at_n[-1])]
    finding = f"At n = {n:,}, {' and '.join(dict.fromkeys(extremes))} of stack."
    first_failures = {r["strategy"]: r["n"] for r in reversed(records) if r["status"] in TOO_DEEP}
    if first_failures:
        failed = [f"{name} at {n:,}" for name, n in reversed(first_failures.items())]
        finding += f" Overflowed or turned back: {wording.listed(failed)}."
    return finding


def mark_overflow(axes: Axes, at: tuple[float, float], mark: Mark, height: int) -> None:
    raised = offset_copy(axes.transData, axes.figure, y=10 * height, units="points")
    axes.plot(*at, marker="X", markersize=10, color=mark.colour, markeredgecolor="white",
              transform=raised, clip_on=False, zorder=4)


def stack_figure(results: Results, function: Function, build: str) -> Optional[Drawing]:
    records = results.select("stack", function.name, build=build)
    peaks = curve(records, "peak_stack_bytes")
    if not peaks:
        return None
    limit, marks = results.stack_limit, marks_for(results)
    names = [s.name for s in function.strategies if any(r["strategy"] == s.name for r in records)]
    title = f"Peak stack against n: {function.name} at {build}"
    figure = new_figure(title, max(5.4, 1.9 + 0.25 * len(names)),
                        "Dots are measurements. Markers are staggered along the lines, to tell "
                        "apart those that coincide.")
    axes = figure.add_subplot(xlabel="n", ylabel="peak stack")
    entries: list[Any] = []
    overflows: list[int] = []
    for position, name in enumerate(names):
        own = [record for record in records if record["strategy"] == name]
        points = curve(own, "peak_stack_bytes")
        draw_curve(axes, points, marks[name], (position + 1) / (len(names) + 1))
        ending = next((r["status"] for r in own if r["status"] not in ("ok", "stack-overflow")), "")
        ending = ending.replace("stack-limit", "turns back")
        entries.append(legend_entry(f"{name} ({ending})" if ending else name, marks[name]))
        n = next((record["n"] for record in own if record["status"] == "stack-overflow"), None)
        if n and limit:
            last = [point for point in points if point[0] < n][-1:]
            axes.plot(*zip(*last, (n, limit)), color=marks[name].colour, linestyle=":")
            mark_overflow(axes, (n, limit), marks[name], overflows.count(n))
            overflows.append(n)
    heights = [peak for _, peak in peaks]
    if limit:
        entries.append(axes.axhline(limit, color=MUTED, linestyle="--", linewidth=1,
                                    label=f"the limit, {wording.size(limit)}"))
        heights.append(limit * 2)
    if overflows:
        entries.append(Line2D([], [], marker="X", markersize=9, color=MUTED, linestyle=":",
                              label="overflowed"))
    set_log_axis(axes, "x", [record["n"] for record in records], "n")
    set_log_axis(axes, "y", heights, "bytes", most_ticks=10)
    add_legend(axes, entries)
    return Drawing(figure, title, stack_finding(records))


def depth_of(record: Record) -> int:
    """How far its bar or arrow goes; 0 for none."""
    return int(record.get("estimated_at") or record["completes_at"] or 0)


def draw_threshold(axes: Axes, y: int, record: Optional[Record], mark: Mark) -> None:
    """A label above a bar. Only an exact threshold has a solid bar and upright figures."""
    across = axes.get_yaxis_transform()
    exact = record is not None and record["status"] == "exact"
    axes.text(0.03, y - 0.2, wording.threshold(record), transform=across, va="center", fontsize=8.5,
              in_layout=False, fontstyle="normal" if exact else "italic",
              fontweight="bold" if exact else "normal", color=None if exact else MUTED)
    if record is None:
        return
    if record["status"] == "none" and depth_of(record):
        axes.plot([axes.get_xlim()[0], depth_of(record)], [y + 0.2] * 2, color=mark.colour,
                  linewidth=1, linestyle=":", marker=">", markevery=[1], markersize=4)
    elif depth_of(record):
        axes.barh(y + 0.2, depth_of(record), height=0.3, edgecolor=mark.colour, linewidth=0.8,
                  facecolor=mark.colour if exact else "white", hatch=None if exact else "////")


def depth_finding(records: list[Record], stack: int) -> str:
    exact = sorted((r for r in records if r["status"] == "exact" and depth_of(r)), key=depth_of)
    fitting = sum(record["verdict"] == "fits" for record in records)
    finding = (f"On {wording.size(stack)}, {fitting} of {len(records)} cases fit as far as they "
               "were run.")
    ends = [f"{depth_of(r):,} ({r['strategy']} at {r['build']})"
            for r in exact[:1] + exact[1:][-1:]]
    return finding + (f" Exact limits: {' up to '.join(ends)}." if ends else "")


def depth_figure(results: Results, function: Function) -> Optional[Drawing]:
    stacks = results.threshold_stacks(function)
    if not stacks:
        return None
    stack = max(stacks, key=lambda size: len(
        results.select("threshold", function.name, stack_limit_bytes=size)))
    records = results.select("threshold", function.name, stack_limit_bytes=stack)
    names, marks = [strategy.name for strategy in function.strategies], marks_for(results)
    title = f"The largest n that fits a stack of {wording.size(stack)}: {function.name}"
    figure = new_figure(title, 2 + 0.42 * len(names),
                        "Solid: exact, with both sides run. Hatched: not exact. Arrow: the "
                        "largest n that was run, with no overflow.")
    depths = [depth for depth in map(depth_of, records) if depth] or [10]
    panels = figure.subplots(1, len(results.build_names), sharey=True, squeeze=False)[0]
    for axes, build in zip(panels, results.build_names):
        axes.set_title(clipped(build, 80 // len(panels)))
        axes.set_xlabel("n")
        set_log_axis(axes, "x", [min(depths) / 2, max(depths)], "n", most_ticks=15 // len(panels))
        axes.xaxis.grid(False)
        axes.xaxis.set_visible(any(map(depth_of, records)))
        set_rows(axes, names)
        for y, name in enumerate(names):
            record = next((r for r in records if (r["strategy"], r["build"]) == (name, build)),
                          None)
            draw_threshold(axes, y, record, marks[name])
    return Drawing(figure, title, depth_finding(records, stack))


def heap_figure(results: Results, function: Function) -> Optional[Drawing]:
    twin = next((strategy for strategy in function.strategies if strategy.same_frames_as), None)
    if twin is None:
        return None
    finished = {name: [r for r in results.select("stack", function.name, strategy=name, status="ok",
                                                 build=results.main_build)
                       if "peak_stack_bytes" in r and "peak_heap_bytes" in r]
                for name in (twin.same_frames_as, twin.name)}
    shared = set.intersection(*({r["n"] for r in records} for records in finished.values()))
    if not shared:
        return None
    title = (f"Stack beside heap: {twin.same_frames_as} and {twin.name}, "
             f"{function.name} at {results.main_build}")
    figure, marks = new_figure(title, 4.2), marks_for(results)
    panels = figure.subplots(1, 2)
    fields = {"peak stack": "peak_stack_bytes", "peak heap": "peak_heap_bytes"}
    everything = [record for records in finished.values() for record in records]
    for axes, (label, field) in zip(panels, fields.items()):
        axes.set(title=label, xlabel="n")
        for position, (name, records) in enumerate(finished.items()):
            draw_curve(axes, curve(records, field), marks[name], (position + 1) / 3)
        set_log_axis(axes, "x", [record["n"] for record in everything], "n")
        set_log_axis(axes, "y", [r[f] for r in everything for f in fields.values()], "bytes")
    add_legend(panels[1], [legend_entry(name, marks[name]) for name in finished])
    uses = [f"{r['strategy']} takes {wording.size(r['peak_stack_bytes'])} of stack and "
            f"{wording.size(r['peak_heap_bytes'])} of heap"
            for r in everything if r["n"] == max(shared)]
    return Drawing(figure, title, f"At n = {max(shared):,}, {'; '.join(uses)}.")
